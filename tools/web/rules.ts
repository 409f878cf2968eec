// Games from files of JavaScript: those built into this copy, those that were dropped on it, and a season's.
import { addRules, embedded, forgetRules, utf8 } from "./engine.js";
import { store } from "./store.js";

const MOST_BYTES = 1 << 20;

export function isRulesFile({ name }: { name: string }): boolean {
  return /\.m?js$/i.test(name);
}

/** One that no longer loads is passed over, so that the page still opens. */
export async function loadKnownRules(): Promise<void> {
  const builtIn = embedded("rules").textContent.split(" ").filter(Boolean).map((text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
  const dropped = store.namesIn("rules").map((digest) => utf8(store.get(`rules/${digest}`) ?? ""));
  for (const source of [...dropped, ...builtIn]) await addRules(source).catch(() => undefined);
}

/** It is kept, so that its games open at the next visit too. */
export async function takeRulesFile({ name, blob }: { name: string; blob: Blob }): Promise<void> {
  const source = new Uint8Array(await blob.slice(0, MOST_BYTES + 1).arrayBuffer());
  const digest = await addRules(source).catch((error: Error) => Promise.reject(new Error(`${name}: ${error.message}`)));
  await store.set(`rules/${digest}`, new TextDecoder().decode(source));
}

export function wasDropped(digest?: string): digest is string {
  return store.get(`rules/${digest}`) !== undefined;
}

export async function removeRules(digest: string): Promise<void> {
  await store.set(`rules/${digest}`, undefined);
  forgetRules(digest);
}
