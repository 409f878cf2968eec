// A chat bot that answers each posted code, and keeps a leaderboard. docs/embedding.md explains it.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { verify } from "playproof";

/**
 * The chat service: put yours here. This stand-in reads lines of "ACCOUNT TEXT".
 * @param {(account: string, text: string) => Promise<string[]>} answer `account` must be an ID that nobody else can take
 */
async function listen(answer) {
  for await (const line of createInterface({ input: process.stdin })) {
    const [account = "", ...words] = line.split(" ");
    for (const reply of await answer(account, words.join(" "))) console.log(`to ${account}: ${reply}`);
  }
}

const FILE = "leaderboard.json";
/** @type {{owners: Record<string, string>, best: Record<string, [string, string][]>}} Each key's account, and each game's table. */
const kept = existsSync(FILE) ? JSON.parse(readFileSync(FILE, "utf8")) : { owners: {}, best: {} };

/** A game's name is signed, so only a key's holder can put an account's tag in it. @param {string} account */
const tagOf = (account) => `#${createHash("sha256").update(account).digest("hex").slice(0, 12)}`;

/**
 * @param {string} account
 * @param {import("playproof").Item} item
 */
function judge(account, { verdict, reason, key_bytes: key, claimed_name: name, rules, deal, won, score }) {
  if (verdict !== "valid" || !key || !rules || !score) return `${verdict} (${reason})`;
  // On a shared deal, anyone could copy the best player's moves.
  if (!won || deal !== "keyed") return "valid, but only a win on a deal of your own counts";
  if (name?.endsWith(tagOf(account))) kept.owners[key] ??= account;
  if (!kept.owners[key]) return `valid. To show that the key is yours, win once under a name that ends in ${tagOf(account)}`;
  if (kept.owners[key] !== account) return "valid, but it is another account's game";
  const table = new Map(kept.best[rules]);
  if (BigInt(score) >= BigInt(table.get(account) ?? score)) table.set(account, score);
  kept.best[rules] = [...table].sort(([, one], [, other]) => Number(BigInt(other) - BigInt(one)));
  writeFileSync(`${FILE}.new`, JSON.stringify(kept));
  renameSync(`${FILE}.new`, FILE);
  return `valid, ${score} points`;
}

await listen(async (account, text) => {
  if (text === "!top") return Object.entries(kept.best).flatMap(([rules, table]) => table.map((row) => `${rules}: ${row.join(" ")}`));
  // With a word before it, any message is read as a post, and never as some other kind of file.
  return (await verify(`Post: ${text}`, { certified: true })).map((item) => judge(account, item));
});
