// Runs the WebAssembly module, in a window or in a worker. tools/api/module.cpp is the other side.
/* exported moduleBytes, Engine */
"use strict";

/**
 * @typedef {object} EngineExports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} malloc
 * @property {(at: number) => void} free
 * @property {() => number} playproof_open
 * @property {(context: number, request: number, bytes: number, size: number) => number} playproof_call
 */

/**
 * @param {string} base64 The gzipped module.
 * @returns {Promise<Uint8Array>}
 */
async function moduleBytes(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const unpacked = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

class Engine {
  /** @param {BufferSource} bytes */
  static async load(bytes) {
    const module = await WebAssembly.compile(bytes);
    const imports = Engine.imports(module, () => exports.memory.buffer);
    const instance = await WebAssembly.instantiate(module, imports);
    const exports = /** @type {EngineExports} */ (instance.exports);
    exports._initialize();
    return new Engine(exports);
  }

  /**
   * The module gets random bytes and an empty environment. Any other call of the C library's
   * means that it is aborting.
   * @private
   * @param {WebAssembly.Module} module
   * @param {() => ArrayBuffer} memory Its buffer is replaced whenever it grows.
   */
  static imports(module, memory) {
    /** @type {Record<string, (...numbers: number[]) => number | void>} */
    const offered = {
      fill_random(at, size) {
        crypto.getRandomValues(new Uint8Array(memory(), at, size));
      },
      environ_sizes_get(...places) {
        for (const at of places) new DataView(memory()).setUint32(at, 0);
        return 0;
      },
      utc_offset: (time) => -60 * new Date(1000 * time).getTimezoneOffset() || 0,
      environ_get: () => 0,
      emscripten_notify_memory_growth() {},
    };
    /** @type {WebAssembly.Imports} */
    const imports = {};
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      const refuse = () => {
        throw new WebAssembly.RuntimeError(`the module stopped in ${name}`);
      };
      imports[group] = { ...imports[group], [name]: offered[name] ?? refuse };
    }
    return imports;
  }

  /**
   * @private
   * @param {EngineExports} exports
   */
  constructor(exports) {
    /** @private */
    this.exports = exports;
    /** @private */
    this.context = exports.playproof_open();
  }

  /**
   * Throws an Error with the answer's `error`. After a WebAssembly.RuntimeError, load another.
   * @param {object} request
   * @param {Uint8Array} [bytes]
   * @returns {any}
   */
  call(request, bytes = new Uint8Array()) {
    const { memory, malloc, free, playproof_call } = this.exports;
    const json = new TextEncoder().encode(`${JSON.stringify(request)}\0`);
    const size = json.length + bytes.length;
    const at = size < 2 ** 31 ? malloc(size) : 0;
    if (at === 0) throw new RangeError("there is not enough memory");
    new Uint8Array(memory.buffer).set(json, at);
    new Uint8Array(memory.buffer).set(bytes, at + json.length);
    const start = playproof_call(this.context, at, at + json.length, bytes.length);
    free(at);
    const all = new Uint8Array(memory.buffer);
    const answer = JSON.parse(new TextDecoder().decode(all.subarray(start, all.indexOf(0, start))));
    if ("error" in answer) throw new Error(answer.error);
    return answer;
  }

  /** The most that it has needed so far, since a module's memory never shrinks. */
  get memoryBytes() {
    return this.exports.memory.buffer.byteLength;
  }
}
