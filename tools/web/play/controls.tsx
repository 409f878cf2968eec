// The keys, swipes and buttons of a game whose moves have keys.
import { useRef } from "preact/hooks";
import type { Game } from "../drawing.js";

const SWIPE_PX = 24;
const SIGNS: Record<string, string | undefined> = { up: "↑", down: "↓", left: "←", right: "→" };

/** By its place on the keyboard, so that it works in Hangul too. */
export function moveOfKey({ keys = {} }: Game, event: KeyboardEvent): number | undefined {
  const name = event.code.replace(/^(Key|Digit|Numpad|Arrow)/, "").toLowerCase();
  const isControls = name === "space" && event.target instanceof Element && event.target.closest("button, a, summary") !== null;
  return Object.hasOwn(keys, name) && !isControls ? keys[name].move : undefined;
}

/** For the element that takes swipes. With `repeats`, one finger may steer on without lifting. */
export function useSwipes({ keys = {} }: Game, press: (move: number) => void, { repeats = false } = {}) {
  const start = useRef<{ x: number; y: number; last?: string }>(undefined);
  if (!Object.keys(keys).some((key) => SIGNS[key])) return {};
  return {
    class: "swipes",
    onPointerDown: ({ clientX: x, clientY: y }: PointerEvent) => (start.current = { x, y }),
    onPointerUp: () => (start.current = undefined),
    onPointerMove({ clientX: x, clientY: y, buttons }: PointerEvent) {
      if (!start.current || buttons === 0) return;
      const [across, down, { last }] = [x - start.current.x, y - start.current.y, start.current];
      if (Math.hypot(across, down) < SWIPE_PX) return;
      const way = Math.abs(across) > Math.abs(down) ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up";
      start.current = repeats ? { x, y, last: way } : undefined;
      if (way in keys && way !== last) press(keys[way].move);
    },
  };
}

/** Each button keeps its place, legal or not. In real time it acts as it goes down. */
export function Pad({ game: { keys = {}, ticks }, isLegal, press }: { game: Game; isLegal: (move: number) => boolean; press: (move: number) => void }) {
  const order = (key: string) => ["left", "up", "down", "right"].indexOf(key) + 1 || 5 + keys[key].move;
  return (
    <div class="pad">
      {Object.keys(keys).sort((one, other) => order(one) - order(other)).map((key) => {
        const { move, label } = keys[key];
        return (
          <button key={key} aria-label={label} title={SIGNS[key] ?? key.toUpperCase()} aria-disabled={!isLegal(move)} class={label === key && SIGNS[key] ? "arrow" : ""}
            onPointerDown={() => ticks && press(move)} onClick={({ detail }) => (!ticks || detail === 0) && press(move)}>
            {label === key ? SIGNS[key] ?? label : label}
          </button>
        );
      })}
    </div>
  );
}
