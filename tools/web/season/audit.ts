// Audits a season in a worker, as `audit --season` does with the referee's key, and keeps up as its logs grow.
import { newId } from "../address.js";
import { msg, type Part } from "../drawing.js";
import { Helper } from "../jobs.js";
import { store } from "../store.js";
import { forget, memorise, recall, type Stretch } from "./memory.js";
import { keepManifest, type Member, receipts } from "./receipts.js";
import type { Calendar, ListedEvent, Site, Tables } from "./site.js";

export interface OwnGame {
  name: string;
  position: number;
  slot: number;
  won: boolean;
  ending?: string;
  score?: string;
}

export interface Audited {
  part: Part;
  /** Where the logs disagree with the receipts. */
  warnings: string[];
  tables?: Tables;
  eventNotes?: string;
  ended?: boolean;
  /** Whether the member's key has been replaced. */
  retired?: boolean;
  own: OwnGame[];
  manifests: { name: string; line: string }[];
}

interface Answer {
  sound: boolean;
  keeps: boolean;
  closing?: string;
  memory?: string;
}

interface Log extends Answer {
  bytes: number;
  tail: string;
  lastId: string;
  /** What cannot be remembered yet. */
  unsaved: Stretch[];
}

const TAIL_BYTES = 160;
const STRETCH_BYTES = 1 << 20;
const LONGEST_LINE = 8 << 20;
const NEWLINE = 10;

function asText(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes);
}

function fromBase64(text: string): Uint8Array {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/** The same bytes, cut only where lines end. A last line without its end has not arrived yet. */
async function* wholeLines(pieces: AsyncIterable<Uint8Array<ArrayBuffer>>): AsyncGenerator<Uint8Array> {
  let held: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const take = async () => {
    const all = new Uint8Array(await new Response(new Blob(held)).arrayBuffer());
    const end = all.length > LONGEST_LINE ? all.length : all.lastIndexOf(NEWLINE) + 1;
    [held, size] = [[all.subarray(end)], 0];
    return all.subarray(0, end);
  };
  for await (const piece of pieces) {
    held.push(piece);
    if ((size += piece.length) >= STRETCH_BYTES) yield await take();
  }
  yield await take();
}

export class SeasonAudit {
  private readonly helper: Helper;
  private readonly started: Promise<unknown>;
  private readonly logs = new Map<string, Log>();

  /** Make it before the calendar is fetched, so that no receipt is newer than the logs. */
  constructor(private readonly site: Site, signal: AbortSignal) {
    this.helper = new Helper(signal);
    this.started = this.helper.call({ ask: "season", ...site.pin, receipts: receipts().filter(({ season }) => season === site.pin?.season) });
    this.started.catch(() => undefined);
  }

  async catchUp({ events }: Calendar, report: (progress: number) => void): Promise<void> {
    await this.started;
    const total = events.reduce((sum, { bytes = 0 }) => sum + bytes, 0);
    let done = 0;
    for (const event of events) {
      if (event.log) await this.follow(event, event.log, (bytes) => report((done + bytes) / total));
      done += event.bytes ?? 0;
    }
  }

  stop(): void {
    this.helper.stop();
  }

  async result(event: number, member?: Member): Promise<Audited> {
    const audited = await this.helper.call<Audited>({ ask: "season-result", event, ...member });
    for (const manifest of audited.manifests) keepManifest(this.site, manifest);
    for (const [file, { closing }] of this.logs) {
      const entry = this.site.entry("closing", file);
      if (closing && !store.get(entry)) void store.set(entry, closing);
      if (closing && store.get(entry) !== closing) audited.warnings.push(msg("{file} is not the closed log that this browser checked before, so the referee has closed that event twice. Tell the other members.", { file }));
    }
    return audited;
  }

  private async follow(event: ListedEvent, path: string, report: (bytes: number) => void): Promise<void> {
    const name = path.slice(path.lastIndexOf("/") + 1);
    const stored = `${this.site.pin?.referee}/${this.site.pin?.season}/${name}`;
    const isKnown = this.logs.has(name);
    let log = this.logs.get(name) ?? (await this.begin(name, await recall(stored)));
    if (log.bytes > 0 && log.bytes === event.bytes && (log.sound ? log.closing === event.closing : isKnown)) return;
    // What was checked before may no longer be the server's log, and no finding may come from joining two.
    if (log.bytes > 0 && log.sound && (await this.fetchRest(path, name, stored, log, report)) && log.sound) return;
    await forget(stored);
    log = await this.begin(name, []);
    await this.fetchRest(path, name, stored, log, report);
  }

  private async begin(name: string, stretches: Stretch[]): Promise<Log> {
    const log: Log = { ...(await this.helper.call<Answer>({ ask: "season-begin", log: name })), bytes: 0, tail: "", lastId: "", unsaved: [] };
    for (const { memory, end, tail, id } of stretches) Object.assign(log, await this.helper.call<Answer>({ ask: "season-recall", log: name }, memory), { bytes: end, tail, lastId: id });
    this.logs.set(name, log);
    return log;
  }

  /** False if the server's log does not go on from the checked one. */
  private async fetchRest(path: string, name: string, stored: string, log: Log, report: (bytes: number) => void): Promise<boolean> {
    let overlap = log.tail;
    for await (let lines of wholeLines(this.site.pieces(log.bytes > 0 ? `${path}?from=${log.bytes - overlap.length}` : path))) {
      if (asText(lines.subarray(0, overlap.length)) !== overlap) return false;
      [lines, overlap] = [lines.subarray(overlap.length), ""];
      if (lines.length === 0) continue;
      const { memory = "", ...answer } = await this.helper.call<Answer>({ ask: "season-feed", log: name }, lines);
      const stretch = { start: log.bytes, end: log.bytes + lines.length, id: newId(), after: log.lastId, tail: asText(lines.subarray(-TAIL_BYTES)), memory: fromBase64(memory) };
      Object.assign(log, answer, { bytes: stretch.end, tail: stretch.tail, lastId: stretch.id, unsaved: answer.sound ? [...log.unsaved, stretch] : [] });
      if (log.keeps) await memorise(stored, log.unsaved.splice(0));
      report(log.bytes);
    }
    return true;
  }
}
