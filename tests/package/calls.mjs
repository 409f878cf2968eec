// The package's calls, as its README shows them. The argument is the folder of samples.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inspect } from "node:util";
import { audit, Key, loadRules, Match, rank, verify } from "playproof";

const sample = (name) => readFileSync(`${process.argv[2]}/${name}`, "utf8");
const verdicts = async (...given) => (await verify(...given)).map(({ verdict }) => verdict).join();

test("a match is signed by its key, and a win's code is valid", async () => {
  const key = await Key.import(await (await Key.generate()).export());
  for (let code = null; code === null;) {
    const match = await Match.begin("blackjack", { key, name: "샘플" });
    assert.throws(() => match.play("fold"), /no move of this game/);
    while (!match.over) match.play(match.legal().includes("stand") ? "stand" : match.legal()[0]);
    const end = match.finish();
    code = end.code;
    const [item] = await verify(code ?? end.file);
    assert.deepEqual([item.verdict, item.key, item.claimed_name, item.score, item.won],
      ["valid", key.publicKey, "샘플", match.scores()[0], code !== null]);
  }
  assert.ok(!(inspect(key, { showHidden: true }) + JSON.stringify(key)).includes((await key.export()).split("\n")[1]));
});

test("a game in JavaScript is played and checked only with its rules", async () => {
  const merge = await loadRules(sample("games/merge.js"));
  const match = await Match.begin(merge, { name: "Sample" });
  assert.equal(match.view().grid.flat().filter(Boolean).length, 2);
  while (!match.over) match.play(match.legal()[0]);
  const { code } = match.finish();
  const [item] = await verify(code, { rules: [merge], certified: true });
  assert.deepEqual([item.verdict, item.score, item.rules_digest], ["valid", match.scores()[0], merge.digest]);
  assert.equal((await verify(code))[0].reason, "unknown-rules");
  assert.equal((await verify(code, { rules: [await loadRules(`${sample("games/merge.js")};`)] }))[0].reason, "other-rules");
  await assert.rejects(loadRules("for (;;);"), /line 1: it passed the budget for work/);
});

test("matches and checks that overlap keep apart", async () => {
  const [calc, blackjack] = await Promise.all([Match.begin("calc"), Match.begin("blackjack")]);
  const log = sample("event.jsonl");
  const reports = await Promise.all([log, log.slice(log.indexOf("\n") + 1)].map((text) => audit(new Blob([text]))));
  assert.deepEqual(reports.map(({ reason }) => reason), ["ok", "missing-manifest"]);
  assert.ok(calc.legal().includes("draw") && !blackjack.legal().includes("draw"));
});

test("each requirement applies", async () => {
  const game = sample("calc-win.json");
  const [{ score, key, time }] = await verify(game);
  assert.equal(await verdicts(game, { claim: BigInt(score), roster: `샘플 ${key}`, since: new Date(time), certified: true }), "valid");
  const stranger = (await Key.generate()).publicKey;
  for (const options of [{ claim: 1 }, { roster: `Sample ${stranger}` }, { seed: "other" }, { referee: stranger },
    { until: "2001-01-01" }, { since: new Date(Date.parse(time) + 1000) }, { event: sample("event.jsonl") }]) {
    assert.notEqual(await verdicts(game, options), "valid", Object.keys(options)[0]);
  }
  assert.equal((await rank(game, { roster: `샘플 ${key}`, encoding: "cp949" }))[0].player, "샘플");
  assert.equal((await audit(sample("event.jsonl"), { referee: stranger })).verdict, "untrusted");
  assert.equal((await audit(sample("event.jsonl"), { referee: [stranger, sample("organiser.pub")], quick: true })).seals_checked, false);
});

test("a mistake in a call is refused, in either language", async () => {
  await assert.rejects(verify("", { referees: "RW" }), /no option "referees"/);
  await assert.rejects(verify("", { referee: [] }), /list of referees is empty/);
  await assert.rejects(verify("", { since: "soon", lang: "ko" }), /[가-힣]/);
  await assert.rejects(verify(undefined), TypeError);
  await assert.rejects(Match.begin("chess"), /chess/);
  assert.deepEqual(await verify("no code here"), []);
});
