// The browser's IndexedDB. Unlike localStorage it says when a write is on the disk, and it has room.
type Shelf = "entries" | "checked";

let opening: Promise<IDBDatabase> | undefined;

export function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error());
  });
}

function open(): Promise<IDBDatabase> {
  const request = indexedDB.open("playproof", 1);
  request.onupgradeneeded = () => ["entries", "checked"].forEach((shelf) => request.result.createObjectStore(shelf));
  return resultOf(request).then((database) => {
    // Safari closes it behind a page that has slept.
    database.onclose = () => (opening = undefined);
    return database;
  });
}

/** One transaction. It ends only once its changes are durable, and rejects if the browser refuses it. */
export async function onShelf<Result>(shelf: Shelf, work: (store: IDBObjectStore) => Result | Promise<Result>): Promise<Result> {
  const transaction = (await (opening ??= open())).transaction(shelf, "readwrite", { durability: shelf === "entries" ? "strict" : "relaxed" });
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error());
  });
  return (await Promise.all([(async () => work(transaction.objectStore(shelf)))(), ended]))[0];
}
