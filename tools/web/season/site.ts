// The season that this copy of the page belongs to: its address, and what its server says. Nobody signs any of that.
import { pageAddress } from "../address.js";
import { changed } from "../changes.js";
import { msg } from "../drawing.js";
import { addRules, loadedRules, utf8 } from "../engine.js";
import { isOnDisk, store } from "../store.js";
import { now } from "../time.js";

export interface ListedEvent {
  position: number;
  name: string;
  rules: string;
  /** 0 for no limit. */
  attempts: number;
  opens: number;
  closes: number;
  state: "closed" | "open" | "held" | "coming";
  log?: string;
  /** Of a game that is not built in. */
  rules_digest?: string;
  rules_file?: string;
  bytes?: number;
  closing?: string;
}

export interface Calendar {
  name: string;
  season: string;
  referee: string;
  time: number;
  ended: boolean;
  /** Anyone may join. */
  open?: boolean;
  board?: boolean;
  events: ListedEvent[];
}

interface Row {
  rank: number | null;
  name: string;
  key_ends: string;
  removed?: boolean;
  disqualified?: boolean;
}

export interface SeasonRow extends Row {
  points: number;
  by_event: number[];
  key_replaced?: boolean;
  /** On a board, in place of the points: the best score, with its event and its slot. */
  best?: string;
  event?: number;
  game?: number;
}

export interface EventRow extends Row {
  attempts: number;
  wins: number;
  abandoned: number;
  voided: number;
  best?: string;
  tiebreak?: string;
  /** The slot of the best game. */
  game?: number;
}

export interface Tables {
  season: SeasonRow[];
  event?: { position: number; scoring: string; rows: EventRow[] };
}

export interface Holder {
  key: string;
  name?: string;
  removed?: boolean;
  retired?: boolean;
  /** The slot of their open game. */
  playing?: number;
}

export interface Pin {
  referee: string;
  season: string;
}

const PATIENCE_MS = 15000;

export class Site {
  readonly address: string;
  readonly isServed: boolean;
  /** These two are known once a calendar has come. */
  isOpen = false;
  isBoard = false;
  private readonly fetchedRules = new Map<string, Promise<unknown>>();
  private secondsAhead = 0;

  /** `referee` is the key that this copy of the page was written with. */
  constructor(address: string, readonly referee: string) {
    this.address = new URL(address, location.href).href;
    this.isServed = address === "./";
  }

  get pin(): Pin | undefined {
    return store.json<Pin>(`pin/${this.address}`);
  }

  trust({ season }: Calendar): Promise<boolean> {
    return store.set(`pin/${this.address}`, JSON.stringify({ referee: this.referee, season } satisfies Pin));
  }

  /** The name of an entry in the store. */
  entry(kind: "game" | "disputed" | "manifest" | "closing" | "member" | "claim", name?: string): string {
    return ["season", this.pin?.season, kind, name].filter(Boolean).join("/");
  }

  /** By the server's clock, since a phone's may be wrong. */
  now(): number {
    return now() + this.secondsAhead;
  }

  unreachable(): Error {
    return new Error(msg("the season at {address} did not answer; check your connection, and try again", { address: this.address }));
  }

  /** Only silence counts against it, so a long file on a slow line takes the time that it needs. */
  async *pieces(path: string, body?: string, refusal?: (status: number) => string | undefined): AsyncGenerator<Uint8Array<ArrayBuffer>> {
    const stopper = new AbortController();
    const patiently = async <Result>(work: Promise<Result>) => {
      const timer = setTimeout(() => stopper.abort(), PATIENCE_MS);
      return work.catch(() => Promise.reject(this.unreachable())).finally(() => clearTimeout(timer));
    };
    const response = await patiently(fetch(new URL(path, this.address), { method: body ? "POST" : "GET", body, cache: "no-cache", credentials: "omit", signal: stopper.signal }));
    const reader = response.body?.getReader();
    try {
      if (!response.ok || !reader) throw new Error(refusal?.(response.status) ?? this.unreachable().message);
      for (let piece; !(piece = await patiently(reader.read())).done;) yield piece.value;
    } finally {
      void reader?.cancel().catch(() => undefined);
    }
  }

  async text(...request: Parameters<Site["pieces"]>): Promise<string> {
    const decoder = new TextDecoder();
    let text = "";
    for await (const piece of this.pieces(...request)) text += decoder.decode(piece, { stream: true });
    return text;
  }

  async json<Answer>(path: string, body?: string): Promise<Answer> {
    const text = await this.text(path, body);
    try {
      return JSON.parse(text) as Answer;
    } catch {
      throw this.unreachable();
    }
  }

  /** The first answer pins the season. */
  async calendar(): Promise<Calendar> {
    const calendar = await this.json<Calendar>("season.json");
    if (calendar.referee !== this.referee) {
      throw new Error(msg("this page is for the referee {expected}, but the season now names {found}; ask the moderator why", { expected: this.referee, found: calendar.referee }));
    }
    this.secondsAhead = calendar.time - now();
    if (this.isBoard !== (calendar.board === true)) queueMicrotask(changed);
    [this.isOpen, this.isBoard] = [calendar.open === true, calendar.board === true];
    if (!this.pin) void this.trust(calendar);
    for (const { rules_digest: digest = "", rules_file: file } of calendar.events) {
      if (!file || loadedRules.has(digest)) continue;
      // Rules that do not load leave their games unsupported, which the audit then says.
      if (!this.fetchedRules.has(file)) this.fetchedRules.set(file, this.text(file).then((source) => addRules(utf8(source)).catch(() => undefined)));
      await this.fetchedRules.get(file)?.catch((error: Error) => Promise.reject((this.fetchedRules.delete(file), error)));
    }
    return calendar;
  }

  isPinned({ referee, season }: Calendar): boolean {
    return this.pin?.referee === referee && this.pin.season === season;
  }

  /** Of the season, and of that event or else the latest. */
  tables(position?: number): Promise<Tables> {
    return this.json(position ? `standings.json?event=${position}` : "standings.json");
  }

  lookUp(keys: string[], invitation?: string): Promise<{ members: Holder[]; invited?: string }> {
    return this.json("member", JSON.stringify({ keys, invitation }));
  }

  /** `game` is an event's position and a slot, as in "3-17". */
  async gameText(game: string): Promise<string> {
    const [position, slot] = game.split("-").map(Number);
    return (await this.text(`games/${position}/${slot}`, undefined, (status) => (status === 404 ? msg("the season's logs have no such game") : undefined))).trim();
  }

  socket(): WebSocket {
    return new WebSocket(new URL("play", this.address).href.replace(/^http/, "ws"));
  }

  /** The page that a link should open: a copy on this device is of no use to others. */
  linkedPage(): string {
    return isOnDisk ? this.address : pageAddress();
  }
}

const meta = document.querySelector<HTMLMetaElement>('meta[name="playproof-season"]');
export const site = meta?.content ? new Site(meta.content, meta.dataset.referee ?? "") : undefined;
