// The pages of `audit` and `verify`: verdicts and tables, as the program laid them out.
/* global msg, element, readData, setTitle, verdictPanel, tableOf, checkAgainPanel */

/** @typedef {{title: string, rows: string[][], explained: boolean, intervals?: number[][], note: string}} Listing */
/** @typedef {{title?: string, judged?: Judged, listings: Listing[]}} Part */

/**
 * @param {number[]} interval its ends, from 0 to 1
 * @returns {HTMLElement}
 */
function intervalBar([low, high]) {
  const span = element("span", "");
  span.style.left = `${100 * low}%`;
  span.style.width = `${100 * (high - low)}%`;
  const bar = element("div", "interval", span);
  bar.setAttribute("aria-hidden", "true");
  return bar;
}

/**
 * @param {Listing} listing
 * @returns {HTMLElement}
 */
function listingPanel({ title, rows, explained, intervals, note }) {
  const cells = rows.map((row, index) =>
    intervals ? [...row, index === 0 ? msg("0 to 100%") : intervalBar(intervals[index - 1])] : row);
  return element("section", "", element("h2", "", title), cells.length > 1 ? tableOf(title, cells, explained) : "", element("p", "soft", note));
}

/** @param {{title: string, command: string, parts: Part[]}} report */
function showReport(report) {
  const main = setTitle(report.title);
  for (const part of report.parts) {
    if (part.title) main.append(element("h2", "", part.title));
    if (part.judged) main.append(verdictPanel(part.judged));
    main.append(...part.listings.map(listingPanel));
  }
  main.append(checkAgainPanel(report.command));
}

showReport(readData());
