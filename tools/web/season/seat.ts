// A game at the season's referee. The module decides; this carries out the orders of tools/api/season_seat.hpp.
import type { Context } from "../../npm/src/module.js";
import { msg, type Position } from "../drawing.js";
import { openContext } from "../engine.js";
import { secretOf } from "../keys/keyring.js";
import type { Turn } from "../play/catalogue.js";
import { store } from "../store.js";
import { keep, keepGame, keepManifest, type KeptGame } from "./receipts.js";
import type { Site } from "./site.js";

interface Receipt {
  name: string;
  line: string;
  ended: boolean;
}

export interface Stop {
  kind: string;
  words: string;
  reason?: string;
}

interface Orders {
  manifest?: { name: string; line: string };
  event?: { name: string; closes: number };
  receipt?: Receipt;
  disputed?: Receipt;
  stop?: Stop;
  retry?: { afterMs: number; reason: string };
  /** That of a timed run has only its game, and its first position. */
  turn?: Turn & { timed?: Position };
  send?: string;
  waitMs?: number;
}

export interface SeatState {
  event?: Orders["event"];
  receipt?: Receipt;
  turn?: Orders["turn"];
  mayMove?: boolean;
  isRejoining?: boolean;
  stop?: Stop;
  error?: unknown;
}

export type Sitting = Pick<KeptGame, "position" | "key"> & { line?: string; name?: string };

export class Seat {
  state: SeatState = {};
  private readonly context: Context = openContext();
  private readonly stopper = new AbortController();
  private socket?: WebSocket;
  private timer = 0;

  /** Without a `line` it begins an attempt. */
  constructor(private readonly site: Site, private readonly sitting: Sitting, private readonly redraw: () => void) {
    this.attempt(async () => {
      const { position, key, line, name } = sitting;
      const { turn } = this.context.call<Orders>({ ask: "seat", ...site.pin, position, key: await secretOf(key), receipt: line, name });
      if (turn || this.stopper.signal.aborted) return this.update({ turn });
      // After a locked phone or a lost network, waiting out the pause would only annoy.
      const hurry = () => document.hidden || this.socket || this.connect();
      document.addEventListener("visibilitychange", hurry, { signal: this.stopper.signal });
      addEventListener("online", hurry, { signal: this.stopper.signal });
      this.connect();
    });
  }

  stop(): void {
    this.tick([], { stops: true });
    this.stopper.abort();
    this.hangUp();
  }

  play(move: number): void {
    if (!this.state.mayMove) return;
    this.update({ mayMove: false });
    this.ask({ ask: "seat-move", move });
  }

  /** In a timed run. */
  tick(moves: number[], also: { stops?: true; flushes?: true } = {}): void {
    const { socket, state: { turn, mayMove } } = this;
    if (!turn?.timed || !mayMove || socket?.readyState !== WebSocket.OPEN) return;
    try {
      const { send, over, position } = this.context.call<{ send: string[]; over: boolean; position: Position }>({ ask: "seat-ticks", moves, ...also });
      for (const message of send) socket.send(message);
      this.update({ turn: { ...turn, timed: position }, mayMove: !over });
    } catch (error) {
      this.hangUp();
      this.update({ error });
    }
  }

  private update(news: SeatState): void {
    this.state = { ...this.state, ...news };
    this.redraw();
  }

  private attempt(work: () => Promise<void>): void {
    work().catch((error: unknown) => {
      this.stop();
      this.update({ error });
    });
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
    this.socket = undefined;
    this.update({ mayMove: false });
  }

  private connect(): void {
    this.hangUp();
    this.socket = this.site.socket();
    this.socket.onmessage = ({ data }: MessageEvent<string>) => this.ask({ ask: "seat-receive", message: data });
    this.socket.onclose = () => this.ask({ ask: "seat-lost" });
    this.ask({ ask: "seat-connect" });
  }

  private ask(request: object): void {
    this.attempt(async () => this.obey(this.context.call<Orders>(request)));
  }

  private async obey({ manifest, event, receipt, disputed, stop, retry, turn, send, waitMs }: Orders): Promise<void> {
    const { site, socket } = this;
    clearTimeout(this.timer);
    // The referee hangs up after its last word, which is no lost connection.
    if (stop || turn?.ending) {
      this.hangUp();
      this.stop();
    }
    if (manifest) keepManifest(site, manifest);
    if (event?.name) this.update({ event });
    if (disputed) await keep(site, "disputed", disputed.name, { line: disputed.line });
    if (receipt) {
      const { position, key } = this.sitting;
      const worked = await keepGame(site, receipt.name, { position, key, line: receipt.line, ended: receipt.ended });
      if (worked || receipt.ended) this.update({ receipt });
      if (!receipt.ended && socket && socket === this.socket) this.ask({ ask: "seat-kept", worked });
    }
    if (stop) return stop.kind === "see-log" ? this.takeFromLog(stop.words) : this.update({ stop });
    if (retry) {
      this.hangUp();
      this.update({ isRejoining: true });
      this.timer = setTimeout(() => this.connect(), retry.afterMs);
      if (retry.reason === "paused") await this.explainPause();
    }
    if (turn) this.update({ turn, mayMove: !turn.ending, isRejoining: false });
    if (send) socket?.send(send);
    if (waitMs) this.timer = setTimeout(() => this.ask({ ask: "seat-lost" }), waitMs);
  }

  /** A server that restarts is soon back. A held event is not, and it may be a later one than this game's. */
  private async explainPause(): Promise<void> {
    const calendar = await this.site.calendar().catch(() => undefined);
    const state = calendar?.events.find(({ position }) => position === this.sitting.position)?.state;
    if (this.stopper.signal.aborted || (state !== "held" && state !== "closed")) return;
    this.stop();
    if (state === "held") this.update({ stop: { kind: "held", words: "" } });
    else await this.takeFromLog(msg("that event has closed"));
  }

  private async takeFromLog(refusal: string): Promise<void> {
    const { site, sitting: { position } } = this;
    const { name } = this.context.call<Receipt>({ ask: "seat-game" });
    const [event, slot] = name.split("-");
    const line = await site.gameText(`${position}-${slot}`).catch(() => "");
    if (!line.includes('"result"')) throw new Error(msg("{problem}, and the log does not have this game's end yet", { problem: refusal }));
    let manifest = store.json<KeptGame>(site.entry("manifest", event))?.line;
    manifest ??= (await site.text((await site.calendar()).events[position - 1].log ?? "")).split("\n", 1)[0];
    await this.obey(this.context.call<Orders>({ ask: "seat-conclude", manifest, line }));
  }
}
