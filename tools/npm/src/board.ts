// A board that `playproof board` serves, for a page with graphics of its own. The module decides; this carries out the orders of
// tools/api/season_seat.hpp.
import type { Context } from "./module.js";
import { Pace } from "./pace.js";
import type { View } from "./results.js";
import { loadRules } from "./rules.js";
import { inContext, openContext } from "./shared.js";

export interface Player {
  /** A newcomer's public name. One who has played keeps theirs. */
  name?: string;
  draw(view: View, score: string): void;
  /** In real time it is called at every tick and must answer at once; nothing means no input. Otherwise it may take its time. */
  move(legal: string[]): string | undefined | Promise<string>;
}

export interface Played {
  score: string;
  won: boolean;
  /** "finished", or "cut" for a timed run that ended early and keeps its score. */
  ending: string;
  code: string | null;
  /** The text of its replay file, which is the player's receipt. */
  file: string;
}

export interface BoardRow {
  rank: number | null;
  name: string;
  best?: string;
}

interface Calendar {
  referee: string;
  season: string;
  events: { position: number; state: string; rules_file?: string }[];
}

interface Turn {
  view: View;
  score: string;
  legal: string[];
  ticksPerSecond: number;
}

interface Orders {
  receipt?: { line: string; ended: boolean };
  stop?: { words: string; reason: string };
  retry?: { afterMs: number };
  turn?: Turn & Played;
  send?: string;
  waitMs?: number;
}

const FRAME_MS = 8;

async function fetched(path: string, address: string): Promise<Response> {
  const response = await fetch(new URL(path, address), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

/** One game, over as many connections as it takes. */
class Attempt {
  private socket?: WebSocket;
  private timer?: ReturnType<typeof setTimeout>;
  private ticker?: ReturnType<typeof setInterval>;
  private isOver = false;

  constructor(private readonly context: Context, private readonly address: string, private readonly player: Player,
    private readonly resolve: (played: Played) => void, private readonly reject: (error: unknown) => void) {
    this.connect();
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    clearInterval(this.ticker);
    if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
    this.socket = undefined;
  }

  private end(settle: () => void): void {
    this.hangUp();
    if (!this.isOver) this.context.close();
    this.isOver = true;
    settle();
  }

  private guarded(work: () => unknown): void {
    new Promise((done) => done(work())).catch((error: unknown) => this.end(() => this.reject(error)));
  }

  private ask(request: object): void {
    if (!this.isOver) this.guarded(() => this.obey(this.context.call<Orders>(request)));
  }

  private connect(): void {
    this.socket = new WebSocket(new URL("play", this.address).href.replace(/^http/, "ws"));
    this.socket.onmessage = ({ data }: MessageEvent<string>) => this.ask({ ask: "seat-receive", message: data });
    this.socket.onclose = () => this.ask({ ask: "seat-lost" });
    this.ask({ ask: "seat-connect" });
  }

  private async obey({ receipt, stop, retry, turn, send, waitMs }: Orders): Promise<void> {
    const { socket } = this;
    clearTimeout(this.timer);
    if (stop) throw Object.assign(new Error(stop.words || `${this.address} did not answer`), { reason: stop.reason });
    if (receipt?.ended && turn) return this.end(() => this.resolve({ ...turn, file: receipt.line }));
    if (receipt) return this.ask({ ask: "seat-kept", worked: true });
    if (retry) {
      this.hangUp();
      this.timer = setTimeout(() => this.connect(), retry.afterMs);
    }
    if (send) socket?.send(send);
    if (waitMs) this.timer = setTimeout(() => this.ask({ ask: "seat-lost" }), waitMs);
    if (!turn) return;
    this.player.draw(turn.view, turn.score);
    if (turn.ticksPerSecond > 0) return this.run(turn);
    const move = await this.player.move(turn.legal);
    if (!turn.legal.includes(move ?? "")) throw new TypeError(`move() gave ${move}, which is not among the legal moves`);
    // After a new connection the same turn is asked for again.
    if (socket === this.socket) this.ask({ ask: "seat-move", move });
  }

  private run(first: Turn): void {
    const pace = new Pace(first.ticksPerSecond, true);
    let turn = first;
    this.ticker = setInterval(() => this.guarded(() => {
      const moves = Array.from({ length: pace.due() }, () => this.player.move(turn.legal) ?? 0);
      if (moves.length === 0) return;
      if (moves.some((move) => typeof move === "object")) throw new TypeError("in real time, move() must answer at once");
      const made = this.context.call<{ send: string[]; over: boolean; turn: Turn }>({ ask: "seat-ticks", moves });
      for (const message of made.send) this.socket?.send(message);
      if (made.over) clearInterval(this.ticker);
      turn = made.turn;
      this.player.draw(turn.view, turn.score);
    }), FRAME_MS);
  }
}

export class Board {
  readonly #secret: string;

  private constructor(private readonly address: string, readonly referee: string, secret: string, private readonly lang?: string) {
    this.#secret = secret;
  }

  /** `link` is that of an earlier visit. Without one, this is a new player. */
  static async open(address: string, { link, referee, lang }: { link?: string | null; referee?: string; lang?: string } = {}): Promise<Board> {
    const site = address.endsWith("/") ? address : `${address}/`;
    const given = new URLSearchParams(link?.split("#")[1]);
    const calendar = (await (await fetched("season.json", site)).json()) as Calendar;
    for (const expected of [referee, given.get("referee")]) {
      if (expected && expected !== calendar.referee) throw new Error(`${site} has the referee ${calendar.referee}, and not ${expected}`);
    }
    const invitation = link ? given.get("invite") ?? "" : undefined;
    const { link: secret } = await inContext({ lang }, (context) => context.call<{ link: string }>({ ask: "link-key", invitation }));
    return new Board(site, calendar.referee, secret, lang);
  }

  /** It signs this player in anywhere, so keep it, and show it to nobody else. */
  get link(): string {
    return `${this.address}#referee=${encodeURIComponent(this.referee)}&invite=${this.#secret}`;
  }

  /** By the referee's word. */
  async table(): Promise<{ week: BoardRow[]; allTime: BoardRow[] }> {
    const { event, season } = (await (await fetched("standings.json", this.address)).json()) as { event?: { rows: BoardRow[] }; season: BoardRow[] };
    return { week: event?.rows ?? [], allTime: season };
  }

  /** Plays one game. A refusal rejects with an Error that has its `reason`, such as "name-taken". */
  async play(player: Player): Promise<Played> {
    if (typeof WebSocket === "undefined") throw new TypeError("Board.play needs a browser, or Node.js 22 or later");
    const { season, events } = (await (await fetched("season.json", this.address)).json()) as Calendar;
    const event = events.find(({ state }) => state !== "closed");
    const rules = event?.rules_file ? [await loadRules(new Uint8Array(await (await fetched(event.rules_file, this.address)).arrayBuffer()))] : [];
    const context = await openContext({ lang: this.lang, rules });
    const { secret: key } = context.call<{ secret: string }>({ ask: "link-key", invitation: this.#secret });
    context.call({ ask: "seat", plain: true, key, referee: this.referee, season, position: event?.position ?? 0, name: player.name || undefined });
    return new Promise((resolve, reject) => new Attempt(context, this.address, player, resolve, reject));
  }
}
