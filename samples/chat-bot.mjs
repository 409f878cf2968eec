// A chat bot that answers each posted code, and keeps a leaderboard. docs/embedding.md explains it.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { rank, verify } from "playproof";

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
/** @type {{owners: Record<string, string>, posts: string[]}} The account of each key, and the posts that counted. */
const kept = existsSync(FILE) ? JSON.parse(readFileSync(FILE, "utf8")) : { owners: {}, posts: [] };

/** A game's name is signed, so only a key's holder can put an account's tag in it. @param {string} account */
const tagOf = (account) => `#${createHash("sha256").update(account).digest("hex").slice(0, 12)}`;

/**
 * @param {string} account
 * @param {import("playproof").Item} item
 * @returns {[counts: boolean, reply: string]}
 */
function judge(account, { verdict, reason, key_bytes: key, claimed_name: name, score }) {
  if (verdict !== "valid" || !key) return [false, `${verdict} (${reason})`];
  if (name?.endsWith(tagOf(account))) kept.owners[key] ??= account;
  if (kept.owners[key] === account) return [true, `valid, ${score} points`];
  return [false, kept.owners[key] ? "valid, but it is another account's game"
    : `valid. To show that the key is yours, win once under a name that ends in ${tagOf(account)}`];
}

async function leaderboard() {
  const rows = (await rank(kept.posts.join("\n"))).filter((row) => kept.owners[row.key_bytes]);
  return rows.map((row) => `${row.rules}, board ${row.board}: ${kept.owners[row.key_bytes]} ${row.score}`);
}

await listen(async (account, text) => {
  if (text === "!top") return leaderboard();
  const judged = (await verify(text, { certified: true })).map((item) => judge(account, item));
  if (judged.some(([counts]) => counts)) {
    kept.posts.push(text);
    writeFileSync(`${FILE}.new`, JSON.stringify(kept));
    renameSync(`${FILE}.new`, FILE);
  }
  return judged.map(([, reply]) => reply);
});
