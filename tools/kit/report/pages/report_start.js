import { linkTo, msg, reportFrame } from "./common.js";
import { reportView } from "./report.js";
/** @import { Results } from "./report.js" */

reportFrame((/** @type {Results} */ results) => reportView(results, ({ code, file }) => {
  const game = code ?? (file && `replay=${encodeURIComponent(file)}`);
  return game && results.link ? linkTo(msg("Watch"), `${results.link}#${game}`, "button") : "";
}));
