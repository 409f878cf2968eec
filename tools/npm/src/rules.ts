import { type Context, host, unpack } from "./module.js";
import { packedQuickjs } from "./packed-quickjs.js";
import { Runner } from "./runner.js";
import { inContext } from "./shared.js";

interface Described {
  name: string;
  digest: string;
  title: string;
  moves: string[];
  ticksPerSecond?: number;
}

let started: Promise<unknown> | undefined;

/** @internal */
export function startRunner(): Promise<unknown> {
  return (started ??= unpack(packedQuickjs).then((bytes) => WebAssembly.compile(bytes)).then(async (module) => (host.runner = await Runner.start(module))));
}

/** A game from a file of JavaScript. Give it to Match.begin, or in the option `rules`. */
export class Rules {
  /** Such as "merge-1". */
  readonly name: string;
  /** Of the file, as `rules_digest` gives it. */
  readonly digest: string;
  readonly title: string;
  readonly moves: string[];
  readonly ticksPerSecond?: number;
  readonly #source: Uint8Array;

  /** @internal */
  constructor(source: Uint8Array, described: Described) {
    this.#source = source;
    ({ name: this.name, digest: this.digest, title: this.title, moves: this.moves, ticksPerSecond: this.ticksPerSecond } = described);
  }

  /** @internal */
  addTo(context: Context): void {
    context.call({ ask: "rules" }, this.#source);
  }
}

/** Takes the file's text or bytes. Its code runs in an engine of its own, and reaches nothing of yours. */
export async function loadRules(source: string | Uint8Array, { lang }: { lang?: string } = {}): Promise<Rules> {
  if (typeof source !== "string" && !ArrayBuffer.isView(source)) throw new TypeError("loadRules needs the text of the file, not its module");
  if (typeof source === "string" && /^\S+\.m?[jt]s$/.test(source)) throw new TypeError("loadRules needs the text of the file, not its name");
  const bytes = typeof source === "string" ? new TextEncoder().encode(source) : Uint8Array.from(source);
  await startRunner();
  return inContext({ lang, isUsedOnce: true }, (context) => new Rules(bytes, context.call<Described>({ ask: "rules" }, bytes)));
}
