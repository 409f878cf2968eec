// Steps through a recorded game.
/* exported Viewer */

/**
 * @typedef {object} Replay
 * @property {string} title
 * @property {Judged} judged
 * @property {Game} game
 * @property {Position[]} positions
 * @property {{entry: string, status: string}} [stop] why there is no position after the last
 * @property {Ending} [ending]
 * @property {number} [start]
 * @property {Review} [review]
 * @property {boolean} [reviewable]
 * @property {string} [secrets] why hidden cards stay hidden
 */

const PLAY_INTERVAL_MS = 700;

class Viewer {
  /**
   * @param {Replay} replay
   * @param {(move: number) => string} linkOf the address of a move, which must lead to follow()
   */
  constructor(replay, linkOf) {
    this.replay = replay;
    this.linkOf = linkOf;
    this.last = replay.positions.length - 1;
    this.move = 0;
    this.timer = 0;
    this.showsPrivate = true;
    this.status = Object.assign(element("p", ""), { id: "status" });
    this.status.setAttribute("aria-live", "polite");
    this.table = element("div", "");
    this.reviewPanel = element("section", "review");
    this.reviewPanel.hidden = true;
    this.working = element("div", "", replay.ending ? endingView(replay.ending) : "");
    this.chart = new ScoreChart(replay.game.names, replay.positions, (move) => this.go(move));
    this.playButton = button(msg("Run"), () => this.togglePlay());
    this.hideButton = button(msg("Hide"), () => this.toggleHidden());
    this.slider = Object.assign(element("input", ""), { type: "range", max: String(this.last), oninput: () => this.go(Number(this.slider.value)) });
    this.links = replay.positions.map((position, move) => linkTo(position.text, linkOf(move)));
    const back = button("‹", () => this.go(this.move - 1));
    const next = button("›", () => this.go(this.move + 1));
    back.setAttribute("aria-label", msg("Back"));
    next.setAttribute("aria-label", msg("Next"));
    this.slider.setAttribute("aria-label", msg("Move"));
    this.hideButton.setAttribute("aria-label", msg("Hide the private cards"));
    this.hideButton.setAttribute("aria-pressed", "false");

    const list = Object.assign(element("ol", "moves"), { start: 0 });
    for (const link of this.links) list.append(element("li", "", link));
    if (replay.stop) list.append(element("li", "fault", replay.stop.entry));
    this.root = element("div", "viewer",
      element("div", "controls", back, this.playButton, next, this.slider, this.hideButton), this.status, this.table,
      replay.secrets ? element("p", "soft", replay.secrets) : "", this.reviewPanel, this.working, this.chart.panel,
      element("section", "", element("h2", "", msg("Moves")), list,
        element("p", "soft", msg("Each is a link to that move. Keys: ← → step, Home and End, Space plays, H hides."))));
    if (replay.review) this.showReview(replay.review);
  }

  /** @param {(Node | string)[]} content */
  fillReviewPanel(...content) {
    this.reviewPanel.hidden = false;
    this.reviewPanel.replaceChildren(element("h2", "", msg("Review")), ...content);
  }

  /** @param {Review} review */
  showReview(review) {
    this.replay.review = review;
    const linkToMove = (/** @type {string} */ label, /** @type {number} */ move) =>
      Object.assign(linkTo(label, this.linkOf(move)), { onclick: () => this.root.scrollIntoView() });
    this.fillReviewPanel(...reviewView(review, linkToMove));
    for (const move of review.worst) this.links[move].parentElement?.classList.add("costly");
    this.show(this.move);
  }

  goToNextWorst() {
    const worst = this.replay.review?.worst ?? [];
    if (worst.length > 0) this.go(worst[(worst.indexOf(this.move + 1) + 1) % worst.length] - 1);
  }

  /** @param {string | null | undefined} linked the move that the address names */
  follow(linked) {
    const usual = this.replay.start ?? (this.replay.stop ? this.last : 0);
    this.show(/^\d+$/.test(linked ?? "") ? Number(linked) : usual);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => this.go(this.move - 1),
      ArrowRight: () => this.go(this.move + 1),
      Home: () => this.go(0),
      End: () => this.go(this.last),
      KeyH: () => this.toggleHidden(),
      KeyW: () => this.goToNextWorst(),
      // On a control, Space is that control's own.
      Space: event.target instanceof Element && event.target.closest("button, summary") ? undefined : () => this.togglePlay(),
    };
    const action = actions[event.key] ?? actions[event.code];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  stop() {
    window.clearInterval(this.timer);
    this.timer = 0;
    this.playButton.textContent = msg("Run");
  }

  togglePlay() {
    if (this.timer) return this.stop();
    if (this.move === this.last) this.go(0);
    this.timer = window.setInterval(() => {
      this.go(this.move + 1);
      if (this.move === this.last) this.stop();
    }, PLAY_INTERVAL_MS);
    this.playButton.textContent = msg("Pause");
  }

  toggleHidden() {
    this.showsPrivate = !this.showsPrivate;
    this.hideButton.setAttribute("aria-pressed", String(!this.showsPrivate));
    this.show(this.move);
  }

  /** @param {number} move */
  go(move) {
    this.show(move);
    location.replace(this.linkOf(this.move));
    // On a phone the verdict would otherwise keep the last seats off the screen.
    const below = this.table.getBoundingClientRect().bottom - window.innerHeight;
    if (below > 0) window.scrollBy(0, Math.min(below + 4, Math.max(this.root.getBoundingClientRect().top, 0)));
  }

  /** @param {number} move */
  show(move) {
    this.links[this.move].removeAttribute("aria-current");
    this.move = Math.max(0, Math.min(move, this.last));
    this.links[this.move].setAttribute("aria-current", "step");
    this.slider.value = String(this.move);
    this.chart.show(this.move);
    this.working.hidden = this.move < this.last;
    const position = this.replay.positions[this.move];
    const { stop, ending } = this.move === this.last ? this.replay : { stop: undefined, ending: undefined };
    const advice = this.replay.review?.advice[this.move + 1];
    this.status.replaceChildren(
      element("span", "", msg("Move {number} of {last}: {what}.", { number: this.move, last: this.last, what: position.text }), ` ${position.news}`),
      advice ? element("strong", this.replay.review?.worst.includes(this.move + 1) ? "costly" : "", advice) : "",
      stop ? element("strong", "fault", stop.status) : "", ending ? element("strong", `result ${ending.tone}`, ending.text) : "");
    this.table.replaceChildren(tableView(this.replay.game, position, { showsPrivate: this.showsPrivate, showsHands: true, winners: ending?.winners }));
  }
}
