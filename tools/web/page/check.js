// The screen that checks codes, threads, replay files and logs.
/* exported CheckScreen */

/** @typedef {{role: string, name: string, blob: Blob, typed?: boolean}} JobFile */

/** A requirement that may be typed, or chosen as a file. */
class TextOrFile {
  /**
   * @param {string} role
   * @param {string} label
   * @param {string} hint
   * @param {HTMLInputElement | HTMLTextAreaElement} field
   */
  constructor(role, label, hint, field) {
    this.role = role;
    this.label = label;
    this.field = field;
    /** @type {File[]} */
    this.chosen = [];
    this.names = element("span", "buttons");
    this.root = element("div", role, labelled(label, field, hint),
      element("div", "buttons", filePicker(msg("Choose a file"), (files) => this.choose(files), ["receipt", "event"].includes(role)), this.names));
  }

  /** @param {File[]} files */
  choose(files) {
    this.chosen = files;
    this.field.disabled = files.length > 0;
    this.names.replaceChildren(...(files.length ? [files.map(({ name }) => name).join(", "), button(msg("Remove"), () => this.choose([]))] : []));
  }

  /** @returns {JobFile[]} */
  files() {
    if (this.chosen.length > 0) return this.chosen.map((blob) => ({ role: this.role, name: blob.name, blob }));
    return this.field.value.trim() ? [{ role: this.role, name: this.label, blob: new Blob(["\ufeff", this.field.value]),
      typed: ["referee", "event"].includes(this.role) }] : [];
  }
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<JobFile[]>} its files but the hidden ones, in order of their paths
 */
async function filesBelow(entry, role = "input") {
  if (entry.isFile) {
    const blob = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return [{ role, name: entry.fullPath.slice(1), blob }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (let more; (more = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length > 0;) entries.push(...more);
  const shown = entries.filter(({ name }) => !name.startsWith(".")).sort((one, other) => (one.name < other.name ? -1 : 1));
  return (await Promise.all(shown.map((below) => filesBelow(below, "in-folder")))).flat();
}

class CheckScreen {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {JobFile[]} */
    this.inputs = [];
    this.scrolledTo = 0; // For the way back from a game.
    this.text = Object.assign(element("textarea", ""), { rows: 4, spellcheck: false, placeholder: "PP1-CALC-…" });
    this.text.addEventListener("input", () => this.take([]));
    this.text.addEventListener("paste", () => setTimeout(() => this.run()));
    this.inputNames = element("p", "soft");
    this.given = [
      new TextOrFile("roster", msg("Roster"), msg("A name and a public key on each line, or a spreadsheet's export"), element("textarea", "")),
      new TextOrFile("referee", msg("Referee"), msg("Their public key, which begins with RW"), input("text")),
      new TextOrFile("event", msg("Event"), msg("Its ID, or better its log, which shows whether a game counts"), input("text")),
      new TextOrFile("receipt", msg("Receipts"), msg("Games that a log must hold"), input("text")),
    ];
    this.phrase = input("text");
    this.since = input("date");
    this.until = input("date");
    this.certified = input("checkbox");
    this.encoding = input("text", { placeholder: "cp949" });
    this.results = Object.assign(element("div", ""), { id: "results", tabIndex: -1 });

    const form = element("form", "", labelled(msg("Paste a code or a whole thread, or drop files here"), this.text), this.inputNames,
      element("details", "", element("summary", "", msg("For moderators: roster, referee, event, phrase and dates")),
        ...this.given.map(({ root }) => root), labelled(msg("Phrase of the shared deal"), this.phrase),
        element("div", "pair", labelled(msg("First day"), this.since), labelled(msg("Last day"), this.until)),
        labelled(msg("Only certified games"), this.certified),
        labelled(msg("Encoding"), this.encoding, msg("Only for a file that is not in UTF-8"))),
      element("div", "buttons", element("button", "primary", msg("Check")),
        filePicker(msg("Choose files"), (files) => this.check(files.map((blob) => ({ role: "input", name: blob.name, blob }))), true)));
    form.onsubmit = (event) => {
      event.preventDefault();
      this.run();
    };
    this.root = element("div", "", element("h1", "", msg("Check a score")), element("section", "", form), this.results,
      element("p", "soft", msg("Everything is checked in this browser. Nothing is sent anywhere.")));
  }

  /**
   * Takes over what was given on the screen in another language, and checks it again.
   * @param {CheckScreen} earlier
   */
  goOnFrom(earlier) {
    for (const name of /** @type {const} */ (["text", "phrase", "since", "until", "encoding"])) this[name].value = earlier[name].value;
    earlier.given.forEach(({ field, chosen }, index) => {
      this.given[index].field.value = field.value;
      this.given[index].choose(chosen);
    });
    this.certified.checked = earlier.certified.checked;
    this.take(earlier.inputs);
    earlier.results.dispatchEvent(new Event("replaced"));
    if (earlier.results.hasChildNodes()) this.run();
    return this;
  }

  /** @param {JobFile[]} files these stand in for the pasted text */
  take(files) {
    this.inputs = files;
    if (files.length > 0) this.text.value = "";
    this.inputNames.textContent = files.length === 0 ? ""
      : plural("{name}", "{count} files, the first of them {name}", files.length, { name: files[0].name });
  }

  /** @param {JobFile[]} files */
  check(files) {
    this.take(files);
    this.run();
  }

  /** @param {DataTransfer} dropped */
  async drop(dropped) {
    const plain = [...dropped.files].map((blob) => ({ role: "input", name: blob.name, blob }));
    const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    try {
      this.check(entries.some(({ isDirectory }) => isDirectory) ? (await Promise.all(entries.map((entry) => filesBelow(entry)))).flat() : plain);
    } catch {
      this.results.replaceChildren(problemLine(msg("this browser would not read that folder; choose its files instead")));
    }
  }

  async run() {
    const requirements = { seed: this.phrase.value || undefined, certified: this.certified.checked,
      encoding: this.encoding.value.trim() || undefined, since: this.since.value || undefined, until: this.until.value || undefined };
    // A BOM says that typed text is UTF-8, whatever encoding the files are in.
    const pasted = { role: "input", name: msg("pasted text"), blob: new Blob(["\ufeff", this.text.value]) };
    const files = [...this.given.flatMap((given) => given.files()), ...(this.inputs.length > 0 ? this.inputs : [pasted])];
    const sources = (/** @type {string[]} */ ...roles) => files.flatMap(({ role, name, typed }, index) => (
      roles.includes(role) ? [{ name, path: String(index), inFolder: role === "in-folder", typed }] : []));
    const request = { ask: "check", ...requirements, files: sources("input", "in-folder"), roster: sources("roster"),
      referees: sources("referee"), events: sources("event"), receipts: sources("receipt") };
    try {
      if (this.inputs.length === 0 && !this.text.value.trim()) throw new Error(msg("there is nothing to check; paste a code, or choose a file"));
      if (this.since.validity.badInput || this.until.validity.badInput) throw new Error(msg("a date is incomplete; finish it or clear it"));
      const results = await this.app.jobs.run({ request, files }, this.results, msg("Checking…"));
      if (results) this.show(results, files);
    } catch (error) {
      this.results.replaceChildren(problemLine(error));
    }
    this.results.focus({ preventScroll: true });
    this.results.scrollIntoView({ block: this.results.offsetHeight > innerHeight ? "start" : "nearest" });
  }

  /**
   * @param {{parts: (Part & {csv?: string, text?: string, log?: CheckedLog})[], warnings: string[], memoryBytes: number}} results
   * @param {JobFile[]} files that gave them
   */
  show({ parts, warnings, memoryBytes }, files) {
    /** @type {WatchControl} */
    const watch = (game, judged) => (game.code || game.file ? button(msg("Watch"), () => this.app.watch(game, judged))
      : element("span", "soft", msg("Check it alone to watch it.")));
    const link = pageAddress();
    this.results.dataset.memoryBytes = String(memoryBytes);
    this.results.replaceChildren(...reportView({ parts: [], warnings, link }, watch), ...parts.flatMap((part) => {
      // One game needs no leaderboard above its verdict.
      const alone = part.items?.length === 1;
      const { csv, text } = part;
      const view = reportView({ parts: [alone ? { ...part, listings: [] } : part], warnings: [], link }, watch);
      if (csv && text && !alone) {
        view.splice(view.findIndex((node) => node instanceof Element && node.querySelector("table")), 0, element("div", "buttons",
          downloadButton(msg("Save as CSV"), "leaderboard.csv", csv), copyButton(msg("Copy for a forum"), text)));
      }
      return part.log ? [...view, logGamesPanel(this.app, files[Number(part.log.path)], part.log)] : view;
    }));
  }
}
