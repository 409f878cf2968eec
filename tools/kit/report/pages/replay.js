// Steps through a recorded game.
import { ScoreChart } from "./chart.js";
import { button, element, linkTo, msg } from "./common.js";
import { reviewView } from "./review.js";
import { endingView, tableView } from "./table.js";
/** @import { Judged } from "./common.js" */
/** @import { Review } from "./review.js" */
/** @import { Ending, Game, Position } from "./table.js" */

/**
 * @typedef {object} Replay
 * @property {string} title
 * @property {Judged} judged
 * @property {Game} game
 * @property {Position[]} positions of a long game, only some
 * @property {string} [problem] why there are none
 * @property {{entry: string, status: string}} [stop] why there is no position after the last
 * @property {Ending} [ending]
 * @property {number} [start]
 * @property {Review} [review]
 * @property {boolean} [reviewable]
 * @property {string} [secrets] why hidden cards stay hidden
 */

const PLAY_INTERVAL_MS = 700;

export class Viewer {
  /**
   * @param {Replay} replay
   * @param {(move: number) => string} linkOf the address of a move, which must lead to follow()
   * @param {(move: number) => Position} [work] gives a position that the replay lacks
   */
  constructor(replay, linkOf, work) {
    this.work = work;
    this.index = 0; // Of the last listed position up to this move.
    this.replay = replay;
    this.linkOf = linkOf;
    this.last = replay.positions[replay.positions.length - 1].move;
    this.move = 0;
    this.showsNext = false; // The round that this move dealt, and not the one that it ended.
    this.timer = 0;
    this.showsPrivate = true;
    this.status = Object.assign(element("p", ""), { id: "status" });
    this.status.setAttribute("aria-live", "polite");
    this.table = element("div", "");
    this.reviewPanel = element("section", "review");
    this.reviewPanel.hidden = true;
    this.working = element("div", "", replay.ending ? endingView(replay.ending) : "");
    this.chart = new ScoreChart(replay.game.names, replay.positions, (index) => this.go(replay.positions[index]?.move ?? this.last));
    this.playButton = button(msg("Run"), () => this.togglePlay());
    this.hideButton = button(msg("Hide"), () => this.toggleHidden());
    this.slider = Object.assign(element("input", ""), { type: "range", max: String(this.last), oninput: () => this.go(Number(this.slider.value)) });
    this.links = replay.positions.map(({ text, move }) => this.linkToMove(text, move));
    const back = button("‹", () => this.step(-1));
    const next = button("›", () => this.step(1));
    back.setAttribute("aria-label", msg("Back"));
    next.setAttribute("aria-label", msg("Next"));
    this.slider.setAttribute("aria-label", msg("Move"));
    this.hideButton.setAttribute("aria-label", msg("Hide the private cards"));
    this.hideButton.setAttribute("aria-pressed", "false");
    this.hideButton.hidden = replay.game.faces.length === 0;

    const list = Object.assign(element("ol", "moves"), { start: 0 });
    this.links.forEach((link, index) => list.append(Object.assign(element("li", "", link), { value: replay.positions[index].move })));
    if (replay.stop) list.append(element("li", "fault", replay.stop.entry));
    this.root = element("div", "viewer",
      element("div", "controls", back, this.playButton, next, this.slider, this.hideButton), this.status, this.table,
      replay.secrets ? element("p", "soft", replay.secrets) : "", this.reviewPanel, this.working, this.chart.panel,
      element("section", "", element("h2", "", msg("Moves")), list,
        element("p", "soft", msg("Each is a link to that move. Keys: ← → step, Home and End, Space plays, H hides."))));
    if (replay.review) this.showReview(replay.review);
  }

  /**
   * @param {string} label
   * @param {number} move
   */
  linkToMove(label, move, showsNext = false) {
    const link = linkTo(label, this.linkOf(move));
    link.onclick = (event) => {
      event.preventDefault();
      this.go(move, showsNext);
      this.status.scrollIntoView();
    };
    return link;
  }

  /** @param {(Node | string)[]} content */
  fillReviewPanel(...content) {
    this.reviewPanel.hidden = false;
    this.reviewPanel.replaceChildren(element("h2", "", msg("Review")), ...content);
  }

  /** @param {Review} review */
  showReview(review) {
    this.replay.review = review;
    this.fillReviewPanel(...reviewView(review, (label, move) => this.linkToMove(label, move, true)));
    for (const move of review.worst) this.links[this.indexOf(move)].parentElement?.classList.add("costly");
    this.show(this.move, this.showsNext);
  }

  goToNextWorst() {
    const worst = this.replay.review?.worst ?? [];
    if (worst.length > 0) this.go(worst[(worst.indexOf(this.move + 1) + 1) % worst.length] - 1, true);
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
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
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
    const { ticks } = this.replay.game;
    let [time, reached] = [performance.now(), this.move];
    this.timer = window.setInterval(() => {
      // In real time the clock leads, from wherever the person has moved to meanwhile.
      if (this.indexOf(reached) !== this.index) reached = this.move;
      reached += ((ticks ?? 0) * Math.min(-time + (time = performance.now()), 1000)) / 1000;
      if (ticks) this.show(Math.floor(reached));
      else this.step(1);
      if (this.move === this.last) this.stop();
    }, ticks ? 1000 / Math.min(ticks, 30) : this.replay.positions[0].grid ? PLAY_INTERVAL_MS / 3 : PLAY_INTERVAL_MS);
    this.playButton.textContent = msg("Pause");
  }

  toggleHidden() {
    this.showsPrivate = !this.showsPrivate;
    this.hideButton.setAttribute("aria-pressed", String(!this.showsPrivate));
    this.show(this.move, this.showsNext);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const { positions } = this.replay;
    const staysAtMove = direction > 0 ? positions[this.index].next && !this.showsNext : this.showsNext;
    const beside = this.work ? this.move + direction : positions[this.index + direction]?.move ?? this.move;
    this.go(staysAtMove ? this.move : beside, Boolean(staysAtMove) === direction > 0);
  }

  /** @param {number} move */
  go(move, showsNext = false) {
    this.show(move, showsNext);
    try {
      history.replaceState(history.state, "", this.linkOf(this.move));
    } catch {
      // Safari allows only so many in a short time, and the next step mends the address.
    }
  }

  /** @param {number} move */
  indexOf(move) {
    const { positions } = this.replay;
    return move >= this.last ? positions.length - 1 : Math.floor(move / positions[1].move);
  }

  /** @param {number} move */
  show(move, showsNext = false) {
    const wanted = Math.max(0, Math.min(move, this.last));
    this.links[this.index].removeAttribute("aria-current");
    this.index = this.indexOf(wanted);
    this.links[this.index].setAttribute("aria-current", "step");
    const listed = this.replay.positions[this.index];
    const position = listed.move !== wanted && this.work ? this.work(wanted) : listed;
    this.move = position.move;
    this.slider.value = String(this.move);
    this.chart.show(this.index);
    this.working.hidden = this.move < this.last;
    const next = showsNext ? position.next : undefined;
    this.showsNext = Boolean(next);
    const { stop, ending } = this.move === this.last ? this.replay : { stop: undefined, ending: undefined };
    const advice = position.next && !next ? undefined : this.replay.review?.advice[this.move + 1];
    this.status.replaceChildren(
      element("span", "", msg("Move {number} of {last}: {what}.", { number: this.move, last: this.last, what: next ? msg("the next round is dealt") : position.text }),
        next ? "" : ` ${position.news}`),
      advice ? element("strong", this.replay.review?.worst.includes(this.move + 1) ? "costly" : "", advice) : "",
      stop ? element("strong", "fault", stop.status) : "", ending ? element("strong", `result ${ending.tone}`, ending.text) : "");
    this.table.replaceChildren(tableView(this.replay.game, next ?? position,
      { showsPrivate: this.showsPrivate, showsHands: true, winners: ending?.winners, before: next || this.links.length <= this.last ? undefined : this.replay.positions[this.move - 1] }));
  }
}
