// Times a thread of codes in the package and in the program, whose path is the argument.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { Key, Match, verify } from "playproof";

const CODES = 1000;
const program = (...given) => execFileSync(process.argv[2], given, { maxBuffer: 1 << 30 });
const median = (numbers) => numbers.sort((one, other) => one - other)[numbers.length >> 1];

async function timeOf(work) {
  const start = performance.now();
  await work();
  return (1000 * (performance.now() - start)) / CODES;
}

const key = await Key.generate();
const codes = [];
while (codes.length < CODES) {
  const match = await Match.begin("calc", { key });
  while (!match.over) match.play(match.legal().findLast((move) => /^[+x].@1/.test(move)) ?? match.legal().at(-1));
  codes.push(...[match.finish().code ?? []].flat());
}
const thread = codes.join("\n");
writeFileSync("thread.txt", thread);

const runs = [];
for (let run = 0; run < 15; run++) {
  runs.push([
    await timeOf(() => program("verify", "thread.txt", "--json", "--jobs", "1")),
    await timeOf(() => verify(thread)),
    await timeOf(async () => {
      for (const code of codes) await verify(code);
    }),
  ]);
}
console.log(`A code in the program: ${median(runs.map(([native]) => native)).toFixed(0)} µs`);
for (const [at, how] of [[1, "in one thread"], [2, "a call each"]]) {
  console.log(`In the package, ${how}: ${median(runs.map((run) => run[at] / run[0])).toFixed(2)} times that`);
}
