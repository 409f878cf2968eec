import { element, reportFrame, verdictPanel } from "./common.js";
import { Viewer } from "./replay.js";
/** @import { Replay } from "./replay.js" */

reportFrame((/** @type {Replay} */ replay) => {
  if (replay.positions.length === 0) return [verdictPanel(replay.judged, "")];
  const viewer = new Viewer(replay, (move) => `#move=${move}`);
  const followLink = () => viewer.follow(/^#move=(\d+)$/.exec(location.hash)?.[1]);
  window.addEventListener("hashchange", followLink);
  document.addEventListener("keydown", (event) => viewer.press(event));
  followLink();
  return [element("div", "watched", verdictPanel(replay.judged, ""), viewer.root)];
});
