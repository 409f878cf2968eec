// The C interface of playproof.h, in WebAssembly. tools/api/module.cpp is the other side.

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(at: number): void;
  playproof_open(): number;
  playproof_call(context: number, request: number, bytes: number, size: number): number;
  playproof_close(context: number): void;
}

export type RandomSource = Pick<Crypto, "getRandomValues">;

/** The module asks this to run rules in JavaScript. Whoever loads such rules sets it first. */
export const host: { runner?: { answer(request: string): string | undefined } } = {};

/** From gzip in base64. */
export function unpack(packed: string): Promise<ArrayBuffer> {
  const text = atob(packed);
  const gzipped = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) gzipped[at] = text.charCodeAt(at);
  const unpacked = new Response(gzipped).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).arrayBuffer();
}

/** It gets random bytes, the time, its zone and the runner. Any other call of the C library's means that it is aborting. */
function importsOf(module: WebAssembly.Module, memory: () => ArrayBuffer, random: RandomSource): WebAssembly.Imports {
  let answer = new Uint8Array();
  const offered: Record<string, (first: number, second: number, ...others: number[]) => unknown> = {
    fill_random: (at, size) => random.getRandomValues(new Uint8Array(memory(), at, size)),
    utc_offset: (time) => -60 * new Date(1000 * time).getTimezoneOffset() || 0,
    ask_runner: (at, size) => (answer = new TextEncoder().encode(host.runner?.answer(new TextDecoder().decode(new Uint8Array(memory(), at, size))))).length,
    take_answer: (at) => new Uint8Array(memory()).set(answer, at),
    clock_time_get(...given) {
      new DataView(memory()).setBigUint64(given.at(-1) ?? 0, BigInt(Date.now()) * 1_000_000n, true);
      return 0;
    },
    environ_sizes_get(...places) {
      for (const at of places) new DataView(memory()).setUint32(at, 0);
      return 0;
    },
    environ_get: () => 0,
    emscripten_notify_memory_growth: () => 0,
  };
  const imports: WebAssembly.Imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    const refuse = () => {
      throw new WebAssembly.RuntimeError(`the module stopped in ${name}`);
    };
    imports[group] = { ...imports[group], [name]: offered[name] ?? refuse };
  }
  return imports;
}

export class Instance {
  /** After a trap its memory may hold anything, so it answers no more. Make another. */
  isBroken = false;
  private readonly abandoned = new FinalizationRegistry<number>((handle) => this.close(handle));

  private constructor(private readonly exports: Exports) {}

  static async of(module: WebAssembly.Module, random: RandomSource): Promise<Instance> {
    const instance = await WebAssembly.instantiate(module, importsOf(module, () => exports.memory.buffer, random));
    const exports = instance.exports as unknown as Exports;
    exports._initialize();
    return new Instance(exports);
  }

  open(): Context {
    let handle = this.guarded(() => this.exports.playproof_open());
    if (handle === 0) throw new RangeError("there is not enough memory");
    const context: Context = {
      instance: this,
      call: <Answer>(request: object, bytes: Uint8Array = new Uint8Array()) => {
        const answer = JSON.parse(this.exchange(handle, JSON.stringify(request), bytes)) as { error?: string };
        if (answer.error !== undefined) throw new Error(answer.error);
        return answer as Answer;
      },
      close: () => {
        this.abandoned.unregister(context);
        this.close(handle);
        handle = 0;
      },
    };
    this.abandoned.register(context, handle, context);
    return context;
  }

  private close(handle: number): void {
    if (!this.isBroken) this.guarded(() => this.exports.playproof_close(handle));
  }

  private exchange(handle: number, request: string, bytes: Uint8Array): string {
    const { exports } = this;
    const json = new TextEncoder().encode(`${request}\0`);
    const size = json.length + bytes.length;
    const at = size < 2 ** 31 ? this.guarded(() => exports.malloc(size)) : 0;
    if (at === 0) throw new RangeError("there is not enough memory");
    new Uint8Array(exports.memory.buffer).set(json, at);
    new Uint8Array(exports.memory.buffer).set(bytes, at + json.length);
    const start = this.guarded(() => exports.playproof_call(handle, at, at + json.length, bytes.length));
    exports.free(at);
    const memory = new Uint8Array(exports.memory.buffer);
    return new TextDecoder().decode(memory.subarray(start, memory.indexOf(0, start)));
  }

  private guarded<Result>(work: () => Result): Result {
    if (this.isBroken) throw new WebAssembly.RuntimeError("the module has stopped");
    this.isBroken = true;
    const result = work();
    this.isBroken = false;
    return result;
  }
}

export interface Context {
  readonly instance: Instance;
  /** Throws an Error with the answer's `error`. */
  call<Answer>(request: object, bytes?: Uint8Array): Answer;
  close(): void;
}
