export { audit, type AuditOptions, type Input, rank, verify, type VerifyOptions } from "./check.js";
export { Key } from "./key.js";
export { type Finished, Match, type MatchOptions } from "./match.js";
export type { Item, Report, Row, Standing, Verdict, View, Zone } from "./results.js";
