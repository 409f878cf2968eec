// The program's Node.js: a line of JSON for each line. tools/posix/process/node_engine.cpp is the other side.
import { createInterface } from "node:readline";
import { gunzipSync } from "node:zlib";
import { Runner } from "../npm/src/runner.js";

/** The build puts it in. */
declare const PACKED_QUICKJS: string;

async function serve(): Promise<void> {
  const runner = await Runner.start(await WebAssembly.compile(new Uint8Array(gunzipSync(Buffer.from(PACKED_QUICKJS, "base64")))));
  createInterface({ input: process.stdin }).on("line", (line) => {
    const answer = runner.answer(line);
    if (answer !== undefined) process.stdout.write(`${answer}\n`);
  });
}

void serve();
