// The types of a game's own file. docs/your-own-game.md explains each member.

export interface Random {
  /** A whole number from 0 to bound - 1. */
  below(bound: number): number;
  /** Shuffles the list itself, and returns it. */
  shuffle<Item>(items: Item[]): Item[];
}

export type GameCell = string | number | { text?: string | number; colour?: string; color?: string };

export interface Game<State, Move extends string = string> {
  name: string;
  codeWord: string;
  title?: string;
  moves: readonly Move[];
  start(random: Random): State;
  play(state: State, move: Move, random: Random): void;
  over(state: State): boolean;
  score(state: State, seat: number): number | bigint;
  view(state: State, seat: number): { grid?: (GameCell[] | string)[]; facts?: Record<string, string | number> };
  legal?(state: State): Move[];
  won?(state: State, seat: number): boolean;
  seats?: number;
  turn?(state: State): number;
  openMoves?: boolean;
  ticksPerSecond?: number;
  keys?: Partial<Record<Move, string>>;
  manual?: string;
}
