// A game at the season's referee. The engine decides; this carries out its orders.
/* exported AttemptScreen */

/** @typedef {{name: string, line: string, ended: boolean}} SeatReceipt */
/** @typedef {{kind: string, words: string, reason: string}} SeatStop */
/**
 * @typedef {object} SeatAnswer as tools/api/season_seat.hpp gives it
 * @property {{name: string, line: string}} [manifest]
 * @property {SeatReceipt} [receipt]
 * @property {SeatReceipt} [disputed]
 * @property {string} [send]
 * @property {{name: string, closes: number}} [event]
 * @property {Turn & {remark?: string}} [turn]
 * @property {SeatStop} [stop]
 * @property {{afterMs: number, reason: string}} [retry]
 * @property {number} [waitMs]
 */

class AttemptScreen extends TableScreen {
  /**
   * @param {App} app
   * @param {SeasonSite} site
   * @param {string | undefined} name of a kept game; without it, an attempt begins
   * @param {{position: number, key: string, line?: string, voided?: boolean}} game
   */
  constructor(app, site, name, { position, key, line, voided }) {
    super(app);
    this.site = site;
    this.name = name;
    this.place = { position, key };
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    this.timer = 0;
    this.mayMove = false;
    this.stopped = false;
    this.listening = new AbortController();
    this.deadline = Object.assign(element("p", "soft small"), { id: "deadline" });
    if (voided) {
      this.showVoided();
      return;
    }
    /** @type {SeatAnswer} */
    const { turn } = app.engine.call({ ask: "seat", ...site.pin, position, key: app.store.secretOf(key), receipt: line });
    if (turn) {
      this.show(turn);
      return;
    }
    // After a locked phone or a lost network, waiting out the pause would only annoy.
    const hurry = () => document.hidden || this.socket || this.connect();
    document.addEventListener("visibilitychange", hurry, { signal: this.listening.signal });
    window.addEventListener("online", hurry, { signal: this.listening.signal });
    this.root.append(this.status, this.actions());
    this.say(msg("Connecting to the referee…"));
    this.connect();
  }

  hangUp() {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
    this.socket = undefined;
    this.allowMoves(false);
  }

  stop() {
    this.stopped = true;
    this.listening.abort();
    this.hangUp();
  }

  /** @param {boolean} allowed */
  allowMoves(allowed) {
    this.mayMove = allowed;
    this.root.setAttribute("aria-busy", String(!allowed && !this.stopped));
  }

  connect() {
    this.hangUp();
    this.socket = this.site.socket();
    this.socket.onmessage = ({ data }) => this.ask({ ask: "seat-receive", message: data });
    this.socket.onclose = () => this.ask({ ask: "seat-lost" });
    this.ask({ ask: "seat-connect" });
  }

  /** @param {(Node | string)[]} why */
  giveUp(...why) {
    this.stop();
    this.keys = {};
    this.root.replaceChildren(...why, this.actions());
  }

  /** @param {object} request */
  ask(request) {
    try {
      this.obey(this.app.engine.call(request));
    } catch (error) {
      this.giveUp(problemLine(error));
    }
  }

  /** @param {SeatAnswer} answer */
  obey({ manifest, event, receipt, disputed, stop, retry, turn, send, waitMs }) {
    clearTimeout(this.timer);
    if (event?.name) {
      const time = new Date(1000 * event.closes).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
      this.deadline.textContent = msg("{event} is open until {time}.", { event: event.name, time });
    }
    if (manifest) this.site.keepManifest(manifest.name, manifest.line);
    if (disputed) this.site.keep("disputed", disputed.name, { line: disputed.line });
    if (receipt) this.keepReceipt(receipt);
    if (stop) this.stopFor(stop);
    if (retry) {
      this.hangUp();
      this.say(msg("The connection dropped; rejoining. Your game waits for you until the event closes."), "fault");
      this.timer = setTimeout(() => this.connect(), retry.afterMs);
      if (retry.reason === "paused") this.explainPause();
    }
    if (turn) this.show(turn);
    if (send) this.socket?.send(send);
    if (waitMs) this.timer = setTimeout(() => this.ask({ ask: "seat-lost" }), waitMs);
  }

  /** @param {SeatReceipt} receipt */
  keepReceipt({ name, line, ended }) {
    // Another tab may have kept the end already.
    const worked = this.site.game(name)?.ended || this.site.keep("game", name, { ...this.place, line, ended });
    if (worked || ended) {
      this.name = name;
      this.app.rename(`attempt=${name}`);
    }
    if (!ended) this.ask({ ask: "seat-kept", worked });
  }

  /** @param {SeatStop} stop */
  stopFor({ kind, words, reason }) {
    if (kind === "distrusted") {
      this.giveUp(problemLine(msg("the referee, or someone between you and it, cannot be trusted: {why}", { why: words })), receiptsButton(this.site));
    } else if (reason === "replaced") {
      this.giveUp(element("p", "warning", msg("This game went on in another tab or on another device.")),
        this.name ? button(msg("Play here"), () => this.app.redraw(), "primary wide") : "");
    } else if (kind === "not-wished") {
      this.giveUp(element("p", "warning", anotherSeasonWords()));
    } else if (kind === "see-log") {
      this.takeFromLog(words);
    } else {
      this.giveUp(problemLine(kind === "unreachable" ? this.site.unreachable() : words));
    }
  }

  /** A server that restarts is soon back. A held event is not, and it may be a later one than this game's. */
  async explainPause() {
    const hints = await this.site.hints().catch(() => undefined);
    const state = hints?.events.find(({ position }) => position === this.place.position)?.state;
    if (this.stopped) return;
    if (state === "held") this.giveUp(heldWarning());
    else if (state === "closed") this.takeFromLog(msg("that event has closed"));
  }

  showVoided() {
    this.giveUp(element("p", "summary", msg("The server lost this game's cards, as happens when a backup is restored. The game does not count, and its attempt was given back.")));
  }

  /** @param {string} refusal */
  async takeFromLog(refusal) {
    const place = element("div", "");
    this.giveUp(place);
    try {
      const results = await this.site.audit(await this.site.hints(), { receipts: [], manifests: [] }, place);
      const event = results?.events.find(({ own }) => own.some(({ name }) => name === this.name));
      const { end, voided } = event?.own.find(({ name }) => name === this.name) ?? {};
      if (!event || !end) throw new Error(msg("{problem}, and the log does not have this game's end yet", { problem: refusal }));
      const kept = this.site.game(this.name ?? "");
      if (voided && kept && this.name) {
        this.site.keep("game", this.name, { ...kept, ended: true, voided });
        return this.showVoided();
      }
      const [manifest, line] = await Promise.all([this.site.line(event, 1), this.site.line(event, end)]);
      // The engine has one seat, which another screen may have taken by now.
      if (this.root.isConnected) this.ask({ ask: "seat-conclude", manifest, line });
    } catch (error) {
      place.replaceChildren(problemLine(error), button(msg("Try again"), () => this.app.redraw(), "primary wide"));
    }
  }

  /** @param {Turn & {remark?: string}} turn */
  show(turn) {
    if (turn.ending) this.stop();
    else this.allowMoves(true);
    this.turn = turn;
    this.draw();
    if (!turn.ending) this.root.append(this.deadline);
    if (turn.remark) this.say(turn.remark, "fault");
  }

  /** @param {number} move */
  play(move) {
    if (!this.mayMove) return;
    this.allowMoves(false);
    this.ask({ ask: "seat-move", move });
  }

  actions() {
    return this.turn.ending ? "" : linkTo(msg("Back to the season"), "#season", "button");
  }

  /** @param {string} code */
  prize(code) {
    return [codePanel(code, this.site.linkedPage())];
  }

  afterwards() {
    return [linkTo(msg("Back to the season"), "#season", "button primary"),
      ...this.watchButtons(this.site.game(this.name ?? "")?.line)];
  }
}
