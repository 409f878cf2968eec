// The module away from the page's own thread. jobs.ts is the other side.
import { type Context, host, Instance } from "../npm/src/module.js";
import { Runner } from "../npm/src/runner.js";

export type ToWorker = { module: ArrayBuffer } | { quickjs: ArrayBuffer } | { request: object; bytes?: Uint8Array };
export type FromWorker = { answer: unknown } | { error: string };

let context: Promise<Context>;

onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    context = WebAssembly.compile(data.module).then(async (module) => (await Instance.of(module, crypto)).open());
    return;
  }
  if ("quickjs" in data) {
    context = context.then(async (opened) => {
      host.runner ??= await Runner.start(await WebAssembly.compile(data.quickjs));
      return opened;
    });
    return;
  }
  try {
    postMessage({ answer: (await context).call(data.request, data.bytes) } satisfies FromWorker);
  } catch (error) {
    postMessage({ error: error instanceof Error ? error.message : String(error) } satisfies FromWorker);
  }
};
