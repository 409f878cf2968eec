// The end of a game: who won and why, and a result to share.
import { useLayoutEffect } from "preact/hooks";
import { watch } from "../check/watch.js";
import { type Ending, msg } from "../drawing.js";
import { CopyButton, Folded, type Parent } from "../widgets.js";
import type { Turn } from "./catalogue.js";
import { isDaily } from "./daily.js";

const MOST_LINES_IN_VIEW = 6;

function placeOf({ after: { scores } }: Turn, { winners }: Ending): number {
  if (winners.includes(0)) return 1;
  return 1 + scores.filter((score, seat) => seat > 0 && (winners.includes(seat) || BigInt(score) > BigInt(scores[0]))).length;
}

/** It names no card. A daily's code opens behind a curtain, and any other shared deal is linked to without one. */
function resultToShare(turn: Turn, ending: Ending, page: string, home?: string): string {
  const { game: { title, name, seed, names }, after: { scores: [score] }, code } = turn;
  const what = isDaily(seed) ? msg("{game}, daily challenge of {date}", { game: title, date: seed }) : title;
  const result = names.length > 1 ? msg("score {score}, place {place} of {seats}", { score, place: placeOf(turn, ending), seats: names.length })
    : ending.tone === "won" ? msg("won with {score}", { score }) : msg("lost with {score}", { score });
  const link = code && (!seed || isDaily(seed)) ? code
    : home ?? (isDaily(seed) ? `daily=${name}&date=${seed}` : `new=${name}${seed ? `&phrase=${encodeURIComponent(seed)}` : ""}`);
  return `${ending.tone === "won" ? "🏆 " : ""}${what}: ${result}\n${page}#${link}`;
}

/** `home` is where a friend goes to play, if not to a game of their own. The children are what to do next. */
export function End({ turn, file, page, home, children }: Parent & { turn: Turn; file?: string; page: string; home?: string }) {
  const { ending, code, noCode, scale, certified, reviewable } = turn;
  useLayoutEffect(() => scrollTo(0, 0), []);
  if (!ending) return null;
  const shared = certified ? resultToShare(turn, ending, page, home) : "";
  const working = <ul>{ending.working.map((line) => <li>{line}</li>)}</ul>;
  const replay = (reviews: boolean) => watch({ code, file }, { isOwn: true }, { reviews });
  return (
    <section class={`end ${ending.tone}`} role="status">
      <h2>{ending.tone === "won" ? msg("You won!") : ending.tone === "lost" ? msg("Not this time") : msg("The game is over")}</h2>
      <p class={`result ${ending.tone}`}>{ending.text}</p>
      {scale && <p class="soft">{scale}</p>}
      <div class="buttons">
        {shared && ("share" in navigator && matchMedia("(pointer: coarse)").matches
          ? <button onClick={() => void navigator.share({ text: shared }).catch(() => undefined)}>{msg("Share your result")}</button>
          : <CopyButton label={msg("Copy your result")} text={shared} />)}
        {reviewable && <button onClick={() => replay(true)}>{msg("Review")}</button>}
        <button onClick={() => replay(false)}>{msg("Watch")}</button>
      </div>
      {children}
      {code ? (
        <Folded summary={msg("The code that proves it")}>
          <pre class="code">{code}</pre>
          <div class="buttons"><CopyButton label={msg("Copy the code")} text={code} /><CopyButton label={msg("Copy its link")} text={`${page}#${code}`} /></div>
          {page.startsWith("file:") && <p class="soft">{msg("The link works only on this device, since this page is a file here. The code works anywhere.")}</p>}
        </Folded>
      ) : <p class="soft">{noCode}</p>}
      {ending.working.length > 0 && <div class="working"><Folded summary={msg("How it adds up")} open={ending.working.length <= MOST_LINES_IN_VIEW}>{working}</Folded></div>}
    </section>
  );
}
