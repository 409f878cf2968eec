// The end of a game: who won and why, and a result to share.
import { useLayoutEffect } from "preact/hooks";
import { watch } from "../check/watch.js";
import { type Ending, msg } from "../drawing.js";
import { CopyButton, Folded, type Parent } from "../widgets.js";
import type { Turn } from "./catalogue.js";
import { isDaily } from "./daily.js";

function placeOf({ after: { scores } }: Turn, { winners }: Ending, own = 0): number {
  if (winners.includes(own)) return 1;
  return 1 + scores.filter((score, seat) => winners.includes(seat) || BigInt(score) > BigInt(scores[own])).length;
}

function Ranking({ turn, ending }: { turn: Turn; ending: Ending }) {
  const { game: { shortNames }, after: { scores }, certified } = turn;
  if (scores.length < 2 || ending.winners.length === 0) return null;
  const seats = scores.map((_, seat) => ({ seat, place: placeOf(turn, ending, seat) })).sort((one, other) => one.place - other.place);
  return (
    <>
      <ol class="ranking">
        {seats.map(({ seat, place }) => (
          <li class={certified && seat === 0 ? "own-seat" : ""}><span class="rank" data-rank={place}>{place}</span><bdi>{shortNames[seat]}</bdi><b>{scores[seat]}</b></li>
        ))}
      </ol>
      {/* After each seat's sum comes the rule that settled a tie. */}
      {ending.working.slice(scores.length).map((rule) => <p class="soft tie">{rule}</p>)}
    </>
  );
}

/** It names no card. A daily's code opens behind a curtain, and any other shared deal is linked to without one. */
function resultToShare(turn: Turn, ending: Ending, page: string, event?: string): string {
  const { game: { title, name, seed, names }, after: { scores: [score] }, code } = turn;
  const what = isDaily(seed) ? msg("{game}, daily challenge of {date}", { game: title, date: seed }) : event ? `${event} · ${title}` : title;
  const result = names.length > 1 ? msg("score {score}, place {place} of {seats}", { score, place: placeOf(turn, ending), seats: names.length })
    : ending.tone === "won" ? msg("won with {score}", { score }) : ending.tone === "lost" ? msg("lost with {score}", { score }) : msg("scored {score}", { score });
  const link = code && (!seed || isDaily(seed)) ? code
    : event !== undefined ? "season" : (isDaily(seed) ? `daily=${name}&date=${seed}` : `new=${name}${seed ? `&phrase=${encodeURIComponent(seed)}` : ""}`);
  return `${ending.tone === "won" ? "🏆 " : ""}${what}: ${result}\n${page}#${link}`;
}

/** `event` is the name of a season's. The children are what to do next. */
export function End({ turn, file, page, event, children }: Parent & { turn: Turn; file?: string; page: string; event?: string }) {
  const { ending, code, noCode, scale, certified, reviewable } = turn;
  useLayoutEffect(() => scrollTo(0, 0), []);
  if (!ending) return null;
  const shared = certified ? resultToShare(turn, ending, page, event) : "";
  const working = <ul>{ending.working.map((line) => <li>{line}</li>)}</ul>;
  const replay = (reviews: boolean) => watch({ code, file }, { isOwn: true }, { reviews });
  return (
    <section class={`end ${ending.tone}`} role="status">
      <h2>{ending.tone === "won" ? msg("You won!") : ending.tone === "lost" ? msg("Not this time") : msg("Result")}</h2>
      <p class={`result ${ending.tone}`}>{ending.text}</p>
      <Ranking turn={turn} ending={ending} />
      {scale && <p class="soft">{scale}</p>}
      <div class="buttons sharing">
        {shared && ("share" in navigator && matchMedia("(pointer: coarse)").matches
          ? <button onClick={() => void navigator.share({ text: shared }).catch(() => undefined)}>{msg("Share your result")}</button>
          : <CopyButton label={msg("Copy your result")} text={shared} />)}
        {code && <CopyButton label={msg("Copy the code")} text={code} />}
      </div>
      {children}
      <div class="buttons">
        {reviewable && <button onClick={() => replay(true)}>{msg("Review")}</button>}
        <button onClick={() => replay(false)}>{msg("Watch")}</button>
      </div>
      {code ? (
        <Folded summary={msg("The code that proves it")}>
          <pre class="code">{code}</pre>
          <div class="buttons"><CopyButton label={msg("Copy its link")} text={`${page}#${code}`} /></div>
          {page.startsWith("file:") && <p class="soft">{msg("The link works only on this device, since this page is a file here. The code works anywhere.")}</p>}
        </Folded>
      ) : <p class="soft">{noCode}</p>}
      {ending.working.length > 0 && <div class="working"><Folded summary={msg("How it adds up")}>{working}</Folded></div>}
    </section>
  );
}
