// Runs the WebAssembly module, in a window or in a worker. tools/api/main.cpp is the other side.
/* exported moduleBytes, Engine */
"use strict";

/**
 * @typedef {object} EngineExports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} page_reserve
 * @property {(requestSize: number) => number} page_call
 * @property {() => number} page_answer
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
  }

  /**
   * Throws an Error with the answer's `error`. After a WebAssembly.RuntimeError, load another.
   * @param {object} request
   * @param {Uint8Array} [bytes]
   * @returns {any}
   */
  call(request, bytes = new Uint8Array()) {
    const { memory, page_reserve, page_call, page_answer } = this.exports;
    const json = new TextEncoder().encode(JSON.stringify(request));
    const size = json.length + bytes.length;
    const at = size < 2 ** 31 ? page_reserve(size) : 0;
    if (at === 0) throw new RangeError("there is not enough memory");
    new Uint8Array(memory.buffer).set(json, at);
    new Uint8Array(memory.buffer).set(bytes, at + json.length);
    const answerSize = page_call(json.length);
    const text = new TextDecoder().decode(new Uint8Array(memory.buffer, page_answer(), answerSize));
    const answer = JSON.parse(text);
    if ("error" in answer) throw new Error(answer.error);
    return answer;
  }

  /** The most that it has needed so far, since a module's memory never shrinks. */
  get memoryBytes() {
    return this.exports.memory.buffer.byteLength;
  }
}
