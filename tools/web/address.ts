// The address's fragment, and what each entry of the history remembers besides.
import { changed } from "./changes.js";
import { filesIn, revived, storable } from "./storable.js";

interface Entry {
  id: string;
  /** It survives a reload and Back, and no link carries it. */
  memory?: object;
  scroll?: number;
  focus?: number;
}

const FOCUSABLE = "main :is(a, button, summary, input, select, textarea)";
const left = new Map<string, Pick<Entry, "scroll" | "focus">>();
/** With their files, however large, until a reload. */
const memories = new Map<string, object>();
const LOST = { isLost: true };
let entry: Entry;
let lastFocus = -1;

export function parameters(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

/** The screen's name, or a code; and what follows its "=". */
export function subject(): [name: string, value: string] {
  const parts = [...parameters()].filter(([name]) => !["move", "lang", "review"].includes(name));
  return parts.find(([name]) => name === "invite") ?? parts[0] ?? ["", ""];
}

export function pageAddress(): string {
  return location.href.split("#")[0];
}

/** It changes with the screen, and not when a screen only renames itself. */
export function visitId(): string {
  return entry.id;
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join();
}

function save(fragment?: string): void {
  try {
    history.replaceState(entry, "", fragment);
  } catch {
    // Too large, or too often.
    if (fragment) history.replaceState({ id: entry.id, memory: entry.memory && LOST }, "", fragment);
  }
}

function leave(): void {
  left.set(entry.id, { scroll: scrollY, focus: lastFocus });
  lastFocus = -1;
}

function arrive(): void {
  const state = history.state as Entry | null;
  if (entry && state?.id === entry.id) return changed();
  if (entry) leave();
  entry = state?.id ? state : { id: newId() };
  save();
  changed();
}

export function go(fragment: string, memory?: object, { replaces = false } = {}): void {
  leave();
  entry = { id: newId() };
  if (!replaces) history.pushState(null, "", `#${fragment}`);
  if (memory) remember(memory);
  save(`#${fragment}`);
  changed();
}

/** Gives the screen another address, and leaves it where it is. */
export function rename(fragment: string): void {
  save(`#${fragment}`);
  changed();
}

/** `isLost` if there was more than the history could keep. */
export function remembered<Memory>(): Partial<Memory & typeof LOST> {
  if (!memories.has(entry.id)) memories.set(entry.id, revived(entry.memory ?? {}));
  return memories.get(entry.id) ?? {};
}

export function remember(memory: object): void {
  const { id } = entry;
  const keep = (stored: object) => {
    if (entry.id !== id || memories.get(id) !== memory) return;
    entry.memory = stored;
    save();
  };
  memories.set(id, memory);
  const hasFiles = filesIn(memory).length > 0;
  keep(hasFiles ? LOST : memory);
  if (hasFiles) storable(memory).then(keep, () => undefined);
}

/** A screen may fill in later, so this waits until the place exists, or the person has moved on. */
export function restorePlace(): () => void {
  const { scroll = 0, focus = -1 } = left.get(entry.id) ?? entry;
  const stopper = new AbortController();
  const observer = new MutationObserver(() => restore());
  const stop = () => {
    observer.disconnect();
    stopper.abort();
  };
  const restore = () => {
    const control = document.querySelectorAll<HTMLElement>(FOCUSABLE)[focus] as HTMLElement | undefined;
    scrollTo(0, scroll);
    if (scrollY < scroll - 1 || (focus >= 0 && !control)) return;
    (control ?? (left.size > 0 ? document.querySelector("main") : null))?.focus({ preventScroll: true });
    stop();
  };
  observer.observe(document.body, { childList: true, subtree: true });
  for (const kind of ["pointerdown", "keydown", "wheel"]) addEventListener(kind, stop, { signal: stopper.signal });
  restore();
  return stop;
}

export function followAddress(): void {
  history.scrollRestoration = "manual";
  addEventListener("popstate", arrive);
  addEventListener("hashchange", arrive);
  // Safari gives a link no focus, so a click counts too.
  for (const kind of ["focusin", "click"]) {
    addEventListener(kind, ({ target }) => {
      const control = target instanceof Element ? target.closest(FOCUSABLE) : null;
      if (control) lastFocus = [...document.querySelectorAll(FOCUSABLE)].indexOf(control);
    }, { capture: true });
  }
  addEventListener("pagehide", () => {
    entry.scroll = scrollY;
    save();
  });
  arrive();
}
