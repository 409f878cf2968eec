// The small pieces that several screens share.
/* exported input, labelled, choice, filePicker, downloadButton, problemLine, pageAddress, now */

/**
 * @param {string} type
 * @param {Partial<HTMLInputElement>} [properties]
 */
function input(type, properties = {}) {
  return Object.assign(element("input", ""), { type, autocomplete: "off", spellcheck: false, autocapitalize: "off" }, properties);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
function labelled(label, control, hint = "") {
  const isBox = control instanceof HTMLInputElement && control.type === "checkbox";
  const words = element("span", "", label, hint && element("span", "soft", hint));
  return isBox ? element("label", "tick", control, words) : element("label", "field", words, control);
}

/** @param {string[][]} options each a value and its label */
function choice(options) {
  return element("select", "", ...options.map(([value, label]) => Object.assign(element("option", "", label), { value })));
}

/**
 * A button in the page's own words, which the browser's control would not be.
 * @param {string} label
 * @param {(files: File[]) => void} take
 */
function filePicker(label, take, multiple = false) {
  const picker = input("file", { multiple, hidden: true });
  picker.onchange = () => {
    take([...(picker.files ?? [])]);
    picker.value = "";
  };
  return element("span", "", button(label, () => picker.click()), picker);
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(linkTo("", href), { download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string} text
 */
function downloadButton(label, name, text) {
  return button(label, () => download(name, text));
}

/** @param {unknown} error */
function problemLine(error) {
  const line = element("p", "warning problem", msg("That did not work: {problem}.", { problem: error instanceof Error ? error.message : String(error) }));
  line.setAttribute("role", "alert");
  return line;
}

function pageAddress() {
  return location.href.split("#")[0];
}

function now() {
  return Math.floor(Date.now() / 1000);
}
