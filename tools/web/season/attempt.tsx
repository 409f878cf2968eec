// One attempt of a member's, at the table.
import { useLayoutEffect, useState } from "preact/hooks";
import { go, rename } from "../address.js";
import { msg } from "../drawing.js";
import { useJob } from "../jobs.js";
import { End } from "../play/ending.js";
import { RealTime } from "../play/real-time.js";
import { Table } from "../play/table.js";
import { ignoreSecondTap } from "../taps.js";
import { timeSpan, useTicking } from "../time.js";
import { Cancelled, Problem, Warning } from "../widgets.js";
import { anotherSeasonWords, heldWords, ReceiptsButton } from "./notices.js";
import { chosenMember, keptGames } from "./receipts.js";
import { Seat, type Sitting, type Stop } from "./seat.js";
import type { Site } from "./site.js";

/** Only a button sets it, so that no address can use an attempt. */
let wanted: Sitting | undefined;

/** `name` is a newcomer's. */
export function beginAttempt(position: number, key: string, name?: string): void {
  wanted = { position, key, name };
  ignoreSecondTap();
  go("attempt");
}

/** `game` is the event's position or its ID, and the slot. */
async function sittingFor(site: Site, game: string): Promise<Sitting | undefined> {
  const begun = wanted;
  wanted = undefined;
  if (!game) return begun;
  const kept = keptGames(site).find(({ name, position, slot }) => game === name || game === `${position}-${slot}`);
  const key = chosenMember(site)?.key;
  // A season's own rules come with its calendar.
  if (!kept || kept.line.includes("@quickjs")) await site.calendar();
  if (kept || !key) return kept;
  // It began on another device.
  return { position: parseInt(game), key, line: await site.gameText(game) };
}

function Deadline({ site, event }: { site: Site; event: { name: string; closes: number } }) {
  useTicking();
  const left = event.closes + 1 - site.now();
  return <span id="deadline" class={left < 600 ? "fault" : ""}>{msg("{event} closes in {time}", { event: event.name, time: timeSpan(left) })}</span>;
}

function Stopped({ site, stop: { kind, words, reason }, again }: { site: Site; stop: Stop; again?: () => void }) {
  if (kind === "distrusted") return <><Problem error={msg("the referee, or someone between you and it, cannot be trusted: {why}", { why: words })} /><ReceiptsButton /></>;
  if (reason === "replaced") {
    return <><Warning words={msg("This game went on in another tab or on another device.")} />{again && <button class="primary wide" onClick={again}>{msg("Play here")}</button>}</>;
  }
  if (kind === "held" || kind === "not-wished") return <Warning words={kind === "held" ? heldWords(site) : anotherSeasonWords()} />;
  return <Problem error={kind === "unreachable" ? site.unreachable() : words} />;
}

function Seated({ site, sitting, again }: { site: Site; sitting: Sitting; again: () => void }) {
  const [, redraw] = useState({});
  const [seat] = useState(() => new Seat(site, sitting, () => redraw({})));
  const { turn, event, receipt, stop, error, mayMove, isRejoining } = seat.state;
  useLayoutEffect(() => {
    for (const kind of ["online", "offline"]) addEventListener(kind, redraw);
    return () => {
      for (const kind of ["online", "offline"]) removeEventListener(kind, redraw);
      seat.stop();
    };
  }, []);
  useLayoutEffect(() => receipt && rename(`attempt=${sitting.position}-${receipt.name.split("-")[1]}`), [receipt?.name]);

  const line = receipt?.line ?? sitting.line;
  const back = <a class={turn?.ending && !site.isOpen ? "button primary" : "button"} href="#season">{site.isBoard ? msg("See the board") : msg("Back to the season")}</a>;
  const playAgain = site.isOpen && <button class="primary" onClick={() => beginAttempt(sitting.position, sitting.key)}>{msg("Play again")}</button>;
  const trouble = turn?.ending ? undefined : !navigator.onLine ? msg("You are offline, so no move can be sent. Your game waits for you until the event closes.")
    : isRejoining ? msg("The connection dropped, so no move can be sent; rejoining. Your game waits for you until the event closes.") : undefined;
  if (stop || error || !turn) {
    return (
      <div class="play">
        {stop ? <Stopped site={site} stop={stop} again={line ? again : undefined} />
          : error instanceof Cancelled ? null
          : error ? <Problem error={error} retry={line ? again : undefined} /> : <p id="status">{trouble ?? msg("Connecting to the referee…")}</p>}
        <div class="buttons">{back}</div>
      </div>
    );
  }
  if (turn.timed) {
    return (
      <RealTime game={turn.game} position={turn.timed} advance={(moves) => seat.tick(moves)} onPause={() => seat.tick([], { flushes: true })} stop={() => seat.tick([], { stops: true })}
        caption={msg("Timed by the referee, so there is no pause.")} trouble={isRejoining ? msg("The connection dropped, so the run ends here and keeps its score. Fetching its record…") : undefined} />
    );
  }
  return (
    <Table turn={turn} isBusy={!mayMove && !turn.ending} play={(move) => seat.play(move)} trouble={trouble}
      caption={event && !turn.ending && <Deadline site={site} event={event} />} actions={!turn.ending && back}
      end={<End turn={turn} file={line} page={site.linkedPage()} event={event?.name ?? ""}><div class="buttons next">{playAgain}{back}</div></End>} />
  );
}

export function Attempt({ site, game }: { site: Site; game: string }) {
  const { result: sitting, isRunning, error, retry } = useJob(() => sittingFor(site, game), []);
  useLayoutEffect(() => {
    if (!isRunning && !error && !sitting) go("season", undefined, { replaces: true });
  }, [isRunning]);
  return sitting ? <Seated site={site} sitting={sitting} again={retry} /> : <Problem error={error} retry={retry} />;
}
