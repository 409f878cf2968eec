// All that is shown follows from the address, the store and the language. Whatever changes one says so here, and the whole
// page is drawn again, so no screen can go stale.
const listeners = new Set<() => void>();

export function changed(): void {
  for (const listener of listeners) listener();
}

export function onChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
