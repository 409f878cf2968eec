// What this browser has checked of a season's logs, so that a later visit fetches and checks only what is new.
import { onShelf, resultOf } from "../database.js";
import { embedded } from "../engine.js";
import { isOnDisk } from "../store.js";

/** A log's bytes from `start` to `end`, as tools/api/season_check.hpp remembers them. */
export interface Stretch {
  start: number;
  end: number;
  /** Two tabs may be shown different logs, so each stretch names the one that it was checked after. */
  id: string;
  after: string;
  /** The last bytes before `end`. */
  tail: string;
  memory: Uint8Array;
}

/** Another module might judge otherwise, so it trusts nothing that this one checked. */
function build(): string {
  return `${embedded("module").dataset.digest}/`;
}

function below(prefix: string): IDBKeyRange {
  return IDBKeyRange.bound(prefix, `${prefix}\uffff`);
}

/** Any local file could forge what is stored on the disk, so nothing is remembered there. A full browser only means more work. */
function use<Result>(work: (shelf: IDBObjectStore) => Result | Promise<Result>): Promise<Result | undefined> {
  return isOnDisk ? Promise.resolve(undefined) : onShelf("checked", work).catch(() => undefined);
}

/** Those that follow on from the log's start without a gap. */
export async function recall(log: string): Promise<Stretch[]> {
  const stored = await use((shelf) => {
    shelf.delete(IDBKeyRange.upperBound(build()));
    shelf.delete(IDBKeyRange.lowerBound(`${build()}\uffff`));
    return resultOf(shelf.getAll(below(`${build()}${log}/`)) as IDBRequest<Stretch[]>);
  });
  const chain: Stretch[] = [];
  for (const stretch of stored ?? []) {
    const { id } = chain.at(-1) ?? { id: "" };
    if (stretch.after === id) chain.push(stretch);
  }
  return chain;
}

export async function memorise(log: string, stretches: Stretch[]): Promise<void> {
  await use((shelf) => stretches.forEach((stretch) => shelf.put(stretch, `${build()}${log}/${String(stretch.start).padStart(15, "0")}`)));
}

export async function forget(log: string): Promise<void> {
  await use((shelf) => void shelf.delete(below(`${build()}${log}/`)));
}
