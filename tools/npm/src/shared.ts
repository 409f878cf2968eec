// The one instance behind the package's calls. It is made on first use, and again after a trap.
import { webcrypto } from "#crypto";
import { type Context, Instance, unpack } from "./module.js";
import { packed } from "./packed.js";
import type { Rules } from "./rules.js";

let compiled: Promise<WebAssembly.Module> | undefined;
let instance: Promise<Instance> | undefined;

export interface Setting {
  lang?: string;
  rules?: Rules[];
  /** For work that changes what the context knows. */
  isUsedOnce?: boolean;
}

export async function openContext({ lang, rules = [] }: Setting = {}): Promise<Context> {
  const start = () => (compiled ??= unpack(packed).then((bytes) => WebAssembly.compile(bytes))).then((module) => Instance.of(module, webcrypto));
  const known = (instance ??= start());
  if ((await known).isBroken && instance === known) instance = start();
  const context = (await instance).open();
  if (lang !== undefined) context.call({ ask: "language", wishes: [lang] });
  for (const each of rules) each.addTo(context);
  return context;
}

/** Opening one takes most of a code's time, so the last that ended well is used again. */
let idle: { context: Context; holds: string } | undefined;

export async function inContext<Result>(setting: Setting, work: (context: Context) => Result | Promise<Result>): Promise<Result> {
  const { lang, rules = [], isUsedOnce } = setting;
  if (!Array.isArray(rules) || !rules.every((each) => typeof each?.addTo === "function")) throw new TypeError("the option rules must be a list of what loadRules() gives");
  const holds = [lang, ...rules.map(({ digest }) => digest)].join();
  const spare = !isUsedOnce && idle?.holds === holds && !idle.context.instance.isBroken ? idle : undefined;
  if (spare) idle = undefined;
  const context = spare?.context ?? (await openContext(setting));
  let isKept = false;
  try {
    const result = await work(context);
    isKept = !isUsedOnce;
    return result;
  } finally {
    (isKept ? idle?.context : context)?.close();
    if (isKept) idle = { context, holds };
  }
}
