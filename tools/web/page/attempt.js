// A game at the season's referee. The engine speaks the protocol; this carries it and reconnects.
/* exported AttemptScreen */

/** @typedef {{name: string, line: string, ended: boolean}} SeatReceipt */
/**
 * @typedef {object} SeatAnswer as tools/api/season_seat.hpp gives it
 * @property {{name: string, line: string}} [manifest]
 * @property {SeatReceipt} [receipt]
 * @property {SeatReceipt} [disputed]
 * @property {string} [send]
 * @property {{name: string, closes: number}} [event]
 * @property {Turn & {remark?: string}} [turn]
 * @property {boolean} [hasGame]
 * @property {boolean} [gone]
 * @property {string} [refused]
 * @property {string} [words]
 * @property {string} [fault]
 */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 8000;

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
    this.hasGame = line !== undefined;
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    this.timer = 0;
    this.failures = 0;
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
    this.app.engine.call({ ask: "seat-connect" });
    this.socket = this.site.socket();
    this.socket.onmessage = ({ data }) => this.ask({ ask: "seat-receive", message: data });
    this.socket.onclose = () => this.lost();
    this.expectAnswer();
  }

  /** A connection that died while the phone slept never says so. */
  expectAnswer() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lost(), ANSWER_WITHIN_MS);
  }

  /** Only a game that exists is joined again, so no attempt ever begins without the button. */
  lost() {
    if (!this.hasGame) return this.giveUp(problemLine(this.site.unreachable()));
    this.hangUp();
    this.say(msg("The connection dropped; rejoining. Your game waits for you until the event closes."), "fault");
    // At random, so that a restarted server does not get everyone at once.
    const pause = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    this.timer = setTimeout(() => this.connect(), pause * (1 + Math.random()) / 2);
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
  obey({ manifest, receipt, disputed, send, event, turn, hasGame, gone, refused, words, fault }) {
    this.hasGame ||= hasGame ?? false;
    if (event?.name) {
      const time = new Date(1000 * event.closes).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
      this.deadline.textContent = msg("{event} is open until {time}.", { event: event.name, time });
    }
    if (manifest) this.site.keepManifest(manifest.name, manifest.line);
    if (disputed) this.site.keep("disputed", disputed.name, { line: disputed.line });
    if (receipt) this.keepReceipt(receipt);
    if (fault) {
      this.giveUp(problemLine(msg("the referee, or someone between you and it, cannot be trusted: {why}", { why: fault })), receiptsButton(this.site));
    } else if (gone || refused) {
      this.turnedAway(refused ?? "no-event", words ?? msg("that event has closed"));
    } else if (turn) {
      this.show(turn);
    } else if (send) {
      this.socket?.send(send.trimEnd());
      this.expectAnswer();
    }
  }

  /** @param {SeatReceipt} receipt */
  keepReceipt({ name, line, ended }) {
    // Another tab may have kept the end already.
    const isKept = this.site.game(name)?.ended || this.site.keep("game", name, { ...this.place, line, ended });
    if (!isKept && !ended) throw new Error(msg("the start line could not be saved, so no card was asked for; connect again once it can be"));
    this.name = name;
    this.app.rename(`attempt=${name}`);
  }

  /**
   * @param {string} reason
   * @param {string} words
   */
  turnedAway(reason, words) {
    if (reason === "replaced") {
      this.giveUp(element("p", "warning", msg("This game went on in another tab or on another device.")),
        this.name ? button(msg("Play here"), () => this.app.redraw(), "primary wide") : "");
    } else if (reason === "another-season") {
      this.giveUp(element("p", "warning", anotherSeasonWords()));
    } else if (this.name && ["no-event", "event-over", "no-such-game", "retired-key"].includes(reason)) {
      this.takeFromLog(words);
    } else if (this.hasGame && ["paused", "busy", "idle"].includes(reason)) {
      this.lost();
      if (reason === "paused") this.explainPause();
    } else {
      this.giveUp(problemLine(words));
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
    clearTimeout(this.timer);
    this.failures = 0;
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
