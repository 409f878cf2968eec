// What a command's arguments are on the disk. The module has no files, so it is told beforehand.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";

interface Entry {
  kind: "file" | "folder" | "other";
  /** The same for all the paths of one file. */
  identity: string;
  files?: string[];
}

function entryAt(path: string): Entry | undefined {
  try {
    const found = statSync(path, { bigint: true });
    return { kind: found.isFile() ? "file" : found.isDirectory() ? "folder" : "other", identity: `${found.dev}:${found.ino}` };
  } catch {
    return undefined; // It may be a code.
  }
}

/** A host's store holds the secrets of games that are still open. */
function isPrivate(folder: string): boolean {
  const has = (name: string) => existsSync(join(folder, name));
  return has("store.sqlite") || (basename(folder) === "private" && has("../logs") && has("members.jsonl"));
}

function filesBelow(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    // Not join(), so that a result names the file as the user began it.
    const path = `${folder.replace(/\/$/, "")}/${entry.name}`;
    if (entry.name.startsWith(".")) return [];
    if (entry.isDirectory()) return isPrivate(path) ? [] : filesBelow(path);
    return entryAt(path)?.kind === "file" ? [path] : [];
  });
}

/** Throws the error of a folder that cannot be listed. */
export function lookUp(paths: string[]): Record<string, Entry> {
  const entries = new Map<string, Entry>();
  const add = (path: string) => {
    const entry = entryAt(path);
    if (entry) entries.set(path, entry);
    if (entry?.kind === "folder") (entry.files = filesBelow(path)).forEach(add);
  };
  for (const path of paths) {
    add(path);
    if (/:\d+$/.test(path)) add(path.replace(/:\d+$/, ""));
  }
  return Object.fromEntries(entries);
}
