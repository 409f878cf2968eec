// The one instance behind the package's calls. It is made on first use, and again after a trap.
import { webcrypto } from "#crypto";
import { compile, type Context, Instance } from "./module.js";
import { packed } from "./packed.js";

let compiled: Promise<WebAssembly.Module> | undefined;
let instance: Promise<Instance> | undefined;

export async function openContext(lang?: string): Promise<Context> {
  const start = () => (compiled ??= compile(packed)).then((module) => Instance.of(module, webcrypto));
  const known = (instance ??= start());
  if ((await known).isBroken && instance === known) instance = start();
  const context = (await instance).open();
  if (lang !== undefined) context.call({ ask: "language", wishes: [lang] });
  return context;
}

export async function inContext<Result>(lang: string | undefined, work: (context: Context) => Result | Promise<Result>): Promise<Result> {
  const context = await openContext(lang);
  try {
    return await work(context);
  } finally {
    context.close();
  }
}
