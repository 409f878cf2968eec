// A game that makes a move at every tick. It waits for a first key, and pauses when nobody is looking.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Game, msg, type Position, tableView } from "../drawing.js";
import { Drawn, StorageWarning, useKeys } from "../widgets.js";
import { gameNamed } from "./catalogue.js";
import { moveOfKey, Pad, useSwipes } from "./controls.js";
import { showRules } from "./lessons.js";

/** A longer gap between two frames is not made up for, since nobody could play through it. */
const LONGEST_GAP_MS = 250;
const MOST_WAITING_KEYS = 3;

interface Properties {
  game: Game;
  position: Position;
  /** Makes the ticks that are due, or the first of them, and says how many it took. */
  advance: (moves: number[]) => number;
  onPause?: () => void;
  caption?: ComponentChildren;
  trouble?: string;
  actions?: ComponentChildren;
}

export function RealTime({ game, position, caption, trouble, actions, ...given }: Properties) {
  const [isRunning, setRunning] = useState(false);
  const pressed = useRef<number[]>([]);
  const latest = useRef(given);
  latest.current = given;
  const entry = gameNamed(game.name);

  useLayoutEffect(() => {
    if (!isRunning) return undefined;
    const tickMs = 1000 / (game.ticks ?? 1);
    let reached = performance.now();
    let frame = requestAnimationFrame(function tick(time) {
      frame = requestAnimationFrame(tick);
      if (document.querySelector("dialog")) return setRunning(false);
      reached = Math.max(reached, time - Math.max(LONGEST_GAP_MS, 2 * tickMs));
      const due = Math.floor((time - reached) / tickMs);
      if (due < 1) return;
      const made = latest.current.advance(Array.from({ length: due }, (_, at) => pressed.current[at] ?? 0));
      pressed.current.splice(0, made);
      reached += made * tickMs;
    });
    const stopper = new AbortController();
    for (const kind of ["blur", "pagehide"]) addEventListener(kind, () => setRunning(false), { signal: stopper.signal });
    document.addEventListener("visibilitychange", () => setRunning(false), { signal: stopper.signal });
    return () => {
      cancelAnimationFrame(frame);
      stopper.abort();
      latest.current.onPause?.();
    };
  }, [isRunning]);

  const press = (move: number) => {
    if (pressed.current.length < MOST_WAITING_KEYS && pressed.current.at(-1) !== move) pressed.current.push(move);
    setRunning(true);
  };
  useKeys((event) => {
    const move = moveOfKey(game, event);
    if (event.key === "Escape") setRunning(false);
    if (move === undefined) return;
    event.preventDefault();
    if (!event.repeat) press(move);
  });
  const swipes = useSwipes(game, press, { repeats: true });
  return (
    <div class="play solo" data-running={isRunning}>
      <h1 class="unseen">{game.title}</h1>
      <StorageWarning />
      {caption && <p class="caption">{caption}</p>}
      <div {...swipes}><Drawn draw={() => tableView(game, position, { showsPrivate: true, showsHands: false })} inputs={[JSON.stringify(position)]} /></div>
      <div class="talk">
        <p id="status" aria-live="polite" class={trouble ? "fault" : ""}>{trouble ?? (isRunning ? "" : msg("Paused. Make a move to play."))}</p>
        <button onClick={() => setRunning(!isRunning)}>{isRunning ? msg("Pause") : msg("Go on")}</button>
      </div>
      <Pad game={game} isLegal={() => true} press={press} />
      <div class="buttons">{entry?.manual && <button onClick={() => showRules(entry)}>{msg("Rules")}</button>}{actions}</div>
    </div>
  );
}
