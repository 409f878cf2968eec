// Each seat's score over a game.
import { element, msg } from "./common.js";
import { inColourOf } from "./table.js";
/** @import { Position } from "./table.js" */

const CHART_WIDTH = 1000;
const CHART_HEIGHT = 100;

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

export class ScoreChart {
  /**
   * @param {string[]} names
   * @param {Position[]} positions
   * @param {(move: number) => void} go
   */
  constructor(names, positions, go) {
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
    const svg = shape("svg", { class: "chart", viewBox: `0 0 ${CHART_WIDTH} ${CHART_HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": msg("Each seat's score after every move") });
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
