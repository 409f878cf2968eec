// Runs inside QuickJS, before an author's rules. tools/npm/src/runner.ts is the other side, and explains `cells`.
//
// Only `attach` and `advance` leave a trace, since the memory is put back after the others. `advance` reads and writes nothing but
// `cells`, which the rules cannot see. So they cannot tell a game that is played from one that is checked, whatever they replace.
"use strict";
(/** @param {ArrayBuffer} shared */ (shared) => {
  const [CALL, PLAYED, DRAWN, WORDS, MOVES, WRITTEN, IS_SHORT] = [0, 1, 2, 3, 4, 5, 6];
  const [FIRST_MOVE, FIRST_WORD, FIRST_OUT] = [16, 4112, 69648];
  const [START, PLAY, OVER, TURN, LEGAL, SCORE, WON, VIEW] = [1, 2, 3, 4, 5, 6, 7, 8];
  const FUNCTIONS = ["start", "play", "over", "turn", "legal", "score", "won", "view"];
  const cells = new Uint32Array(shared);
  const { isArray } = Array;
  const { isInteger, isSafeInteger } = Number;
  const { stringify } = JSON;
  const WRONG = Object.freeze({});

  for (const name of ["Date", "WeakRef", "FinalizationRegistry", "SharedArrayBuffer", "Atomics"]) Reflect.deleteProperty(globalThis, name);
  Reflect.deleteProperty(Math, "random");

  /** @param {number} bound */
  function below(bound) {
    if (!isInteger(bound) || bound < 1 || bound > 2 ** 32) throw new RangeError("random.below(n) needs a whole number from 1 to 2 ** 32");
    for (const fair = 2 ** 32 - (2 ** 32 % bound); ;) {
      if (cells[CALL] > PLAY) throw new Error("only start and play may use random");
      if (cells[DRAWN] === cells[WORDS]) throw (cells[IS_SHORT] = 1);
      const word = cells[FIRST_WORD + cells[DRAWN]++];
      if (word < fair) return word % bound;
    }
  }

  /** @param {unknown[]} items */
  function shuffle(items) {
    for (let last = items.length - 1; last > 0; last--) {
      const other = below(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
    return items;
  }

  const random = Object.freeze({ below, shuffle });
  /** @type {Record<string, number | undefined>} */
  const numbers = Object.create(null);
  /** @type {any} */
  let rules;
  /** @type {any} */
  let state;
  /** @type {string[]} */
  let moves = [];
  let [count, seats, isRealTime, hasLegal] = [0, 1, false, false];
  let [position, turn, isOver] = [0, 0, false];
  /** For each move, the last position in which it was legal. */
  const legalAt = new Uint32Array(1024);

  function lookAround() {
    position++;
    cells[CALL] = OVER;
    if ((isOver = !!rules.over(state))) return;
    if (seats > 1) {
      cells[CALL] = TURN;
      turn = rules.turn(state);
      if (!isInteger(turn) || turn < 0 || turn >= seats) throw WRONG;
    }
    if (!hasLegal) return;
    cells[CALL] = LEGAL;
    const names = rules.legal(state);
    const size = isArray(names) ? names.length : -1;
    if (size < (isRealTime ? 0 : 1)) throw WRONG;
    for (let at = 0; at < size; at++) {
      const move = numbers[names[at]];
      if (move === undefined) throw WRONG;
      legalAt[move] = position;
    }
    if (isRealTime) legalAt[0] = position;
  }

  /** The seat to move, how many moves are legal, and those. There are none once the game is over. */
  function writePosition() {
    const first = FIRST_OUT + cells[WRITTEN];
    let size = 0;
    for (let move = 0; move < count && !isOver; move++) if (!hasLegal || legalAt[move] === position) cells[first + 2 + size++] = move;
    cells[first] = turn;
    cells[first + 1] = size;
    cells[WRITTEN] += 2 + size;
  }

  /** @param {unknown} value */
  function textOf(value) {
    if (typeof value === "object" && value !== null) throw WRONG;
    return `${value ?? ""}`;
  }

  /** @param {any} cell */
  function cellOf(cell) {
    if (typeof cell !== "object" || cell === null) return textOf(cell);
    const colour = cell.colour ?? cell.color;
    return colour ? { text: textOf(cell.text), colour: textOf(colour) } : textOf(cell.text);
  }

  return {
    /** @param {{default: any}} module */
    attach(module) {
      rules = module.default ?? {};
      moves = isArray(rules.moves) ? [...rules.moves] : [];
      [count, seats, isRealTime, hasLegal] = [moves.length, rules.seats ?? 1, !!rules.ticksPerSecond, !!rules.legal];
      moves.forEach((name, move) => (numbers[name] = move));
      const { name, codeWord, title, openMoves, ticksPerSecond, keys, manual } = rules;
      const lines = Object.fromEntries(FUNCTIONS.filter((each) => typeof rules[each] === "function").map((each) => [each, rules[each].lineNumber ?? 0]));
      return stringify({ name, codeWord, title, moves, seats, openMoves, ticksPerSecond, keys, manual, lines, has: Object.keys(rules) });
    },

    advance() {
      if (position === 0) {
        cells[CALL] = START;
        state = rules.start(random);
        lookAround();
      }
      for (let at = 0, end = cells[MOVES]; at < end && !isOver; cells[PLAYED] = ++at) {
        const move = cells[FIRST_MOVE + at];
        if (hasLegal && legalAt[move] !== position) break;
        if (seats > 1) writePosition();
        cells[CALL] = PLAY;
        rules.play(state, moves[move], random);
        lookAround();
      }
      writePosition();
      return "null";
    },

    result() {
      const [scores, won] = [/** @type {string[]} */ ([]), /** @type {boolean[]} */ ([])];
      for (let seat = 0; seat < seats; seat++) {
        cells[CALL] = SCORE;
        const score = rules.score(state, seat);
        if (!isSafeInteger(score) && typeof score !== "bigint") throw WRONG;
        scores.push(`${score}`);
        cells[CALL] = WON;
        won.push(isOver && !!rules.won?.(state, seat));
      }
      return stringify({ scores, won });
    },

    /** `cells[MOVES]` has the seat. */
    view() {
      cells[CALL] = VIEW;
      const shown = rules.view(state, cells[MOVES]);
      const { grid = [], facts = {} } = typeof shown === "object" && shown !== null ? shown : { grid: null };
      if (!isArray(grid) || !grid.every((row) => isArray(row) || typeof row === "string") || typeof facts !== "object" || facts === null) throw WRONG;
      return stringify({
        grid: Array.from(grid, (row) => Array.from(row, cellOf)),
        facts: Object.fromEntries(Object.entries(facts).map(([name, value]) => [name, textOf(value)])),
      });
    },

    /** @param {any} error */
    explain(error) {
      const line = Number(/rules\.js:(\d+)/.exec(error?.stack)?.[1] ?? 0);
      return stringify(error === WRONG ? { kind: "result" } : { kind: "error", text: String(error).slice(0, 200), line });
    },
  };
});
