// A game in this browser alone, saved after every move.
/* exported PlayScreen */

class PlayScreen extends TableScreen {
  /**
   * @param {App} app
   * @param {string} id
   */
  constructor(app, id) {
    super(app);
    this.id = id;
    const saved = app.store.game(id);
    if (!saved) throw new Error(msg("this browser has no such game; a link to a game holds its code"));
    this.saved = saved;
    this.turn = app.engine.call({ ask: "table-turn", file: saved.file });
    this.draw();
  }

  /** @param {SavedGame} saved */
  goOnFrom(saved) {
    this.turn = this.app.engine.call({ ask: "table-turn", file: saved.file });
    this.saved = saved;
    this.draw();
  }

  /** Takes up a move that another tab has made. Returns whether there was one. */
  catchUp() {
    const stored = this.app.store.game(this.id);
    if (!stored || stored.file === this.saved.file) return false;
    this.goOnFrom(stored);
    this.say(msg("This game went on in another tab."), "fault");
    return true;
  }

  /** @param {number} move */
  play(move) {
    if (this.catchUp()) return;
    const { store, engine } = this.app;
    try {
      const { file } = engine.call({ ask: "table-move", file: this.saved.file, move, key: store.secretOf(this.saved.key), time: now() });
      store.saveGame(this.id, { ...this.saved, file });
      this.goOnFrom({ ...this.saved, file });
    } catch (error) {
      this.status.replaceChildren(problemLine(error));
    }
  }

  actions() {
    return downloadButton(msg("Save the replay file"), `${this.turn.name}-${this.id}.json`, this.saved.file);
  }

  /** @param {string} code */
  prize(code) {
    return [codePanel(code, pageAddress()),
      location.protocol === "file:" ? element("p", "soft", msg("The link works only on this device, since this page is a file here. The code works anywhere.")) : "",
      element("p", "soft", msg("Your key signed it, and browsers can forget a key."), " ", linkTo(msg("Export your key"), "#key"))];
  }

  playAgain() {
    try {
      beginGame(this.app, { ask: "table-again", file: this.saved.file });
    } catch (error) {
      this.status.replaceChildren(problemLine(error));
    }
  }

  afterwards() {
    return [button(msg("Play again"), () => this.playAgain(), "primary"), ...this.watchButtons(this.saved.file)];
  }
}
