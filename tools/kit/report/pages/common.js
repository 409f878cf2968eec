"use strict";
/* exported msg, plural, element, readData, setTitle, verdictPanel, tableOf, checkAgainPanel */

/**
 * Text always goes in as a text node, so no name can become markup.
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * A message for a person is a whole sentence or clause with named arguments, as in the C++.
 * @param {string} pattern
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
function msg(pattern, values = {}) {
  return pattern.replace(/\{([a-z_]+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Record<string, string | number>} values
 * @returns {string}
 */
function plural(one, many, count, values) {
  return msg(count === 1 ? one : many, { ...values, count });
}

/** @returns {any} */
function readData() {
  return JSON.parse(document.getElementById("data")?.textContent ?? "{}");
}

/**
 * @param {string} title
 * @returns {HTMLElement} where the page's content goes
 */
function setTitle(title) {
  document.title = `${title} · Playproof`;
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  main.append(element("h1", "", title));
  return main;
}

/** @typedef {{verdict: string, reason: string, message: string, proves: string, details: string[]}} Judged */

/**
 * @param {Judged} judged
 * @returns {HTMLElement}
 */
function verdictPanel(judged) {
  const reason = judged.verdict === "valid" ? "" : ` (${judged.reason})`;
  return element("section", `verdict ${judged.verdict}`,
    element("p", "", element("strong", "", judged.verdict), `${reason}: ${judged.message}`),
    ...[...judged.details, judged.proves].map((line) => element("p", "soft", line)));
}

/**
 * @param {string} label
 * @param {(Node | string)[][]} rows the titles first
 * @param {boolean} explained whether the last column holds sentences
 * @returns {HTMLElement}
 */
function tableOf(label, [titles, ...rows], explained) {
  // A last column of sentences goes under its row, where it is read without scrolling sideways.
  const columns = titles.length - (explained ? 1 : 0);
  const cellOf = (/** @type {Node | string} */ cell) =>
    element("td", typeof cell === "string" && /^[-\d.% ]+$/.test(cell) ? "number" : "", element("bdi", "", cell));
  const linesOf = (/** @type {(Node | string)[]} */ row) => {
    const line = element("tr", "", ...row.slice(0, columns).map(cellOf));
    if (!explained) return [line];
    line.className = "explained";
    const why = element("td", "why", element("div", "", row[columns]));
    why.setAttribute("colspan", String(columns));
    return [line, element("tr", "", why)];
  };
  const scroller = element("div", "scrolls", element("table", "",
    element("thead", "", element("tr", "", ...titles.slice(0, columns).map((title) => element("th", "", title)))),
    element("tbody", "", ...rows.flatMap(linesOf))));
  scroller.tabIndex = 0;
  scroller.setAttribute("role", "region");
  scroller.setAttribute("aria-label", label);
  return scroller;
}

/**
 * @param {string} command
 * @returns {HTMLElement}
 */
function checkAgainPanel(command) {
  return element("section", "",
    element("p", "soft", msg("This page is a report and not a proof: anyone can edit one. To check it yourself, run:")),
    element("pre", "", command));
}
