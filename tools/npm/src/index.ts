export { Board, type BoardRow, type Played, type Player } from "./board.js";
export { audit, type AuditOptions, type Input, rank, verify, type VerifyOptions } from "./check.js";
export type { Game, GameCell, Random } from "./game.js";
export { Key } from "./key.js";
export { type Finished, Match, type MatchOptions } from "./match.js";
export type { Item, Report, Row, Standing, Verdict, View, Zone } from "./results.js";
export { loadRules, type Rules } from "./rules.js";
