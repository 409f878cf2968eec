// A game's table. The engine has worked out every card and word; this only draws them.
/* exported inColourOf, cardFace, tableView, endingView */

/** @typedef {{title: string, names: string[], shortNames: string[], faces: {text: string, red: boolean}[]}} Game */
/**
 * @typedef {object} CardRow
 * @property {"laid" | "large" | "hand"} kind
 * @property {number[]} cards
 * @property {string} [label]
 * @property {string} [value]
 * @property {number} [hidden] how many more lie face down
 * @property {number} [secret] how many of the last cards are private
 * @property {number} [fresh] how many of the last cards have just come
 */
/** @typedef {{seat?: number, title?: string, remark?: string, unit?: string, rows: CardRow[]}} Place */
/** @typedef {{turn: number, scores: string[], facts: string, news: string, places: Place[], text: string}} Position */
/** @typedef {{text: string, tone: string, winners: number[], working: string[]}} Ending */

const MOST_PILE_CARDS = 9;

/**
 * @template {HTMLElement | SVGElement} Tinted
 * @param {Tinted} target
 * @param {number} seat
 */
function inColourOf(target, seat) {
  target.style.setProperty("--tone", `var(--seat-${seat % 4})`);
  return target;
}

/**
 * @param {Game} game
 * @param {number} card
 */
function cardFace(game, card) {
  const { text, red } = game.faces[card];
  const face = element("span", red ? "card red" : "card", text);
  face.dataset.pip = [...text].pop();
  return face;
}

/**
 * @param {Game} game
 * @param {CardRow} row
 * @param {boolean} showsPrivate
 */
function cardRow(game, { kind, cards, label, value, hidden = 0, secret = 0, fresh = 0 }, showsPrivate) {
  const open = cards.length - (showsPrivate ? 0 : secret);
  const faces = cards.slice(0, open).map((card) => cardFace(game, card));
  for (const face of faces.slice(Math.max(cards.length - fresh, 0))) {
    face.classList.add("fresh");
    face.title = msg("Just played");
  }
  const down = cards.length - open + hidden;
  const backs = Array.from({ length: Math.min(down, 12) }, () => element("span", "card down"));
  // More of a pile would hide each other's numbers.
  const under = kind === "laid" && !label ? faces.splice(0, Math.max(faces.length - MOST_PILE_CARDS, 0)).length : 0;
  const words = label ? `${label} (${open + down})` : "";
  return element("div", `row ${kind}`, words && element("span", "zone", words),
    under > 0 ? element("span", "under", msg("{number} more", { number: under })) : "",
    element("div", "cards", ...[...faces, ...backs].map((card) => element("span", "slot", card))),
    value !== undefined && down === 0 ? element("span", "value", value) : "");
}

/**
 * @param {Game} game
 * @param {Position} position
 * @param {{showsPrivate: boolean, showsHands: boolean, winners?: number[]}} how
 */
function tableView(game, position, { showsPrivate, showsHands, winners = [] }) {
  const places = position.places.map(({ seat, title, remark, unit, rows }) => {
    const heading = element("div", "heading", element("bdi", "name", title ?? game.shortNames[seat ?? 0]), element("span", "remark", remark ?? ""));
    const shown = rows.filter((row) => showsHands || row.kind !== "hand");
    const place = element("div", "place", heading, ...shown.map((row) => cardRow(game, row, showsPrivate)));
    if (seat === undefined) return place;
    const mark = winners.includes(seat) ? msg("wins") : position.turn === seat && game.names.length > 1 ? msg("to move") : "";
    if (game.names.length > 1) heading.prepend(element("span", "badge", String(seat + 1)));
    const score = position.scores[seat];
    heading.append(mark && element("span", "mark", mark), element("span", score.length > 12 ? "score long" : "score", score),
      unit ? element("span", "unit", unit) : "");
    heading.title = game.names[seat];
    place.classList.add("seat");
    place.classList.toggle("marked", mark !== "");
    return inColourOf(place, seat);
  });
  const felt = element("div", "felt", element("p", "facts", position.facts), element("div", "places", ...places));
  felt.classList.toggle("four", game.names.length > 2);
  felt.setAttribute("role", "group");
  felt.setAttribute("aria-label", msg("The table"));
  return felt;
}

/** @param {Ending} ending */
function endingView({ working }) {
  if (working.length === 0) return "";
  return element("section", "working", element("h2", "", msg("How it adds up")), element("ul", "", ...working.map((line) => element("li", "", line))));
}
