// Fetches the files that a request asks for, one at a time, and feeds them to it in pieces.

/** A Context, or one in a worker. */
export interface Caller {
  call<Answer>(request: object, bytes?: Uint8Array): Answer | Promise<Answer>;
}

export type Output = { to: "out" | "err"; text: string } | { to: "file"; path: string; text: string };

export interface Files {
  /** What it throws is reported as a file that could not be read. */
  pieces(path: string): AsyncIterable<Uint8Array>;
  output?(output: Output): Promise<void>;
}

interface State<Result> {
  read?: string;
  wantsMore?: boolean;
  done?: Result;
  output: Output[] | null;
}

export async function read<Result>(context: Caller, request: object, files: Files): Promise<Result> {
  const step = async (next: object, bytes?: Uint8Array) => {
    const state = await context.call<State<Result>>(next, bytes);
    for (const output of state.output ?? []) await files.output?.(output);
    return state;
  };
  const feed = async (path: string) => {
    const pieces = files.pieces(path)[Symbol.asyncIterator]();
    try {
      for (;;) {
        let piece;
        try {
          piece = await pieces.next();
        } catch (error) {
          return await step({ ask: "close", problem: { action: "open", path, code: codeOf(error) } });
        }
        if (piece.done) break;
        const state = await step({ ask: "feed" }, piece.value);
        if (state.done !== undefined) return state;
        if (!state.wantsMore) break;
      }
      return await step({ ask: "close" });
    } finally {
      await pieces.return?.();
    }
  };
  for (let state = await step(request); ; state = await feed(state.read ?? "")) {
    if (state.done !== undefined) return state.done;
  }
}

/** The name of a system's error, such as ENOENT. */
export function codeOf(error: unknown): string {
  return String((error as { code?: unknown }).code);
}
