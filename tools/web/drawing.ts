// The drawing code that the page shares with the --html reports.
export * from "../kit/report/pages/common.js";
export * from "../kit/report/pages/replay.js";
export * from "../kit/report/pages/report.js";
export type { Review } from "../kit/report/pages/review.js";
export * from "../kit/report/pages/table.js";
