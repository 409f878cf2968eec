// A game's table. The engine has worked out every card and word; this only draws them.
import { element, msg } from "./common.js";

/** @typedef {{text: string, red: boolean}} Face */
/** @typedef {{name: string, title: string, seed?: string, names: string[], shortNames: string[], faces: Face[], ticks?: number, keys?: Keys}} Game `seed` is of a certified, shared deal. */
/** @typedef {Record<string, {move: number, label: string}>} Keys by the key's name */
/** @typedef {{kinds: [text: string, colour: string][], rows: number[][]}} Grid */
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
/** @typedef {{turn: number, scores: string[], facts: string, news: string, places: Place[], grid?: Grid, move: number, text: string, next?: Position}} Position `next` is the round that it dealt. */
/** @typedef {{text: string, tone: string, winners: number[], working: string[]}} Ending */

const MOST_PILE_CARDS = 8;

/**
 * @template {HTMLElement | SVGElement} Tinted
 * @param {Tinted} target
 * @param {number} seat
 */
export function inColourOf(target, seat) {
  target.style.setProperty("--tone", `var(--seat-${seat % 4})`);
  return target;
}

/** @param {Face} face */
export function cardFace({ text, red }) {
  const card = element("span", red ? "card red" : "card", text);
  Object.assign(card.dataset, { pip: /[♠♥♦♣]$/.exec(text)?.[0] ?? text, sign: text[0] });
  return card;
}

/**
 * @param {Position | undefined} position
 * @param {number | undefined} seat
 */
export function handIn(position, seat) {
  return position?.places.find((place) => place.seat === seat)?.rows.find(({ kind }) => kind === "hand")?.cards ?? [];
}

/**
 * The cards of which a hand has more than it had. None if the earlier hand was not seen.
 * @param {number[]} hand
 * @param {number[]} earlier
 */
export function gainedCards(hand, earlier) {
  const copies = (/** @type {number[]} */ cards, /** @type {number} */ card) => cards.filter((other) => other === card).length;
  return new Set(earlier.length === 0 ? [] : hand.filter((card) => copies(hand, card) > copies(earlier, card)));
}

/**
 * @param {Game} game
 * @param {CardRow} row
 * @param {boolean} showsPrivate
 * @param {Set<number>} gained
 */
function cardRow(game, { kind, cards, label, value, hidden = 0, secret = 0, fresh = 0 }, showsPrivate, gained) {
  const open = cards.length - (showsPrivate ? 0 : secret);
  const faces = cards.slice(0, open).map((card) => cardFace(game.faces[card]));
  faces.forEach((face, at) => {
    if (at < cards.length - fresh && !(kind === "hand" && gained.has(cards[at]) && cards[at + 1] !== cards[at])) return;
    face.classList.add("fresh");
    face.title = kind === "hand" ? msg("New in this hand") : msg("Just played");
  });
  const down = cards.length - open + hidden;
  const backs = Array.from({ length: Math.min(down, 12) }, () => element("span", "card down"));
  const isPile = kind === "laid" && !label;
  // More of a pile would hide each other's numbers.
  const under = isPile ? faces.splice(0, Math.max(faces.length - MOST_PILE_CARDS, 0)).length : 0;
  return element("div", `row ${kind}`, label ? element("span", "zone", `${label} (${open + down})`) : "",
    kind === "hand" ? element("span", "under", msg("Hand")) : under > 0 ? element("span", "under", msg("{number} more", { number: under })) : "",
    element("div", "cards", ...[...faces, ...backs].map((card) => element("span", "slot", card)),
      isPile && faces.length + down === 0 ? element("span", "vacant", msg("Empty pile")) : ""),
    value !== undefined && down === 0 ? element("span", "value", value) : "");
}

/** @type {Map<string, string>} */
const inks = new Map();

/**
 * Black or white, whichever reads better on that colour. A canvas spells any name in hex.
 * @param {string} colour
 */
function inkOn(colour) {
  const canvas = inks.has(colour) ? null : document.createElement("canvas").getContext("2d");
  if (canvas) {
    canvas.fillStyle = colour;
    const [red, green, blue] = [1, 3, 5].map((at) => (parseInt(String(canvas.fillStyle).slice(at, at + 2), 16) / 255) ** 2.2);
    inks.set(colour, 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? "#000" : "#fff");
  }
  return inks.get(colour) ?? "";
}

/** @param {Grid} grid */
function gridView({ kinds, rows }) {
  const columns = Math.max(1, ...rows.map((row) => row.length));
  const squares = element("div", "squares");
  for (const row of rows) {
    for (let column = 0; column < columns; column++) {
      const [text, colour] = kinds[row[column]] ?? ["", ""];
      const square = squares.appendChild(element("span", "", text));
      if (colour) Object.assign(square.style, { backgroundColor: colour, color: inkOn(colour) });
      if (text) square.style.setProperty("--letters", String([...text].length));
    }
  }
  squares.style.setProperty("--columns", String(columns));
  squares.style.setProperty("--rows", String(rows.length));
  return squares;
}

/**
 * @param {string} score
 * @param {string | undefined} earlier
 */
function changeOfScore(score, earlier = score) {
  const change = BigInt(score) - BigInt(earlier);
  const text = change > 0 ? `+${change}` : `−${-change}`;
  return change === 0n || text.length > 8 ? "" : element("span", change > 0 ? "change up" : "change down", text);
}

/**
 * @param {Game} game
 * @param {Position} position
 * @param {{showsPrivate: boolean, showsHands: boolean, winners?: number[], before?: Position, mover?: number}} how
 *   What has changed since `before` is marked, and so is the seat that has just moved, in place of the next.
 */
export function tableView(game, position, { showsPrivate, showsHands, winners = [], before, mover }) {
  const places = position.places.map(({ seat, title, remark, unit, rows }) => {
    const heading = element("div", "heading", element("bdi", "name", title ?? game.shortNames[seat ?? 0]), element("span", "remark", remark ?? ""));
    const gained = gainedCards(handIn(position, seat), handIn(before, seat));
    const shown = rows.filter((row) => showsHands || row.kind !== "hand");
    const place = element("div", "place", heading, ...shown.map((row) => cardRow(game, row, showsPrivate, gained)));
    if (seat === undefined) return place;
    const hasWon = winners.includes(seat);
    if (game.names.length > 1) heading.prepend(element("span", "badge", String(seat + 1)));
    const score = position.scores[seat];
    heading.append(hasWon ? element("span", "mark", msg("wins")) : "", changeOfScore(score, before?.scores[seat]),
      element("span", score.length > 12 ? "score long" : "score", score), unit ? element("span", "unit", unit) : "");
    heading.title = game.names[seat];
    place.classList.add("seat");
    if ((mover ?? position.turn) === seat && game.names.length > 1) place.setAttribute("aria-current", "true");
    place.classList.toggle("marked", hasWon);
    return inColourOf(place, seat);
  });
  const felt = element("div", "felt", element("p", "facts", position.facts), position.grid ? gridView(position.grid) : "", element("div", "places", ...places));
  felt.classList.toggle("four", game.names.length > 2);
  felt.setAttribute("role", "group");
  felt.setAttribute("aria-label", msg("The table"));
  return felt;
}

/** @param {Ending} ending */
export function endingView({ working }) {
  if (working.length === 0) return "";
  return element("section", "working", element("h2", "", msg("How it adds up")), element("ul", "", ...working.map((line) => element("li", "", line))));
}
