import type { Item, Report, Row } from "./results.js";
import type { Rules } from "./rules.js";
import { inContext } from "./shared.js";

/** Text, or a file's bytes, which may be gzipped. A Node.js stream is an AsyncIterable. */
export type Input = string | Uint8Array | ArrayBuffer | Blob | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array | string>;

/** A misspelt option is refused, since it would otherwise require nothing. */
interface Options {
  /** What the results call the input. */
  name?: string;
  /** Requires the signature of this public key, or of one of these. */
  referee?: string | string[];
  /** Requires this event: its ID, or the text of its log. */
  event?: string;
  /** The games that are not built in, from loadRules(). */
  rules?: Rules[];
  /** "en" or "ko", for errors and notes. Results are always in English. */
  lang?: string;
  /** Gets what the program would print as a warning. */
  onNote?: (note: string) => void;
}

export interface VerifyOptions extends Options {
  /** The text of a roster. */
  roster?: string;
  claim?: string | number | bigint;
  seed?: string;
  certified?: boolean;
  since?: string | Date;
  until?: string | Date;
  /** Of bytes that are not UTF-8, such as "cp949". */
  encoding?: string;
}

export interface AuditOptions extends Options {
  quick?: boolean;
  /** Games that the log must hold, as codes or replay files. */
  receipts?: string[];
}

/** Every code, replay file and game of a log in the input, with its verdict. */
export async function verify(input: Input, options?: VerifyOptions): Promise<Item[]> {
  return (await check<{ items: Item[] }>("verify", input, options)).items;
}

/** A leaderboard of the valid, certified games in the input. */
export async function rank(input: Input, options?: VerifyOptions): Promise<Row[]> {
  return (await check<{ rows: Row[] }>("rank", input, options)).rows;
}

/** Checks an event's log. A stream may be of any length. */
export async function audit(input: Input, options?: AuditOptions): Promise<Report> {
  return (await check<{ report: Report }>("audit", input, options)).report;
}

function check<Answer>(ask: string, input: Input, { lang, rules, onNote, ...options }: VerifyOptions & AuditOptions = {}): Promise<Answer> {
  return inContext({ lang, rules }, async (context) => {
    const { claim, since, until } = options;
    // An unset setting must not pass for no requirement.
    const unset = Object.entries(options).find(([, value]) => (value as unknown) === null);
    if (unset) throw new TypeError(`the option ${unset[0]} is null; give it a value, or leave it out`);
    let request: object = { ...options, more: undefined, claim: claim?.toString(), since: timeText(since), until: timeText(until), ask };
    // A BOM says that text is UTF-8, whatever `encoding` says.
    const whole = typeof input === "string" ? utf8(options.encoding && input[0] !== "\ufeff" ? `\ufeff${input}` : input)
      : ArrayBuffer.isView(input) ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength)
      : input instanceof ArrayBuffer ? new Uint8Array(input) : undefined;
    for await (const piece of whole ? [] : piecesOf(input)) {
      const { wants_more } = context.call<{ wants_more: boolean }>({ ...request, more: true }, piece);
      request = { ask };
      if (!wants_more) break;
    }
    const answer = context.call<Answer & { notes?: string[] }>(request, whole);
    for (const note of answer.notes ?? []) onNote?.(note);
    return answer;
  });
}

function timeText(time?: string | Date): string | undefined {
  return time instanceof Date ? time.toISOString().replace(/\.\d+/, "") : time;
}

function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

async function* piecesOf(input: unknown): AsyncGenerator<Uint8Array> {
  const stream = (input instanceof Blob ? input.stream() : input) as Partial<ReadableStream<Uint8Array> & AsyncIterable<Uint8Array | string>> | null;
  if (stream?.[Symbol.asyncIterator]) {
    for await (const piece of stream as AsyncIterable<Uint8Array | string>) yield typeof piece === "string" ? utf8(piece) : piece;
  } else if (stream?.getReader) {
    // Safari cannot iterate over a stream.
    const reader = stream.getReader();
    for (let piece; !(piece = await reader.read()).done;) yield piece.value;
  } else {
    throw new TypeError("the input must be text, bytes or a stream");
  }
}
