import { Key } from "./key.js";
import type { Context } from "./module.js";
import type { View } from "./results.js";
import type { Rules } from "./rules.js";
import { openContext } from "./shared.js";

export interface MatchOptions {
  /** Signs the game; a new one if left out. */
  key?: Key;
  name?: string;
  /** The phrase of a deal that others can play too. */
  seed?: string;
  /** "en" or "ko", for errors. */
  lang?: string;
}

export interface Finished {
  /** Null if the game earned none, and `no_code` then says why. */
  code: string | null;
  no_code?: string;
  /** The text of a replay file. */
  file: string;
}

interface Turn {
  over: boolean;
  legal: string[];
  played: { seat: number; move?: string }[];
  scores: string[];
}

/** A certified game. The caller plays the first seat, and the bots move by themselves. */
export class Match {
  readonly #context: Context;
  #turn: Turn;

  private constructor(context: Context, turn: Turn) {
    this.#context = context;
    this.#turn = turn;
  }

  static async begin(game: string | Rules, { key, lang, ...options }: MatchOptions = {}): Promise<Match> {
    if (key !== undefined && !(key instanceof Key)) throw new TypeError("the option key must come from Key.generate() or Key.import()");
    const secret = await (key ?? (await Key.generate())).export();
    if (typeof game !== "string" && typeof game?.addTo !== "function") throw new TypeError("the game must be a name, or what loadRules() gives");
    const context = await openContext({ lang, rules: typeof game === "string" ? [] : [game] });
    return new Match(context, context.call<Turn>({ ...options, ask: "begin", game: typeof game === "string" ? game : game.name, key: secret, without_view: true }));
  }

  get over(): boolean {
    return this.#turn.over;
  }

  /** The moves that `play` takes now. */
  legal(): string[] {
    return [...this.#turn.legal];
  }

  view(): View {
    return this.#context.call<View>({ ask: "view" });
  }

  /** Each seat's score. */
  scores(): string[] {
    return this.#turn.scores;
  }

  /** Gives the moves that were made, the bots' included. Seats count from 1. */
  play(move: string): { seat: number; move?: string }[] {
    this.#turn = this.#context.call<Turn>({ ask: "play", move, without_view: true });
    return this.#turn.played;
  }

  /** Signs the game as it stands. */
  finish(): Finished {
    return this.#context.call<Finished>({ ask: "finish" });
  }
}
