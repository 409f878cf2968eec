// The player's key: shown, exported and imported as minisign's files.
/* exported KeyScreen */

const MOST_KEY_FILE_BYTES = 1 << 16;

class KeyScreen {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.root = element("div", "");
    this.work = element("div", "");
    this.draw();
  }

  draw() {
    const { store, engine } = this.app;
    const key = store.currentKey();
    const secret = new TextEncoder().encode(store.secretOf(key));
    const lock = input("password", { autocomplete: "new-password" });
    const exporter = element("form", "",
      labelled(msg("Passphrase for the file"), lock, msg("Optional. It takes some seconds and 1 GiB of memory, which a phone may not have.")),
      element("div", "buttons", element("button", "primary", msg("Export the secret key"))));
    exporter.onsubmit = (event) => {
      event.preventDefault();
      this.attempt(() => this.exportKey(secret, lock.value));
    };
    const earlier = store.namesIn("key").filter((other) => other !== key).map((other) => element("div", "more", element("pre", "code", other),
      button(msg("Use it"), () => this.use({ public: other, secret: store.secretOf(other) }))));
    this.root.replaceChildren(element("h1", "", msg("Your key")), store.warning(), this.work,
      element("section", "", element("p", "", msg("Your games are signed with this key. Give its public part to a moderator for their roster:")),
        Object.assign(element("pre", "code", key), { id: "public-key" }),
        element("div", "buttons", copyButton(msg("Copy the public key"), key),
          downloadButton(msg("Save it as a file"), "player.key.pub", engine.call({ ask: "key" }, secret).publicFile))),
      element("section", "", element("h2", "", msg("Keep a copy")),
        element("p", "", msg("The key is kept only in this browser, which can forget it: when its data is cleared, in a private window, or after some days without a visit. Export it, and show that file to nobody.")),
        exporter),
      element("section", "", element("h2", "", msg("Use another key")),
        element("p", "", msg("Import a key from another browser, the command line or minisign. Whoever hosts this page could change it to read your key, so import only into a copy that you trust.")),
        this.app.site?.isServed ? element("p", "warning", msg("This page comes from the season's referee, who could sign with any key in it. Do not import a key that you use elsewhere, and use this one for this site alone.")) : "",
        element("div", "buttons", filePicker(msg("Import a key file"), ([file]) => this.attempt(() => this.importKey(file)))),
        earlier.length > 0 ? element("p", "soft", msg("Your earlier keys are kept:")) : "", ...earlier));
  }

  /** @param {() => Promise<void>} work */
  async attempt(work) {
    window.scrollTo(0, 0);
    try {
      await work();
    } catch (error) {
      this.work.replaceChildren(problemLine(error));
    }
  }

  /** @param {{public: string, secret: string}} key */
  use(key) {
    this.app.store.useKey(key);
    this.work.replaceChildren(element("p", "summary", msg("New games are now signed with this key.")));
    this.draw();
  }

  /**
   * @param {Uint8Array} bytes
   * @param {string} lock
   */
  async exportKey(bytes, lock) {
    const key = await this.app.jobs.run({ request: { ask: "key", lock }, bytes }, this.work, msg("Writing the key…"));
    if (key) download("player.key", key.secret);
  }

  /** @param {File} file */
  async importKey(file) {
    if (file.size > MOST_KEY_FILE_BYTES) throw new Error(msg("{file} is far too large to be a key", { file: file.name }));
    const bytes = new Uint8Array(await file.arrayBuffer());
    const key = this.app.engine.call({ ask: "key" }, bytes);
    if (!key.locked) return this.use(key);
    const passphrase = input("password", { autocomplete: "current-password" });
    const form = element("form", "", labelled(msg("Passphrase of {file}", { file: file.name }), passphrase),
      element("div", "buttons", element("button", "primary", msg("Open the key"))));
    form.onsubmit = async (event) => {
      event.preventDefault();
      try {
        const job = { request: { ask: "key", passphrase: passphrase.value }, bytes };
        const opened = await this.app.jobs.run(job, this.work, msg("Opening the key, which takes some seconds…"));
        if (opened) this.use(opened);
      } catch (error) {
        this.work.replaceChildren(problemLine(error), element("section", "", form));
      }
    };
    this.work.replaceChildren(element("section", "", form));
    passphrase.focus();
  }
}
