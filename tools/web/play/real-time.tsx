// A game that makes a move at every tick. Unless it is timed, it waits for a first key, and pauses when nobody is looking.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { COUNTDOWN_MS, Pace } from "../../npm/src/pace.js";
import { type Game, msg, type Position, tableView } from "../drawing.js";
import { Drawn, StorageWarning, useKeys } from "../widgets.js";
import { gameNamed } from "./catalogue.js";
import { moveOfKey, Pad, useSwipes } from "./controls.js";
import { showRules } from "./lessons.js";

const MOST_WAITING_KEYS = 4;

interface Properties {
  game: Game;
  position: Position;
  advance: (moves: number[]) => void;
  /** A timed run goes on even so. */
  onPause: () => void;
  /** Only a timed run has it. */
  stop?: () => void;
  caption?: ComponentChildren;
  trouble?: string;
  actions?: ComponentChildren;
}

export function RealTime({ game, position, caption, trouble, actions, stop, ...given }: Properties) {
  const [isRunning, setRunning] = useState(stop !== undefined);
  const [countdown, setCountdown] = useState(0);
  const pressed = useRef<number[]>([]);
  const latest = useRef(given);
  latest.current = given;
  const entry = gameNamed(game.name);
  const pause = () => (stop ? latest.current.onPause() : setRunning(false));

  useLayoutEffect(() => {
    if (!isRunning) return undefined;
    const [pace, starts] = [new Pace(game.ticks ?? 1, stop !== undefined), performance.now() + (stop ? COUNTDOWN_MS : 0)];
    let frame = requestAnimationFrame(function tick() {
      frame = requestAnimationFrame(tick);
      if (!stop && document.querySelector("dialog")) return pause();
      setCountdown(Math.max(Math.ceil((starts - performance.now()) / 1000), 0));
      const moves = Array.from({ length: pace.due() }, () => pressed.current.shift() ?? 0);
      if (moves.length > 0) latest.current.advance(moves);
    });
    const stopper = new AbortController();
    for (const kind of ["blur", "pagehide"]) addEventListener(kind, pause, { signal: stopper.signal });
    document.addEventListener("visibilitychange", pause, { signal: stopper.signal });
    return () => {
      cancelAnimationFrame(frame);
      stopper.abort();
      latest.current.onPause();
    };
  }, [isRunning]);

  const press = (move: number) => {
    if (pressed.current.length < MOST_WAITING_KEYS) pressed.current.push(move);
    setRunning(true);
  };
  useKeys((event) => {
    const move = moveOfKey(game, event);
    if (event.key === "Escape") pause();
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
        <p id="status" aria-live="polite" class={trouble ? "fault" : ""}>{trouble ?? (countdown > 0 ? msg("Get ready… {seconds}", { seconds: countdown }) : isRunning ? "" : msg("Paused. Make a move to play."))}</p>
        {stop ? <button onClick={stop}>{msg("Stop here")}</button> : <button onClick={() => setRunning(!isRunning)}>{isRunning ? msg("Pause") : msg("Go on")}</button>}
      </div>
      <Pad game={game} isLegal={() => true} press={press} />
      <div class="buttons">{!stop && entry?.manual && <button onClick={() => showRules(entry)}>{msg("Rules")}</button>}{actions}</div>
    </div>
  );
}
