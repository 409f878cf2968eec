// Keys, games and receipts. Each has an entry of its own, so no tab overwrites another's. What the browser refuses to keep lasts
// until the page is closed. docs/architecture.md lists the entries.
import { changed } from "./changes.js";
import { onShelf, resultOf } from "./database.js";

/** Every local file can read what one of them has stored. */
export const isOnDisk = location.protocol === "file:";

const OLD_PREFIX = "playproof/1/";
const entries = new Map<string, string>();
const unsaved = new Set<string>();
const otherTabs = new BroadcastChannel("playproof");

/** What release 1.1.0 left in localStorage. */
export function oldEntries(): [string, string][] {
  try {
    return Object.keys(localStorage).flatMap((name) => (name.startsWith(OLD_PREFIX) ? [[name.slice(OLD_PREFIX.length), localStorage.getItem(name) ?? ""]] : []));
  } catch {
    return [];
  }
}

export function removeOldEntry(name: string): void {
  localStorage.removeItem(OLD_PREFIX + name);
}

export async function openStore(): Promise<void> {
  // On the disk a key moves only once it is locked.
  const old = oldEntries().filter(([name]) => !(isOnDisk && name.startsWith("key/")));
  for (const [name, value] of old) entries.set(name, value);
  try {
    await onShelf("entries", async (shelf) => {
      const [names, values] = await Promise.all([resultOf(shelf.getAllKeys()), resultOf(shelf.getAll() as IDBRequest<string[]>)]);
      names.forEach((name, index) => entries.set(name as string, values[index]));
      const known = new Set(names);
      // A tab of 1.1.0 may have played on since the last move over, and a game's entry only grows.
      const isNewer = (name: string, value: string) => /(^|\/)game\//.test(name) && value.length > (entries.get(name)?.length ?? 0);
      for (const [name, value] of old.filter((entry) => !known.has(entry[0]) || isNewer(...entry))) {
        entries.set(name, value);
        shelf.put(value, name);
      }
    });
    for (const [name] of old) removeOldEntry(name);
  } catch {
    unsaved.add("");
  }
  otherTabs.onmessage = ({ data }: MessageEvent<string>) => void onShelf("entries", (shelf) => reread(shelf, data)).then(changed);
}

function put(name: string, value: string | undefined): void {
  if (value === undefined) entries.delete(name);
  else entries.set(name, value);
}

async function reread(shelf: IDBObjectStore, name: string): Promise<void> {
  if (!unsaved.has(name)) put(name, await resultOf(shelf.get(name) as IDBRequest<string | undefined>));
}

/** Says whether the browser has kept it. Nothing removes the entry. */
async function write(name: string, value: string | undefined, mayWrite?: (shelf: IDBObjectStore) => Promise<boolean>): Promise<boolean> {
  let isAllowed = true;
  try {
    await onShelf("entries", async (shelf) => {
      isAllowed = !mayWrite || (await mayWrite(shelf));
      if (isAllowed) await resultOf<unknown>((value === undefined ? shelf.delete(name) : shelf.put(value, name)) as IDBRequest<unknown>);
    });
    unsaved.delete(name);
    otherTabs.postMessage(name);
  } catch {
    unsaved.add(name);
  }
  if (isAllowed) put(name, value);
  changed();
  return isAllowed && !unsaved.has(name);
}

export const store = {
  get: (name: string): string | undefined => entries.get(name),

  /** Nothing for an entry that is missing or damaged. */
  json<Value>(name: string): Value | undefined {
    try {
      return (JSON.parse(entries.get(name) ?? "null") as Value | null) ?? undefined;
    } catch {
      return undefined;
    }
  },

  namesIn: (folder: string): string[] => [...entries.keys()].filter((name) => name.startsWith(`${folder}/`)).map((name) => name.slice(folder.length + 1)),

  /** It can be read at once. The answer is whether it will outlast a crash. */
  set(name: string, value: string | undefined): Promise<boolean> {
    put(name, value);
    return write(name, value);
  },

  /** Changes nothing if another tab has changed or removed the entry since it was `known`, and takes that up. */
  async replace(name: string, value: string, known: string | undefined): Promise<void> {
    await write(name, value, async (shelf) => {
      await reread(shelf, name);
      return entries.get(name) === known;
    });
  },

  /** For what the person chose not to store. */
  noteUnsaved(name: string, isUnsaved: boolean): void {
    if (isUnsaved) unsaved.add(name);
    else unsaved.delete(name);
    changed();
  },

  isSaving: (): boolean => unsaved.size === 0,
};
