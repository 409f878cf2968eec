// The scripts in this folder draw the --html reports, and the page imports them. A report joins them and drops their import
// lines, so each import takes one line, and they use no package.

/**
 * Text always goes in as a text node, so no name can become markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @type {(one: string, many?: string, count?: number) => string | undefined} Nothing means English. */
let translate = () => undefined;

/** @param {typeof translate} translator */
export function translateWith(translator) {
  translate = translator;
}

/**
 * @param {string} pattern
 * @param {Record<string, string | number>} values
 */
function filled(pattern, values) {
  return pattern.replace(/\{([a-z_]+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/**
 * A message for a person is a whole sentence or clause with named arguments, as in the C++.
 * @param {string} pattern
 * @param {Record<string, string | number>} [values]
 */
export function msg(pattern, values = {}) {
  return filled(translate(pattern) ?? pattern, values);
}

/**
 * For the page only, since a report carries no rule for plurals.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Record<string, string | number>} [values]
 */
export function plural(one, many, count, values) {
  return filled(translate(one, many, count) ?? (count === 1 ? one : many), { ...values, count });
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(label, onclick, className = "") {
  return Object.assign(element("button", className, label), { type: "button", onclick });
}

/**
 * What is one tap away. It is made at that tap, since a page may have thousands.
 * @param {string} summary
 * @param {() => (Node | string)[]} content
 */
export function folded(summary, content) {
  const details = element("details", "", element("summary", "", summary));
  details.addEventListener("toggle", () => details.append(...content()), { once: true });
  return details;
}

/**
 * @param {string} text
 * @param {HTMLElement} pressed the button, which keeps the focus
 * @returns {Promise<string>} words for that button
 */
export async function copy(text, pressed) {
  // The clipboard API is missing over plain HTTP, and the older command works everywhere so far.
  const area = element("textarea", "unseen", text);
  pressed.after(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  pressed.focus({ preventScroll: true });
  try {
    if (!copied) await navigator.clipboard.writeText(text);
    return msg("Copied");
  } catch {
    return msg("Select it and copy it by hand");
  }
}

/**
 * @param {string} label
 * @param {string} text
 */
function copyButton(label, text) {
  const made = button(label, async () => {
    made.textContent = await copy(text, made);
    setTimeout(() => (made.textContent = label), 3000);
  });
  return made;
}

/**
 * Every second part is a command. A name may hold backticks too, and keeps them.
 * @param {string} words
 */
export function splitAtCommands(words) {
  return words.split(/`((?:playproof|iconv|gzip|gunzip|minisign|\.\/run)\b[^`]*|verify|audit|replay)`/);
}

/** @param {string} words */
export function prose(words) {
  return splitAtCommands(words).map((part, index) => (index % 2 ? element("code", "", part) : part));
}

/**
 * @param {string} label
 * @param {string} href
 */
export function linkTo(label, href, className = "") {
  return Object.assign(element("a", className, label), { href });
}

/**
 * @param {string} code
 * @param {string} page the address of a page that opens it, or empty
 */
export function codePanel(code, page) {
  return element("div", "", element("pre", "code", code), element("div", "buttons",
    copyButton(msg("Copy the code"), code), page && copyButton(msg("Copy its link"), `${page}#${code}`)));
}

/** @typedef {{code?: string, file?: string}} Spelled a game as its code, or else as a replay file */
/**
 * @typedef {Spelled & {verdict: string, word: string, reason: string, headline: string, facts: string[], message: string,
 *   proves: string, details: string[][], name?: string, score?: string, places?: string, at?: string, plays?: boolean}} Judged
 */

/**
 * @param {Judged} judged
 * @param {string} page as for codePanel
 * @param {(Node | string)[]} actions
 */
export function verdictPanel(judged, page, ...actions) {
  const why = element("p", "", ...prose(msg("Why: {reason}.", { reason: judged.message })));
  const plain = judged.reason === "ok" && judged.verdict === "valid";
  const terms = () => [
    plain ? why : "",
    element("dl", "", ...[[msg("Verdict"), `${judged.verdict} (${judged.reason})`], ...judged.details]
      .flatMap(([label, words]) => [element("dt", "", label), element("dd", "", words)])),
    judged.code ? codePanel(judged.code, page) : "",
  ];
  const panel = element("section", `verdict ${judged.verdict}`,
    element("p", "lead", element("strong", "", judged.word), element("bdi", "who", judged.name ?? ""), element("b", "points", judged.score ?? "")),
    element("p", "headline", judged.headline),
    ...judged.facts.map((fact, index) => element("p", index === 0 && judged.score ? "soft" : "", ...prose(fact))),
    plain ? "" : why,
    element("p", "soft proves", ...prose(judged.proves)),
    judged.places ? element("p", "soft", msg("Found at {places}", { places: judged.places })) : "",
    element("div", "more", folded(judged.code ? msg("Keys, terms and code") : msg("Keys and terms"), terms), ...actions));
  Object.assign(panel.dataset, { verdict: judged.verdict, reason: judged.reason });
  return panel;
}

/**
 * Draws an --html report from the data that it holds.
 * @param {(data: any) => (Node | string)[]} draw
 */
export function reportFrame(draw) {
  const data = JSON.parse(document.getElementById("data")?.textContent ?? "{}");
  translate = (pattern) => data.words[pattern];
  document.title = `${data.title} · Playproof`;
  document.querySelector("main")?.append(element("h1", "", data.title), ...draw(data), element("section", "",
    element("p", "soft", msg("This page is a report and not a proof: anyone can edit one. To check it yourself, run:")),
    element("pre", "command", data.command)));
}
