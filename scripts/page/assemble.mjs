// Bundles tools/web, and fills in its page.html. The argument is the folder of the module, where the page is written too. A second
// one is where to write the page of an author's own program instead.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const [folder, authorsPage] = process.argv.slice(2);
const root = fileURLToPath(new URL("../..", import.meta.url));
const read = (/** @type {string} */ path) => readFileSync(join(root, path), "utf8");
const sha256 = (/** @type {string | Buffer} */ content) => createHash("sha256").update(content).digest("base64");

/** @param {string} entry */
function bundle(entry) {
  const { outputFiles } = buildSync({
    entryPoints: [join(root, "tools/web", entry)], bundle: true, minify: true, write: false, outdir: "page", charset: "utf8",
    target: ["chrome103", "firefox113", "safari16.4"], loader: { ".txt": "text" },
  });
  return outputFiles.map(({ text }) => text);
}

/** An unchanged file keeps its time, so that the program is not linked again. @param {string} name @param {string} text */
function write(name, text) {
  const path = resolve(folder, name);
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
}

const licences = [
  `Playproof ${/^project\(playproof VERSION (\S+)/m.exec(read("CMakeLists.txt"))?.[1]}`,
  ...["preact", "lean-qr"].map((name) => `${name} ${JSON.parse(read(`node_modules/${name}/package.json`)).version}\n\n${read(`node_modules/${name}/LICENSE`)}`),
  `QuickJS\n\n${read("build/script/quickjs-licence.txt")}`,
  readFileSync(join(folder, "licences.txt"), "utf8"),
].join("\n\n");
const module = authorsPage ? gzipSync(readFileSync(join(folder, "game_module.wasm")), { level: 9 }) : readFileSync(join(folder, "module.wasm.gz"));
const quickjs = readFileSync(join(folder, "quickjs.wasm.gz"));
const [script, style] = bundle("main.tsx");
const boot = read("tools/web/boot.js");

/** @type {Record<string, string>} */
const values = {
  script: gzipSync(script, { level: 9 }).toString("base64"), style, boot, worker: bundle("worker.ts")[0],
  module: module.toString("base64"), quickjs: quickjs.toString("base64"), "module-digest": sha256(Buffer.concat([module, quickjs])), licences: gzipSync(licences).toString("base64"),
  "script-hashes": [script, boot].map((text) => `'sha256-${sha256(text)}'`).join(" "), "style-hashes": `'sha256-${sha256(style)}'`,
};
write("page-licences.txt", licences);
write(authorsPage ?? "playproof.html", read("tools/web/page.html").replace(/\{\{([a-z-]+)\}\}/g, (_, name) => {
  // In a script, "<!--" can keep the closing tag from closing it.
  if (/<\/script|<\/style|<!--/i.test(values[name])) throw new Error(`{{${name}}} would break the element that holds it`);
  return values[name];
}));
