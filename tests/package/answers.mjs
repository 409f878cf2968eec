// For each file named, a line with what verify, rank and audit give; whole, and as a stream.
import assert from "node:assert";
import { createReadStream, readFileSync } from "node:fs";
import { audit, rank, verify } from "playproof";

for (const file of process.argv.slice(2)) {
  const answers = {};
  for (const [ask, check] of Object.entries({ verify, rank, audit })) {
    const answer = (input) => check(input, { name: "stdin" }).then((found) => [found].flat(), () => []);
    answers[ask] = await answer(readFileSync(file));
    assert.deepStrictEqual(await answer(createReadStream(file, { highWaterMark: 1000 })), answers[ask], `${ask} ${file}`);
  }
  console.log(JSON.stringify(answers));
}
