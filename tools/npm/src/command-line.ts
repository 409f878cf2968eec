// The commands and flags of `npx playproof`. They are the program's, but for stepping through a game.
import { parseArgs } from "node:util";

export type Translate = (english: string, values?: Record<string, string>) => string;

/** The name of a flag's value, with "..." if it may be repeated; or "" for none. */
type Flags = Record<string, string>;

const COMMON: Flags = { rules: "FILE.js|DIR...", json: "", lang: "en|ko", help: "" };
const CHECKING: Flags = { referee: "KEY...", csv: "FILE", html: "FILE", link: "PAGE-URL", problems: "", jobs: "N" };
const COMMANDS = new Map<string, { takes: string; flags: Flags }>([
  ["verify", { takes: "CODE|FILE|DIR|-...", flags: { claim: "SCORE", certified: "", seed: "TEXT", roster: "FILE", encoding: "NAME",
    since: "DATE", until: "DATE", event: "LOG|DIR|ID...", rank: "", ...CHECKING, ...COMMON } }],
  ["audit", { takes: "LOG|DIR|-...", flags: { event: "LOG|ID", receipt: "FILE|CODE...", season: "", quick: "", ...CHECKING, ...COMMON } }],
  ["replay", { takes: "FILE|CODE", flags: { game: "N", review: "", at: "MOVE", referee: "KEY", out: "FILE", html: "FILE", ...COMMON } }],
]);

export interface Call {
  name: string;
  arguments: string[];
  flags: Record<string, string | boolean | string[]>;
}

export class WrongCall extends Error {}

function tokensOf(args: string[], flags: Flags) {
  const options = Object.fromEntries(Object.entries(flags).map(([name, value]) => [name, { type: value ? "string" : "boolean" } as const]));
  return parseArgs({ args, options, strict: false, tokens: true }).tokens;
}

/** The flags that are answered before anything else, wherever they stand. */
export function generalFlags(args: string[]): { lang?: string; help: boolean; version: boolean; command?: string } {
  const tokens = tokensOf(args, Object.assign({}, ...[...COMMANDS.values()].map(({ flags }) => flags)) as Flags);
  const flags = new Map(tokens.flatMap((token) => (token.kind === "option" ? [[token.name, token.value ?? ""]] : [])));
  const command = tokens.flatMap((token) => (token.kind === "positional" ? [token.value] : []))[0];
  return { lang: flags.get("lang"), help: flags.has("help") || flags.has("h"), version: flags.has("version"), command };
}

export function usage(name: string | undefined, msg: Translate): string {
  const summaries: Record<string, string> = {
    verify: msg("Check codes, replay files and threads"),
    audit: msg("Check an event's log"),
    replay: msg("Play a recorded game again"),
  };
  const meanings: Record<string, string> = {
    claim: msg("Require this score"),
    certified: msg("Require the locked set-up"),
    seed: msg("Require the shared deal of this phrase"),
    roster: msg("Require a key from these NAME KEY lines"),
    encoding: msg("Read the roster and other files in this encoding, such as cp949"),
    since: msg("Require a signed time from this date on"),
    until: msg("Require a signed time up to this date"),
    event: msg("Require this event"),
    rank: msg("Print a leaderboard of the valid, certified games"),
    referee: msg("Require this referee's or organiser's signature; repeat it for any of several"),
    csv: msg("Also write the results for a spreadsheet"),
    html: msg("Also write the results as a web page"),
    link: msg("With --html, link the games to the page at this address"),
    problems: msg("Show only what is not valid"),
    receipt: msg("A game that the log must hold, or a manifest that a member kept"),
    season: msg("Check the logs as one season, and add them up"),
    quick: msg("Skip the seals on single lines, if the log is closed and sound"),
    review: msg("Weigh each of the player's moves"),
    at: msg("Print the position after this move"),
    out: msg("Write it as a replay file"),
    rules: msg("Also load these rules in JavaScript; may be repeated"),
    json: msg("Print JSON, one object a line"),
    lang: msg("The language; the locale's if left out"),
  };
  const command = COMMANDS.get(name ?? "");
  const lines = name && command
    ? [summaries[name], "", `playproof ${name} ${command.takes}`, ...Object.entries(command.flags).filter(([flag]) => flag !== "jobs" && flag !== "help").map(([flag, value]) => `  ${`--${flag} ${value}`.padEnd(24)}${meanings[flag] ?? ""}`)]
    : [...[...COMMANDS.keys()].map((each) => `playproof ${each.padEnd(8)}${summaries[each]}`), "", msg("Run `{program} COMMAND --help` for a command's flags.")];
  return `${lines.join("\n")}\n`;
}

export function parse(args: string[], name: string, msg: Translate): Call {
  const command = COMMANDS.get(name);
  const refuse = (mistake: string) => new WrongCall(msg("{mistake}; see `{program} {arguments}`", { mistake, arguments: command ? `${name} --help` : "--help" }));
  if (!command) throw refuse(msg("the package has the commands verify, audit and replay, and not {name}", { name: JSON.stringify(name) }));
  const call: Call = { name, arguments: [], flags: {} };
  for (const token of tokensOf(args, command.flags)) {
    if (token.kind === "positional") call.arguments.push(token.value);
    if (token.kind !== "option") continue;
    const { name: key, rawName: flag, value } = token;
    if (!Object.hasOwn(command.flags, key)) throw refuse(msg("The following argument was not expected: {argument}", { argument: flag }));
    const takes = command.flags[key] ?? "";
    const earlier = call.flags[key];
    if (takes === "" && value !== undefined) throw refuse(msg("{flag} takes no value", { flag }));
    if (takes !== "" && (value === undefined || (!token.inlineValue && value.startsWith("--")))) throw refuse(msg("{flag} needs a value", { flag }));
    if (typeof earlier === "string") throw refuse(msg("{flag} may be given only once", { flag }));
    call.flags[key] = takes.endsWith("...") ? [...(Array.isArray(earlier) ? earlier : []), value ?? ""] : value ?? true;
  }
  call.arguments.shift();
  const [first, second] = call.arguments;
  if (first === undefined) throw refuse(msg("{argument} is required", { argument: command.takes.replace("...", "") }));
  if (name === "replay" && second !== undefined) throw refuse(msg("The following argument was not expected: {argument}", { argument: second }));
  if ("link" in call.flags && !("html" in call.flags)) throw refuse(msg("{argument} requires {other}", { argument: "--link", other: "--html" }));
  return call;
}
