// A real-time game in this browser. It cannot sign and save at every tick, so it does every two seconds, and when it stops.
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Position } from "../drawing.js";
import { call } from "../engine.js";
import { secretOf } from "../keys/keyring.js";
import { store } from "../store.js";
import { now } from "../time.js";
import { Problem, useAction } from "../widgets.js";
import type { SavedGame, Turn } from "./catalogue.js";
import { RealTime } from "./real-time.js";

const SAVE_EVERY_SECONDS = 2;

interface Properties {
  id: string;
  saved: SavedGame;
  turn: Turn;
  caption: ComponentChildren;
  actions: ComponentChildren;
  onSave: (file: string) => void;
}

export function LocalTicks({ id, saved, turn, caption, actions, onSave }: Properties) {
  const [position, setPosition] = useState(turn.own ?? turn.after);
  const [failure, setFailure] = useState<unknown>();
  const { run, error } = useAction();
  const own = useRef({ file: saved.file, written: new Set([saved.file]), moves: [] as number[], isOver: false, key: "", saving: Promise.resolve() }).current;
  // It went on in another tab.
  if (!own.written.has(saved.file)) {
    Object.assign(own, { file: saved.file, written: new Set([saved.file]), moves: [], isOver: false });
    setPosition(turn.own ?? turn.after);
  }

  const save = () => {
    if (own.moves.length === 0) return;
    const known = JSON.stringify({ ...saved, file: own.file });
    own.file = call<{ file: string }>({ ask: "table-move", file: own.file, moves: own.moves.splice(0), key: own.key, time: now() }).file;
    own.written = new Set([...own.written, own.file].slice(-4));
    onSave(own.file);
    const entry = JSON.stringify({ ...saved, file: own.file });
    own.saving = own.saving.then(() => store.replace(`game/${id}`, entry, known));
  };
  const advance = (moves: number[]) => {
    if (!own.key && error === undefined) run(async () => (own.key = await secretOf(saved.key)));
    if (!own.key || own.isOver) return;
    try {
      const after = call<Position>({ ask: "table-tick", file: own.file, moves: [...own.moves, ...moves] });
      own.moves.push(...moves);
      own.isOver = after.turn < 0;
      setPosition(after);
      if (own.isOver || own.moves.length >= SAVE_EVERY_SECONDS * (turn.game.ticks ?? 1)) save();
    } catch (problem) {
      own.isOver = true;
      setFailure(problem);
    }
  };
  return (
    <>
      <Problem error={failure ?? error} />
      <RealTime game={turn.game} position={position} advance={advance} onPause={save} caption={caption} actions={actions} />
    </>
  );
}
