// The objects of `verify --json`, `verify --rank --json` and `audit --json`. docs/commands.md explains
// each field. Scores are decimal strings, since they can pass what a number holds.

export type Verdict = "valid" | "invalid" | "damaged" | "untrusted" | "unproven" | "unsupported";

interface Judged {
  source: string;
  /** Test this first: the other fields are filled in even for what is false. */
  verdict: Verdict;
  reason: string;
  message: string;
  proves: string;
  assurance?: string;
  at_fault?: string;
  at_fault_bytes?: string;
}

interface Game {
  rules: string;
  /** Of rules from a file. */
  rules_digest?: string;
  options: Record<string, string | number | boolean>;
  deal: string;
  seed?: string;
  score: string;
  won: boolean;
  /** Only a claim. `player` is the name that a roster or a season gives the key. */
  claimed_name: string;
  player?: string;
  key: string;
  /** Compare keys by this. */
  key_bytes: string;
  event?: string;
  blind_one_in?: number | null;
  note?: string;
}

export interface Item extends Judged, Partial<Game> {
  certified?: boolean;
  finished?: boolean;
  scores?: string[];
  winners?: number[];
  signer?: string;
  time?: string;
  ending?: string;
  cause?: string;
  stand_ins?: { seat: number; from_move: number; bot: string; cause: string }[];
  move?: number;
  duplicate_of?: string;
}

export interface Row extends Game {
  /** Games that cannot be compared are on different boards. */
  board: number;
  rank: number;
  source: string;
  places: string[];
  verdict: "valid";
  assurance: string;
  same_moves: boolean;
  caveat: string;
}

export interface Standing {
  rank: number | null;
  name: string;
  wins: number;
  /** The others depend on the kind of event. */
  [field: string]: unknown;
}

export interface Report extends Judged {
  games: number;
  closed: boolean;
  seals_checked: boolean;
  name?: string;
  event?: string;
  key?: string;
  key_bytes?: string;
  rules?: string;
  rules_digest?: string;
  scoring?: string;
  standings: Standing[];
  findings: { line: number; reason: string; message: string }[];
  findings_total: number;
  receipts: { source: string; status: string; message: string }[];
  missed: { reason: string; message: string }[];
  notes: string[];
  [field: string]: unknown;
}

export interface Zone {
  cards: string[];
  hidden: number;
  value?: string;
}

/** What the player may see, as docs/bots.md gives it. */
export interface View {
  shared: Record<string, Zone>;
  seats: Record<string, Zone>[];
  previous?: Record<string, Zone>;
  facts: Record<string, string>;
  /** Row by row, from the top. */
  grid?: (string | { text: string; colour: string })[][];
}
