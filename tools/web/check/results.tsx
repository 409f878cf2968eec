import { pageAddress } from "../address.js";
import { button, element, folded, type Judged, msg, reportView, type Spelled } from "../drawing.js";
import { CopyButton, download, Drawn, Warning } from "../widgets.js";
import type { Checked, CheckForm } from "./form.js";
import { LogGames } from "./log-games.js";
import { watch } from "./watch.js";

const MOST_TRACED_BYTES = 8 << 20;

/** The line of a fake and the two before it, which mostly name its poster. */
function postOf({ verdict, at = "" }: Judged, { files }: Checked): Node | string {
  const [, name, line] = /^(.*):(\d+)$/.exec(at) ?? [];
  const blob = files.find((file) => file.name === name)?.blob;
  if (verdict === "valid" || !blob || blob.size > MOST_TRACED_BYTES || name.endsWith(".gz")) return "";
  return folded(msg("Show its post"), () => {
    const quote = element("pre", "post");
    void blob.text().then((text) => {
      const lines = text.split("\n", Number(line)).slice(-20).map((each) => each.replace(/<[^>]*>/g, " ").trim().slice(0, 160));
      quote.append(lines.filter(Boolean).slice(-3).join("\n"));
    });
    return [quote];
  });
}

export function Results({ checked, form }: { checked: Checked; form: CheckForm }) {
  const requirements: CheckForm = { ...form, text: "", files: [], receipts: "" };
  const watchControl = (game: Spelled) => (game.code || game.file ? button(msg("Watch"), () => watch(game, { requirements }))
    : element("span", "soft", msg("Check it alone to watch it.")));
  return (
    <>
      {checked.warnings.map((words) => <Warning words={words} />)}
      {checked.parts.map((part) => {
        // One game needs no leaderboard above its verdict.
        const isAlone = part.items?.length === 1;
        const { csv, text, log, judged } = part;
        const view = (shown: typeof part) => (
          <Drawn inputs={[part]} draw={() => reportView({ parts: [shown], warnings: [], link: pageAddress() }, watchControl, (item) => postOf(item, checked))} />
        );
        if (isAlone) return view({ ...part, listings: [] });
        return (
          <>
            {view({ title: part.title, judged, summary: part.summary, listings: [] })}
            {csv && text && (
              <div class="buttons">
                <button onClick={() => download("leaderboard.csv", csv)}>{msg("Save as CSV")}</button>
                <CopyButton label={msg("Copy for a forum")} text={text} />
              </div>
            )}
            {view({ listings: part.listings, itemsTitle: part.itemsTitle, items: part.items })}
            {log && judged && <LogGames log={log} judged={judged} file={checked.files[Number(log.path)]} referees={form.referees} />}
          </>
        );
      })}
    </>
  );
}
