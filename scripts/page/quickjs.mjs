// Writes the engine for rules in JavaScript into the folder that it is given: quickjs.wasm.gz for the page and the package, and
// runner.js, which holds it, for the program.
//
// It is the pinned build of QuickJS with two additions. tools/script/guest.js goes into a section of its own. And QuickJS looks for an
// interruption only between steps of JavaScript, so a built-in function such as [].includes.call({ length: 2 ** 53 }) would hang a
// page for good; here every loop of its C code asks too, once in 2,000 rounds. Neither changes any result.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

// Records name it "quickjs-1". Another build must get another name, and this one must stay.
const PINNED = "105c3bed22d457e43e3d1c3c1c6959fda62a8fe06f0fc8a985303c3a2be72232";
const PACKAGE = "node_modules/@jitl/quickjs-wasmfile-release-sync";
const [CODE_SECTION, LOOP, LOOPS_AT] = [10, 0x03, 16];

const folder = process.argv[2];
const root = fileURLToPath(new URL("../..", import.meta.url));
const wasm = readFileSync(join(root, PACKAGE, "dist/emscripten-module.wasm"));
if (createHash("sha256").update(wasm).digest("hex") !== PINNED) throw new Error(`${PACKAGE} is not the build that stored games name`);

let at = 8;

function number() {
  let value = 0;
  for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) value += ((byte = wasm[at++]) & 0x7f) * 2 ** shift;
  return value;
}

/** @param {Uint8Array[]} parts @returns {Buffer} them, after their length */
function sized(...parts) {
  const whole = Buffer.concat(parts);
  const size = [];
  for (let left = whole.length; size.push(left > 0x7f ? (left & 0x7f) | 0x80 : left), left > 0x7f;) left >>>= 7;
  return Buffer.concat([Buffer.from(size), whole]);
}

/** Steps over what follows an instruction. @param {number} code */
function skipOperands(code) {
  const skip = (/** @type {number} */ count) => Array.from({ length: count }, number);
  if (code === 0x0e) skip(number() + 1);
  else if (code === 0x11 || (code >= 0x28 && code <= 0x3e)) skip(2);
  else if ([0x02, 0x03, 0x04, 0x0c, 0x0d, 0x10, 0x3f, 0x40, 0x41, 0x42].includes(code) || (code >= 0x20 && code <= 0x24)) skip(1);
  else if (code === 0x43 || code === 0x44) at += code === 0x43 ? 4 : 8;
  else if (code === 0xfc) skip({ 10: 2, 11: 1 }[number()] ?? 0);
}

const poll = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter(({ kind }) => kind === "function").findIndex(({ name }) => name === "i");
const [zero, load, store] = [[0x41, 0], [0x28, 2, LOOPS_AT], [0x36, 2, LOOPS_AT]];
// if (--loops == 0) { loops = 2000; poll(0); }
const COUNT = Buffer.from([zero, zero, load, 0x41, 1, 0x6b, store, zero, load, 0x45, 0x04, 0x40, zero, 0x41, 0xd0, 0x0f, store, zero, 0x10, poll, 0x1a, 0x0b].flat());

/** @param {number} end */
function withCountedLoops(end) {
  const parts = [];
  let start = at;
  for (let locals = number(); locals > 0; locals--) {
    number();
    at++;
  }
  while (at < end) {
    const code = wasm[at++];
    skipOperands(code);
    if (code === LOOP) parts.push(wasm.subarray(start, (start = at)), COUNT);
  }
  return sized(...parts, wasm.subarray(start, end));
}

function codeSection() {
  const start = at;
  const count = number();
  const head = wasm.subarray(start, at);
  const bodies = Array.from({ length: count }, () => {
    const size = number();
    return { start: at, end: (at += size), size };
  });
  // The largest is the interpreter, which asks by itself.
  const largest = Math.max(...bodies.map(({ size }) => size));
  return sized(head, ...bodies.map(({ start, end, size }) => ((at = start), size === largest ? sized(wasm.subarray(start, end)) : withCountedLoops(end))));
}

const sections = [wasm.subarray(0, at)];
while (at < wasm.length) {
  const id = wasm[at++];
  const end = number() + at;
  sections.push(Buffer.from([id]), id === CODE_SECTION ? codeSection() : sized(wasm.subarray(at, end)));
  at = end;
}
const guest = readFileSync(join(root, "tools/script/guest.js"), "utf8").replace(/^\s*\/\/.*|\/\*\*.*?\*\/|^ +/gm, "");
sections.push(Buffer.from([0]), sized(sized(Buffer.from("guest")), Buffer.from(guest)));
const packed = gzipSync(Buffer.concat(sections), { level: 9 });

/** An unchanged file keeps its time, so that the program is not linked again. @param {string} name @param {Uint8Array} bytes */
function write(name, bytes) {
  const path = join(folder, name);
  if (!existsSync(path) || !readFileSync(path).equals(bytes)) writeFileSync(path, bytes);
}

mkdirSync(folder, { recursive: true });
write("quickjs.wasm.gz", packed);
write("quickjs-licence.txt", readFileSync(join(root, PACKAGE, "LICENSE")));
write("runner.js", buildSync({
  entryPoints: [join(root, "tools/script/serve.ts")], bundle: true, write: false, platform: "node", target: "node18",
  define: { PACKED_QUICKJS: JSON.stringify(packed.toString("base64")) }, absWorkingDir: root,
}).outputFiles[0].contents);
