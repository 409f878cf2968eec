// A game's rules, from the few kinds of Markdown that the manuals use.
/* exported showRules */

/** @param {string} text */
function withCode(text) {
  return text.replace(/\[([^\]]+)\]\([^)]*\)/g, "$1").split("`").map((part, index) => (index % 2 ? element("code", "", part) : part));
}

/** @param {string} block lines with no blank one between them */
function manualBlock(block) {
  if (block.startsWith("#")) return element("h2", "", block.replace(/^#+ /, ""));
  if (block.startsWith("|")) {
    const rows = block.split("\n").filter((line) => !/^[-| ]+$/.test(line)).map((line) => line.split("|").slice(1, -1));
    return element("div", "grid", ...rows.map((cells) => element("div", "", ...cells.map((cell) => element("span", "", ...withCode(cell.trim()))))));
  }
  const bullet = /^(?:-|\d+\.) /m;
  if (block.search(bullet) !== 0) return element("p", "", ...withCode(block));
  return element(block.startsWith("-") ? "ul" : "ol", "", ...block.split(bullet).slice(1).map((item) => element("li", "", ...withCode(item))));
}

/** @param {string} manual */
function showRules(manual) {
  const dialog = element("dialog", "manual", ...manual.trim().split(/\n\n+/).map(manualBlock));
  dialog.prepend(button(msg("Close"), () => dialog.close()));
  dialog.setAttribute("aria-label", msg("Rules"));
  dialog.onclose = () => dialog.remove();
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}
