// One game at the table. The engine says what may be done; this shows it and asks.
/* exported TableScreen */

/** @typedef {{move: number, label: string, problem: string, key?: string, card?: number, target?: number}} Offer */
/**
 * @typedef {object} Turn
 * @property {Game} game
 * @property {string} name of the game's entry
 * @property {boolean} certified
 * @property {number} people
 * @property {string[]} recent
 * @property {Position} after the latest move, as an onlooker sees it
 * @property {Position} own as the seat to move sees it, until the game is over
 * @property {Offer[]} offers
 * @property {Ending} [ending]
 * @property {string} code
 * @property {string} noCode
 * @property {string} [scale]
 * @property {boolean} [reviewable]
 */

const DOUBLE_TAP_MS = 400;

/**
 * A subclass sets `turn` and calls draw(). It also says how a move is made, and what stands under
 * the table: see the methods that do nothing here.
 */
class TableScreen {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.turn = /** @type {Turn} */ ({});
    this.root = element("div", "play");
    this.status = Object.assign(element("p", ""), { id: "status" });
    this.status.setAttribute("aria-live", "polite");
    /** @type {number | undefined} */
    this.card = undefined;
    /** @type {Record<string, (() => void) | undefined>} What each key does now, by its code. */
    this.keys = {};
    this.tappedAt = -Infinity;
    this.deafUntil = -Infinity;
    // The second tap of a double tap would land on whatever move has come under the finger.
    this.root.addEventListener("click", (event) => {
      if (event.detail === 0) return;
      if (event.timeStamp < this.deafUntil) event.stopPropagation();
      else this.tappedAt = event.timeStamp;
    }, { capture: true });
  }

  /** @type {(move: number) => void} */
  play() {}

  /** @returns {Node | string} what stands beside "Rules" */
  actions() {
    return "";
  }

  /** @type {(code: string) => (Node | string)[]} */
  prize() {
    return [];
  }

  /** @returns {Node[]} the buttons at the end */
  afterwards() {
    return [];
  }

  /** @param {string | undefined} file the game, for when it has no code */
  watchButtons(file) {
    const game = { code: this.turn.code, file };
    return [...(this.turn.reviewable ? [button(msg("Review"), () => this.app.watch(game, undefined, true))] : []),
      button(msg("Watch"), () => this.app.watch(game))];
  }

  /** @param {Offer} offer */
  make({ move, problem }) {
    if (problem) return this.say(problem, "fault");
    this.deafUntil = this.tappedAt + DOUBLE_TAP_MS;
    this.play(move);
  }

  /** @param {string} words */
  say(words, className = "") {
    this.status.replaceChildren(element("span", className, words));
  }

  /**
   * @param {Position} position
   * @param {(Node | string)[]} below
   */
  lay(position, ...below) {
    const { game, ending, name, recent } = this.turn;
    const table = tableView(game, position, { showsPrivate: true, showsHands: false, winners: ending?.winners });
    const hadFocus = this.root.contains(document.activeElement);
    const rules = () => showRules(this.app.games().find((entry) => entry.name === name)?.manual ?? "");
    this.keys = { Slash: rules };
    this.root.replaceChildren(this.app.store.warning(), table, this.status, ...below,
      recent.length > 0 ? element("section", "recent", element("h2", "", msg("Just played")), ...recent.map((line) => element("p", "", line))) : "",
      element("div", "buttons", button(msg("Rules"), rules), this.actions()));
    // The focus goes where no held key can make a second move.
    if (hadFocus) Object.assign(table, { tabIndex: -1 }).focus({ preventScroll: true });
    return table;
  }

  draw() {
    const { ending, after, people, game } = this.turn;
    this.card = undefined;
    if (ending) return this.drawEnd(ending);
    if (!after.news && people < 2) return this.drawChoice();
    const goOn = () => {
      this.deafUntil = this.tappedAt + DOUBLE_TAP_MS;
      this.drawChoice();
    };
    this.lay(after, button(after.news ? msg("Go on") : msg("Show the hand"), goOn, "primary wide"));
    this.say(after.news || msg("Pass the device to {name}.", { name: game.names[after.turn] }));
    this.keys.Enter = this.keys.NumpadEnter = this.keys.Space = this.keys.ArrowRight = goOn;
  }

  drawChoice() {
    const { own, offers, game } = this.turn;
    const plain = offers.filter(({ card }) => card === undefined);
    const held = own.places.find(({ seat }) => seat === own.turn)?.rows.find(({ kind }) => kind === "hand")?.cards ?? [];
    const cards = [...new Set(held)];
    const hand = element("div", "own laid", ...cards.map((card) => this.cardButton(card, held.filter((other) => other === card).length)));
    const buttons = plain.map((offer) => Object.assign(button(offer.label, () => this.make(offer)), { title: offer.key ? msg("Key: {key}", { key: offer.key.toUpperCase() }) : "" }));
    const table = this.lay(own, cards.length > 0 ? hand : "", element("div", "offers", ...buttons));

    const seats = table.querySelectorAll(".seat");
    const ofCard = offers.filter(({ card }) => card !== undefined && card === this.card);
    for (const offer of ofCard) {
      const seat = seats[offer.target ?? 0];
      seat.addEventListener("click", () => this.make(offer));
      if (offer.problem) continue;
      const preview = element("button", "preview", offer.label);
      preview.setAttribute("aria-label", msg("{name}: {preview}", { name: game.names[offer.target ?? 0], preview: offer.label }));
      seat.classList.add("target");
      seat.querySelector(".row")?.append(preview);
    }
    for (const offer of [...plain, ...ofCard]) {
      const key = offer.key?.toUpperCase();
      if (key) this.keys[`Key${key}`] = this.keys[`Digit${key}`] = this.keys[`Numpad${key}`] = () => this.make(offer);
    }
    if (cards.length > 0) {
      const place = cards.indexOf(this.card ?? -1);
      this.keys.ArrowRight = () => this.pick(cards[(place + 1) % cards.length]);
      this.keys.ArrowLeft = () => this.pick(cards.at(Math.max(place, 0) - 1));
    }
    this.say(cards.length === 0 ? msg("Your turn, {name}.", { name: game.names[own.turn] })
      : this.card === undefined ? msg("Your turn: choose a card and then a pile, or draw.")
        : ofCard.some(({ problem }) => !problem) ? msg("Choose a pile for {card}.", { card: game.faces[this.card].text })
          : msg("{card} fits on no pile.", { card: game.faces[this.card].text }));
  }

  /**
   * @param {number} card
   * @param {number} copies
   */
  cardButton(card, copies) {
    const fits = this.turn.offers.some((offer) => offer.card === card && !offer.problem);
    const made = button("", () => this.pick(card === this.card ? undefined : card), fits ? "held" : "held stuck");
    made.append(cardFace(this.turn.game, card), copies > 1 ? element("span", "copies", String(copies)) : "");
    made.setAttribute("aria-label", plural("{card}", "{card}, {count} copies", copies, { card: this.turn.game.faces[card].text }));
    made.setAttribute("aria-pressed", String(card === this.card));
    return made;
  }

  /** @param {number | undefined} card */
  pick(card) {
    this.card = card;
    this.drawChoice();
    /** @type {HTMLElement | null} */ (this.root.querySelector('.held[aria-pressed="true"]'))?.focus({ preventScroll: true });
  }

  /** @param {Ending} ending */
  drawEnd(ending) {
    const { after, code, noCode, scale } = this.turn;
    const prize = code ? [element("h2", "", msg("You won. Post this code, or its link:")), ...this.prize(code), scale ? element("p", "soft", scale) : ""] : [element("p", "", noCode)];
    this.lay(after, element("section", "", ...prize, element("div", "buttons", ...this.afterwards())), endingView(ending));
    this.status.replaceChildren(element("span", "", after.news), element("strong", `result ${ending.tone}`, ending.text));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const isControls = (event.key === "Enter" || event.code === "Space") && event.target instanceof Element && event.target.closest("button, a");
    const action = this.keys[event.code];
    this.tappedAt = this.deafUntil = -Infinity;
    if (!action || isControls || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!event.repeat || event.code.startsWith("Arrow")) action();
  }
}
