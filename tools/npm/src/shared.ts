// The one instance behind the package's calls. It is made on first use, and again after a trap.
import { webcrypto } from "#crypto";
import { type Context, Instance, unpack } from "./module.js";
import { packed } from "./packed.js";

let compiled: Promise<WebAssembly.Module> | undefined;
let instance: Promise<Instance> | undefined;

export async function openContext(lang?: string): Promise<Context> {
  const start = () => (compiled ??= unpack(packed).then((bytes) => WebAssembly.compile(bytes))).then((module) => Instance.of(module, webcrypto));
  const known = (instance ??= start());
  if ((await known).isBroken && instance === known) instance = start();
  const context = (await instance).open();
  if (lang !== undefined) context.call({ ask: "language", wishes: [lang] });
  return context;
}

/** Opening one takes most of a code's time, so the last that ended well is used again. */
let idle: { context: Context; lang?: string } | undefined;

export async function inContext<Result>(lang: string | undefined, work: (context: Context) => Result | Promise<Result>): Promise<Result> {
  const spare = idle && idle.lang === lang && !idle.context.instance.isBroken ? idle : undefined;
  if (spare) idle = undefined;
  const context = spare?.context ?? (await openContext(lang));
  try {
    const result = await work(context);
    idle?.context.close();
    idle = { context, lang };
    return result;
  } catch (error) {
    context.close();
    throw error;
  }
}
