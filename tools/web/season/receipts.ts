// What the referee signed for this browser, and which members play in it.
import { call } from "../engine.js";
import { currentKey, type KeyPair, storedKeys } from "../keys/keyring.js";
import { store } from "../store.js";
import { download } from "../widgets.js";
import type { Site } from "./site.js";

const RECEIPTS_FILE = "receipts.jsonl";
const MOST_KEYS_ASKED = 40;

export interface KeptGame {
  line: string;
  position: number;
  key: string;
  ended: boolean;
  /** A void line ended it, so `line` is its start. */
  voided?: boolean;
}

export interface Member {
  name: string;
  key: string;
}

/** Each has its entry's name, which is its event's ID and its slot. */
export function keptGames(site: Site): (KeptGame & { name: string; slot: number })[] {
  return store.namesIn(site.entry("game")).flatMap((name) => {
    const game = store.json<KeptGame>(site.entry("game", name));
    return game ? [{ ...game, name, slot: Number(name.split("-")[1]) }] : [];
  });
}

export function keep(site: Site, kind: "game" | "disputed" | "manifest", name: string, kept: { line: string } | KeptGame): Promise<boolean> {
  return store.set(site.entry(kind, name), JSON.stringify(kept));
}

export async function keepGame(site: Site, name: string, game: KeptGame): Promise<boolean> {
  const earlier = store.json<KeptGame>(site.entry("game", name));
  const nonceOf = ({ line }: KeptGame) => /"nonce":"(\w+)"/.exec(line)?.[1];
  // A restored or false referee may give a slot again, and the earlier receipt is the only proof of that.
  if (earlier && nonceOf(earlier) !== nonceOf(game)) await keep(site, "disputed", `${name}-${nonceOf(earlier)}`, { line: earlier.line });
  else if (earlier?.ended) return true; // Another tab has kept the end.
  return keep(site, "game", name, game);
}

export function keepManifest(site: Site, { name, line }: { name: string; line: string }): void {
  if (!store.get(site.entry("manifest", name))) void keep(site, "manifest", name, { line });
}

/** Of every season, each named by its line in the file of receipts. */
export function receipts(): { season: string; name: string; text: string }[] {
  return store.namesIn("season").sort().filter((path) => /^[^/]+\/(game|disputed|manifest)\//.test(path)).map((path, index) => (
    { season: path.split("/")[0], name: `${RECEIPTS_FILE}:${index + 1}`, text: store.json<KeptGame>(`season/${path}`)?.line ?? "" }));
}

/** JSON lines, for `audit --season --receipt`. */
export function saveReceipts(): void {
  download(RECEIPTS_FILE, receipts().map(({ text }) => `${text}\n`).join(""));
}

/** The links that were opened here in any season, by their secrets or their IDs, each with the key that it was claimed with. */
export function claims(): [link: string, key: string][] {
  return store.namesIn("season").flatMap((path) => (path.split("/")[1] === "claim" ? [[path.split("/")[2], store.get(`season/${path}`) ?? ""]] : []));
}

export function chosenMember(site: Site): Member | undefined {
  return store.json<Member>(site.entry("member"));
}

export function chooseMember(site: Site, member: Member): Promise<boolean> {
  return store.set(site.entry("member"), JSON.stringify(member));
}

/** The keys here that may be a member's, the likeliest first. A next season may have the same members. */
export function candidateKeys(site: Site): string[] {
  const earlier = store.namesIn("season").filter((path) => path.endsWith("/member")).map((path) => store.json<Member>(`season/${path}`)?.key);
  const held = new Set([...storedKeys(), currentKey()]);
  const keys = new Set([chosenMember(site)?.key, currentKey(), ...earlier, ...claims().map(([, key]) => key)]);
  return [...keys].filter((key): key is string => key !== undefined && held.has(key)).slice(0, MOST_KEYS_ASKED);
}

/** Without a secret, that of a new link. */
export function linkKey(secret?: string): KeyPair & { link: string; invitation: string } {
  return call({ ask: "link-key", invitation: secret });
}

/** The link that gives that key, if it was opened here. */
export function linkOf(site: Site, key: string): string | undefined {
  const claim = claims().find(([secret, claimed]) => claimed === key && secret.length === 32 && linkKey(secret).public === key);
  return claim && `${site.address}#referee=${encodeURIComponent(site.referee)}&invite=${claim[0]}`;
}
