// The module on the page's own thread, for what takes no time, and the language that it speaks.
import { type Context, host, Instance, unpack } from "../npm/src/module.js";
import { Runner } from "../npm/src/runner.js";
import { changed } from "./changes.js";
import { translateWith } from "./drawing.js";

interface Language {
  wish: string;
  lang: string;
  languages: [code: string, name: string][];
}

export function embedded(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

export let moduleBytes: ArrayBuffer;
export let language: Language = { wish: "en", lang: "en", languages: [] };
/** Set once there are rules to run. */
export let quickjsBytes: ArrayBuffer | undefined;
/** The files of rules that every context has, by their digests. */
export const loadedRules = new Map<string, Uint8Array>();
let runnerStarted: Promise<void> | undefined;
let compiled: WebAssembly.Module;
let context: Context;
let spare: Instance | undefined;
const translations = new Map<string, string>();

export async function startEngine(): Promise<void> {
  moduleBytes = await unpack(embedded("module").textContent);
  compiled = await WebAssembly.compile(moduleBytes);
  context = (await Instance.of(compiled, crypto)).open();
  prepareSpare();
  translateWith((one, many, count) => {
    if (language.lang === "en") return undefined;
    const key = `${count} ${one}`;
    if (!translations.has(key)) translations.set(key, call<{ text: string }>({ ask: "translate", one, many, count }).text);
    return translations.get(key);
  });
}

/** Making one cannot be done at once, and a trap may come in the middle of drawing. */
function prepareSpare(): void {
  spare = undefined;
  void Instance.of(compiled, crypto).then((made) => (spare = made));
}

/** For work that keeps state in the module. After a trap it only throws, so begin that work again. */
export function openContext(): Context {
  const instance = context.instance.isBroken && spare ? spare : context.instance;
  if (instance === spare) prepareSpare();
  const opened = instance.open();
  opened.call({ ask: "language", wishes: [language.wish] });
  for (const source of loadedRules.values()) opened.call({ ask: "rules" }, source);
  return opened;
}

/** Gives their digest. */
export async function addRules(source: Uint8Array): Promise<string> {
  await (runnerStarted ??= unpack(embedded("quickjs").textContent).then(async (bytes) => {
    host.runner = await Runner.start(await WebAssembly.compile(bytes));
    quickjsBytes = bytes;
  }));
  const { digest } = call<{ digest: string }>({ ask: "rules" }, source);
  loadedRules.set(digest, source);
  changed();
  return digest;
}

export function forgetRules(digest: string): void {
  loadedRules.delete(digest);
  context.close();
  context = openContext();
  changed();
}

/** It changes when what the module would say does. */
export function edition(): string {
  return [language.wish, ...loadedRules.keys()].join();
}

export function call<Answer>(request: object, bytes?: Uint8Array): Answer {
  if (context.instance.isBroken) context = openContext();
  return context.call(request, bytes);
}

/** Takes the first of them that it has. */
export function speak(wishes: string[]): void {
  language = call({ ask: "language", wishes });
  translations.clear();
  document.documentElement.lang = language.lang;
  changed();
}

export function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}
