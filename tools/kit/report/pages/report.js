// The results of `verify` and `audit`: verdicts and tables, as the program laid them out.
import { codePanel, element, folded, linkTo, msg, prose, verdictPanel } from "./common.js";
/** @import { Judged, Spelled } from "./common.js" */

/** @typedef {Spelled & {cells: string[], interval?: number[], log?: number}} ListingRow */
/** @typedef {{title: string, columns: string[], main: number, rows: ListingRow[], note: string, banner?: string}} Listing */
/**
 * @typedef {{title?: string, judged?: Judged, summary?: string, listings: Listing[], itemsTitle?: string,
 *   items?: Judged[], number?: number}} Part
 */
/** @typedef {{parts: Part[], warnings: string[], link: string}} Results */
/** @typedef {(game: Spelled) => Node | string} WatchControl */

/** @param {number[]} interval its ends, from 0 to 1 */
function intervalBar([low, high]) {
  const span = element("span", "");
  span.style.left = `${100 * low}%`;
  span.style.width = `${100 * (high - low)}%`;
  const bar = element("div", "interval", span);
  bar.setAttribute("aria-hidden", "true");
  return bar;
}

/**
 * On a phone the main columns share a line, and the others go under it with their titles.
 * @param {Listing} listing
 * @param {(row: ListingRow) => (Node | string)[]} extras
 */
function listingPanel({ title, columns, main, rows, note, banner }, extras) {
  const classOf = (/** @type {number} */ column) => (column === 1 ? "name" : column < main ? "main" : "minor");
  const lines = rows.map((row) => element("tr", "", ...row.cells.map((text, column) => {
    const cell = element("td", classOf(column), element("bdi", "", column === 1 && row.log ? linkTo(text, `#log-${row.log}`) : text));
    cell.classList.toggle("number", /^[-\d.% ]+$/.test(text) && text.length < 24);
    cell.classList.toggle("blank", text === "");
    cell.dataset.title = columns[column];
    return cell;
  }), element("td", "extras", row.interval ? intervalBar(row.interval) : "", ...extras(row))));
  const titles = element("tr", "", ...columns.map((text, column) => element(text ? "th" : "td", classOf(column), text)), element("td", "minor"));
  return element("section", "", element("h2", "", title), banner ? element("p", "warning banner", banner) : "",
    rows.length > 0 ? element("table", "", element("thead", "", titles), element("tbody", "", ...lines)) : "",
    element("p", rows.length > 0 ? "soft notes" : "notes", ...prose(note)));
}

/**
 * @param {Results} results
 * @param {WatchControl} watch
 * @param {(item: Judged) => Node | string} [trace] shows where an item was found
 * @returns {(Node | string)[]}
 */
export function reportView({ parts, warnings, link }, watch, trace) {
  const partView = (/** @type {Part} */ { title, judged, summary, listings, itemsTitle, items = [], number }) => {
    const extras = (/** @type {ListingRow} */ row) => {
      const { code } = row;
      if (!code && !row.file) return [];
      return [element("div", "more", code ? folded(msg("Code"), () => [codePanel(code, link)]) : "", watch(row))];
    };
    const tables = listings.map((listing) => listingPanel(listing, extras));
    const verdicts = items.map((item) => verdictPanel(item, link, item.plays ? watch(item) : ""));
    verdicts.forEach((panel, index) => panel.append(trace?.(items[index]) ?? ""));
    if (verdicts.length === 1 && listings.length === 0) return verdicts;
    return [title ? Object.assign(element("h2", "", title), number ? { id: `log-${number}`, className: "log" } : {}) : "", judged ? verdictPanel(judged, link) : "",
      summary ? element("p", "summary", summary) : "", ...tables,
      verdicts.length > 0 ? element("h2", "", itemsTitle ?? "") : "", ...verdicts];
  };
  return [...warnings.map((warning) => element("p", "warning", ...prose(warning))), ...parts.flatMap(partView)];
}
