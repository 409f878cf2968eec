// The games of a log that was checked. The file is read again for each few, so it may be of any length.
import { useState } from "preact/hooks";
import { type Judged, msg } from "../drawing.js";
import { readInWorker, useJob } from "../jobs.js";
import { Choice, Field, Folded, Progress } from "../widgets.js";
import { type CheckedLog, type Chosen, EMPTY_FORM, type Given } from "./form.js";
import { watch } from "./watch.js";

interface Found {
  rows: { game: number; line: number; words: string; file: string }[];
  notes: string[];
  after?: number;
}

interface Listing {
  isOpen: boolean;
  player: string;
  result: string;
  from: string;
  pages: Found[];
  wantedPages: number;
}

/** For the way back from a game. */
const listings = new WeakMap<CheckedLog, Listing>();

export function LogGames({ log, judged, file, referees }: { log: CheckedLog; judged: Judged; file: Chosen; referees: Given }) {
  const [listing, setListing] = useState(listings.get(log) ?? { isOpen: false, player: "", result: "", from: "", pages: [], wantedPages: 1 });
  listings.set(log, listing);
  const { isOpen, player, from, pages, wantedPages } = listing;
  const filter = (name: "player" | "result" | "from") => (value: string) => setListing({ ...listing, [name]: value, pages: [], wantedPages: 1 });
  // In a tournament a win is somebody's; a referee's game has only one player.
  const hasResults = log.refereed || player !== "";
  const result = hasResults ? listing.result : "";

  const job = useJob((effort) => {
    if (!isOpen || pages.length === wantedPages) return undefined;
    const request = { ask: "log-games", files: [{ name: file.name, path: "0" }], player, result, from: Math.min(parseInt(from.replace("-", "")) || 0, 1e12), after: pages.at(-1)?.after ?? 0 };
    return readInWorker<Found>(request, [file.blob], effort).then((found) => effort.signal.aborted || setListing({ ...listing, pages: [...pages, found] }));
  }, [listing]);

  const watchRow = ({ file: game, line }: Found["rows"][number]) => watch({ file: game }, {
    requirements: { ...EMPTY_FORM, referees },
    audit: { verdict: `${judged.verdict} (${judged.reason})`, findings: log.findings.filter((finding) => finding.line === line).map(({ words }) => words) },
  });
  const rows = pages.flatMap((page) => page.rows);
  return (
    <section class="log-games">
      <Folded summary={msg("The games in this log")} open={isOpen} onToggle={(open) => open === isOpen || setListing({ ...listing, isOpen: open })}>
        <Choice label={msg("Player")} value={player} onChange={filter("player")} options={[["", msg("Everyone")], ...[...new Set(log.players)].map((name) => [name, name])]} />
        <div class="pair">
          <Choice label={msg("Result")} value={result} disabled={!hasResults} onChange={filter("result")} options={[["", msg("All games")], ["won", msg("Won")], ["lost", msg("Lost")]]} />
          <Field label={msg("From game")} type="number" min={1} inputMode="numeric" placeholder="1" value={from} onChange={filter("from")} />
        </div>
        <p class="soft">{msg("This list checks nothing. A game is checked when you watch it.")}</p>
        <ul class="saved">
          {rows.map((row) => <li class="more"><span><strong>{row.game}. </strong><bdi>{row.words}</bdi></span><button onClick={() => watchRow(row)}>{msg("Watch")}</button></li>)}
          {pages.flatMap(({ notes }) => notes).map((note) => <li class="soft">{note}</li>)}
        </ul>
        <Progress job={job} words={msg("Reading the log…")} />
        {pages.length === wantedPages && rows.length === 0 && <p>{msg("No game fits.")}</p>}
        {pages.length === wantedPages && pages.at(-1)?.after !== undefined && <button onClick={() => setListing({ ...listing, wantedPages: wantedPages + 1 })}>{msg("Show more")}</button>}
      </Folded>
    </section>
  );
}
