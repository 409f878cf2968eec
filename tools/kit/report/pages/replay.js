// The page of `replay`. The engine computed every position; this only draws them.
/* global msg, plural, element, readData, setTitle, verdictPanel, checkAgainPanel */

/** @typedef {{name: string, cards: number[], hidden: number, secret: number, value?: string}} Zone */
/**
 * @typedef {object} Position
 * @property {string} text the move that led here
 * @property {string} news
 * @property {number} turn a seat from 0, or -1 at the end
 * @property {string[]} scores
 * @property {Zone[]} shared
 * @property {Zone[][]} seats
 * @property {Zone[]} previous
 * @property {string} facts
 */
/**
 * @typedef {object} Replay
 * @property {string} title
 * @property {string} command
 * @property {Judged} judged
 * @property {string[]} names
 * @property {{text: string, red: boolean}[]} faces each card's, by its number
 * @property {Position[]} positions
 * @property {{entry: string, status: string}} [stop] why there is no position after the last
 */

const PLAY_INTERVAL_MS = 700;
const CHART_WIDTH = 1000;
const CHART_HEIGHT = 100;

/**
 * @template {HTMLElement | SVGElement} Tinted
 * @param {Tinted} target
 * @param {number} seat
 * @returns {Tinted}
 */
function inColourOf(target, seat) {
  target.style.setProperty("--tone", `var(--seat-${seat % 4})`);
  return target;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElement}
 */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

class ScoreChart {
  /**
   * @param {Replay} replay
   * @param {(move: number) => void} go
   */
  constructor({ names, positions }, go) {
    const values = positions.flatMap((position) => position.scores.map(Number));
    const low = values.reduce((one, other) => Math.min(one, other), 0);
    const high = values.reduce((one, other) => Math.max(one, other), 1);
    // A pile can pass 10^22, which would flatten the rest of the game.
    const logarithmic = high - low > 500;
    const scale = (/** @type {number} */ value) => (logarithmic ? Math.asinh(value) : value);
    const y = (/** @type {number} */ value) => 3 + ((CHART_HEIGHT - 6) * (scale(high) - scale(value))) / (scale(high) - scale(low));
    this.step = CHART_WIDTH / Math.max(positions.length - 1, 1);
    this.cursor = shape("line", { y1: 0, y2: CHART_HEIGHT });

    const dashes = ["none", "8 3", "2 3", "8 3 2 3"];
    const svg = shape("svg", { viewBox: `0 0 ${CHART_WIDTH} ${CHART_HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": msg("Each seat's score after every move") });
    svg.append(shape("line", { class: "zero", x2: CHART_WIDTH, y1: y(0), y2: y(0) }), this.cursor,
      ...names.map((_, seat) => inColourOf(shape("polyline", {
        points: positions.map((position, move) => `${move * this.step},${y(Number(position.scores[seat]))}`).join(" "),
        "stroke-dasharray": dashes[seat % 4],
      }), seat)));
    svg.addEventListener("click", (event) => {
      const box = svg.getBoundingClientRect();
      go(Math.round((((event.clientX - box.left) / box.width) * CHART_WIDTH) / this.step));
    });
    const marks = ["──", "– –", "···", "–·–"];
    this.panel = element("section", "", element("h2", "", msg("Scores over the game")), svg,
      element("p", "legend", ...names.map((name, seat) => inColourOf(element("span", "", `${marks[seat % 4]} `, element("bdi", "", name)), seat))),
      element("p", "soft", logarithmic
        ? msg("From {low} to {high}, on a logarithmic scale.", { low, high })
        : msg("From {low} to {high}.", { low, high })));
  }

  /** @param {number} move */
  show(move) {
    for (const end of ["x1", "x2"]) this.cursor.setAttribute(end, String(move * this.step));
  }
}

class Viewer {
  /**
   * @param {Replay} replay
   * @param {HTMLElement} main
   */
  constructor(replay, main) {
    this.replay = replay;
    this.last = replay.positions.length - 1;
    this.move = 0;
    this.timer = 0;
    this.showsAll = true;
    this.status = element("p", "");
    this.status.id = "status";
    this.status.setAttribute("aria-live", "polite");
    this.table = element("div", "places");
    this.chart = new ScoreChart(replay, (move) => this.go(move));
    this.playButton = this.button(msg("Play"), () => this.togglePlay());
    this.hideButton = this.button(msg("Hide private cards"), () => this.toggleHidden());
    this.slider = Object.assign(document.createElement("input"), { type: "range", max: String(this.last), oninput: () => this.go(Number(this.slider.value)) });
    this.slider.setAttribute("aria-label", msg("Move"));
    this.links = replay.positions.map((position, move) => Object.assign(element("a", "", position.text), { href: `#move=${move}` }));

    const list = Object.assign(element("ol", "moves"), { start: 0 });
    for (const link of this.links) list.append(element("li", "", link));
    if (replay.stop) list.append(element("li", "fault", replay.stop.entry));
    main.append(
      element("section", "controls", element("div", "buttons",
        this.button(msg("Back"), () => this.go(this.move - 1)), this.playButton, this.button(msg("Next"), () => this.go(this.move + 1)),
        this.slider, this.hideButton), this.status),
      this.table, this.chart.panel,
      element("section", "", element("h2", "", msg("Moves")), list,
        element("p", "soft", msg("Each is a link to that move. Keys: ← → step, Home and End, Space plays, H hides."))));

    window.addEventListener("hashchange", () => this.followLink());
    document.addEventListener("keydown", (event) => this.press(event));
    this.followLink();
  }

  /**
   * @param {string} label
   * @param {() => void} onclick
   * @returns {HTMLElement}
   */
  button(label, onclick) {
    return Object.assign(element("button", "", label), { onclick });
  }

  followLink() {
    const linked = /^#move=(\d+)$/.exec(location.hash);
    this.show(linked ? Number(linked[1]) : this.replay.stop ? this.last : 0);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => this.go(this.move - 1),
      ArrowRight: () => this.go(this.move + 1),
      Home: () => this.go(0),
      End: () => this.go(this.last),
      KeyH: () => this.toggleHidden(),
      // On a button, Space is that button's own.
      Space: event.target instanceof HTMLButtonElement ? undefined : () => this.togglePlay(),
    };
    const action = actions[event.key] ?? actions[event.code];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  togglePlay() {
    window.clearInterval(this.timer);
    if (!this.timer && this.move === this.last) this.go(0);
    this.timer = this.timer ? 0 : window.setInterval(() => {
      this.go(this.move + 1);
      if (this.move === this.last) this.togglePlay();
    }, PLAY_INTERVAL_MS);
    this.playButton.textContent = this.timer ? msg("Pause") : msg("Play");
  }

  toggleHidden() {
    this.showsAll = !this.showsAll;
    this.hideButton.textContent = this.showsAll ? msg("Hide private cards") : msg("Show private cards");
    this.show(this.move);
  }

  /** @param {number} move */
  go(move) {
    this.show(move);
    location.replace(`#move=${this.move}`);
  }

  /** @param {number} move */
  show(move) {
    this.links[this.move].removeAttribute("aria-current");
    this.move = Math.max(0, Math.min(move, this.last));
    this.links[this.move].setAttribute("aria-current", "step");
    this.slider.value = String(this.move);
    this.chart.show(this.move);
    const position = this.replay.positions[this.move];
    this.status.replaceChildren(
      msg("Move {number} of {last}: {what}.", { number: this.move, last: this.last, what: position.text }), ` ${position.news} `);
    if (this.replay.stop && this.move === this.last) {
      this.status.append(element("span", "fault", this.replay.stop.status));
    }

    const seats = position.seats.map((zones, seat) => {
      const toMove = position.turn === seat;
      const name = this.replay.names[seat];
      const heading = element("h2", "", element("bdi", "", toMove ? msg("{name} (to move)", { name }) : name), element("span", "score", position.scores[seat]));
      return inColourOf(element("section", toMove ? "place seat to-move" : "place seat", heading, ...this.zones(zones)), seat);
    });
    this.table.replaceChildren(...seats, element("section", "place", element("h2", "", msg("Table")), ...this.zones(position.shared), element("p", "soft", position.facts)));
    if (position.previous.length > 0) {
      this.table.append(element("section", "place", element("h2", "", msg("The round just ended")), ...this.zones(position.previous)));
    }
  }

  /**
   * @param {Zone[]} zones
   * @returns {HTMLElement[]}
   */
  zones(zones) {
    return zones.flatMap((zone) => {
      const open = zone.cards.length - (this.showsAll ? 0 : zone.secret);
      const cards = zone.cards.map((card, place) => {
        const face = this.replay.faces[card];
        return place < open ? element("span", face.red ? "card red" : "card", face.text) : element("span", "card down");
      });
      if (zone.hidden > 0) cards.push(element("span", "card down"));
      const count = zone.cards.length + zone.hidden;
      const label = zone.value !== undefined && open === zone.cards.length
        ? plural("{zone}: {count} card, worth {value}", "{zone}: {count} cards, worth {value}", count, { zone: zone.name, value: zone.value })
        : plural("{zone}: {count} card", "{zone}: {count} cards", count, { zone: zone.name });
      return [element("p", "soft", label), element("div", "cards", ...cards)];
    });
  }
}

/** @param {Replay} replay */
function showReplay(replay) {
  const main = setTitle(replay.title);
  main.append(verdictPanel(replay.judged));
  if (replay.positions.length > 0) new Viewer(replay, main);
  main.append(checkAgainPanel(replay.command));
}

showReplay(readData());
