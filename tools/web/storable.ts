// The browser's history takes a file, and then loses the whole entry. So a file goes in as its bytes.
const MOST_BYTES = 2 << 20;

function mapped(value: unknown, change: (part: object) => unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Blob || value instanceof ArrayBuffer) return change(value);
  if (Array.isArray(value)) return value.map((item) => mapped(item, change));
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, mapped(field, change)]));
}

export function filesIn(memory: object): Blob[] {
  const files: Blob[] = [];
  mapped(memory, (file) => files.push(file as Blob));
  return files;
}

/** Rejects if its files are too large, or cannot be read. */
export async function storable(memory: object): Promise<object> {
  const files = filesIn(memory);
  if (files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) throw new RangeError();
  const bytes = await Promise.all(files.map((file) => file.arrayBuffer()));
  return mapped(memory, () => bytes.shift()) as object;
}

export function revived(stored: object): object {
  return mapped(stored, (bytes) => new Blob([bytes as ArrayBuffer])) as object;
}
