// A member's home: the week's game, and the standings as the logs give them.
/* exported SeasonScreen, changeOfSeason, receiptsButton, heldWarning, anotherSeasonWords */

/** @typedef {ListingRow & {line?: number, games?: {event: number, line: number}[]}} SeasonRow */

/** @param {SeasonSite} site */
function receiptsButton(site) {
  return button(msg("Save my receipts"), () => site.saveReceipts());
}

function heldWarning() {
  return element("p", "warning", msg("This event is on hold, so nobody can play until the moderator extends or closes it. Your scores and any unfinished game are kept."));
}

function anotherSeasonWords() {
  return msg("This address now has another season than on your last visit. That is right only if the moderator has begun a new one.");
}

/**
 * @param {SeasonSite} site
 * @param {Hints} hints
 * @param {() => void} goOn
 * @returns {HTMLElement | undefined} a warning, if this is not the season that was pinned
 */
function changeOfSeason(site, hints, goOn) {
  const { referee, season } = site.pin ?? hints;
  if (referee === hints.referee && season === hints.season) return undefined;
  const [words, before, after] = referee === hints.referee
    ? [anotherSeasonWords(), season, hints.season]
    : [msg("The referee's key has changed since your last visit. Someone else may have taken this address, so ask the moderator before you go on."), referee, hints.referee];
  return element("section", "", element("p", "warning", words),
    element("p", "soft", msg("Before:")), element("pre", "code", before), element("p", "soft", msg("Now:")), element("pre", "code", after),
    element("div", "buttons", receiptsButton(site), button(msg("Accept the change"), () => {
      site.trust(hints);
      goOn();
    })));
}

/** @param {number} seconds */
function timeSpan(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return msg("{days} d {hours} h", { days: Math.floor(hours / 24), hours: hours % 24 });
  if (hours > 0) return msg("{hours} h {minutes} min", { hours, minutes: minutes % 60 });
  return msg("{minutes} min {seconds} s", { minutes, seconds: seconds % 60 });
}

class SeasonScreen {
  /**
   * @param {App} app
   * @param {SeasonSite} site
   */
  constructor(app, site) {
    this.app = app;
    this.site = site;
    this.root = element("div", "season", element("p", "soft", msg("Connecting to the referee…")));
    this.top = element("div", "");
    this.standings = Object.assign(element("div", ""), { id: "standings" });
    this.clock = Object.assign(element("p", ""), { id: "clock" });
    /** @type {ListedEvent | undefined} The event that is open or held, or else the next. */
    this.event = undefined;
    /** @type {HTMLElement | undefined} It is kept, with what was typed in it, when the logs come. */
    this.joinPanel = undefined;
    this.loads = 0;
    this.loadedAt = 0;
    this.ticker = setInterval(() => this.tick(), 1000);
    this.load();
  }

  stop() {
    this.loads++;
    clearInterval(this.ticker);
    this.standings.dispatchEvent(new Event("replaced"));
  }

  async load() {
    const load = ++this.loads;
    const { site } = this;
    const evidence = site.evidence();
    let problemPlace = this.root;
    this.event = undefined;
    try {
      const hints = await site.hints();
      if (load !== this.loads) return;
      const title = element("h1", "", hints.name);
      const change = changeOfSeason(site, hints, () => this.load());
      if (change) return this.root.replaceChildren(title, change);
      this.loadedAt = site.now();
      this.event = hints.events.find(({ state }) => state !== "closed");
      this.drawTop();
      this.standings.replaceChildren();
      const keepsakes = this.keepsakes();
      this.root.replaceChildren(title, this.top, this.standings, keepsakes);
      problemPlace = this.standings;
      const results = await site.audit(hints, evidence, this.standings);
      if (load !== this.loads) return;
      if (!results) return this.standings.replaceChildren(this.refreshButton());
      await this.takeUp(results);
      keepsakes.replaceWith(this.keepsakes());
      this.drawTop(results);
      this.drawStandings(results, hints.events.some(({ log }) => log));
    } catch (error) {
      if (load !== this.loads) return;
      problemPlace.replaceChildren(problemLine(error), element("div", "buttons", button(msg("Try again"), () => this.load()),
        problemPlace === this.root && evidence.manifests.length > 0 ? receiptsButton(site) : ""));
    }
  }

  refreshButton() {
    return button(msg("Refresh"), () => this.load());
  }

  /**
   * Learns who the member is, and of games that this browser has no receipt for.
   * @param {SeasonResults} results
   */
  async takeUp({ member, events }) {
    const { site } = this;
    const known = site.member;
    const isUnlisted = known && known.key !== member.key && !member.retired.includes(known.key);
    // A claim between two events is in no log yet, so the logs may still show the key before it.
    const isWaiting = isUnlisted && known.key === site.store.get("current-key") && (events.at(-1)?.closed ?? true);
    if (member.key && !isWaiting) site.member = { name: member.name, key: member.key };
    // A restored backup or a next season may lack this member, whose link must then lead to the joining screen.
    else if (isUnlisted && events.at(-1)?.closed === false) site.member = null;
    for (const event of events) {
      for (const { name, key, start, end, voided } of event.own) {
        const line = voided ? start : end || start;
        if (!site.game(name) && line) site.keep("game", name, { position: event.position, key, line: await site.line(event, line), ended: end > 0, voided });
      }
    }
  }

  tick() {
    const { event, site } = this;
    if (!event || event.state === "held") return;
    const isOpen = event.state === "open";
    const left = (isOpen ? event.closes + 1 : event.opens) - site.now();
    const time = timeSpan(Math.max(left, 0));
    this.clock.textContent = isOpen ? msg("Time left: {time}", { time }) : msg("Opens in {time}", { time });
    this.clock.title = new Date(1000 * (isOpen ? event.closes : event.opens)).toLocaleString("sv");
    if (left <= 0 && site.now() > this.loadedAt + 1) this.load();
  }

  /** @param {SeasonResults} [results] */
  drawTop(results) {
    const { site, event, app } = this;
    const { member } = site;
    const isRetired = member && results?.member.retired.includes(member.key);
    const isRemoved = member && results?.member.removed && results.member.key === member.key;
    const logged = results?.events.find(({ position }) => position === event?.position);
    const unfinished = site.games().filter(({ ended }) => !ended);
    const hasEnded = (/** @type {KeptGame & {name: string}} */ game) => game.position !== event?.position || logged?.own.some(({ name, end }) => name === game.name && end > 0);
    const open = unfinished.find((game) => !hasEnded(game));
    const attempts = logged?.attempts ?? event?.attempts ?? 0;
    const left = logged && attempts > 0 ? Math.max(attempts - logged.used, 0) : undefined;
    const game = app.games().find(({ ruleSets }) => ruleSets.includes(event?.rules ?? ""));

    const week = element("section", "week");
    if (event) {
      week.append(element("div", "more", element("h2", "", msg("{event}: {facts}", { event: event.name, facts: game?.title ?? event.rules })),
        game ? button(msg("Rules"), () => showRules(game.manual)) : ""),
      ...(event.state === "held" ? [heldWarning(), this.refreshButton()] : [this.clock]));
      this.tick();
    } else {
      week.append(element("h2", "", msg("The season is over.")));
    }
    if (isRemoved) {
      week.append(element("p", "warning", msg("The moderator has removed {name} from this season, so you cannot play. You can still see the standings.", { name: member.name })));
    } else if (member && !isRetired) {
      week.append(Object.assign(element("p", "", msg("You play as {name}.", { name: member.name })), { id: "member" }));
      if (event?.state === "open") {
        week.append(Object.assign(element("p", "", attempts === 0 ? msg("There is no limit on attempts.")
          : msg("Attempts left: {left} of {attempts}", { left: left ?? "…", attempts })), { id: "attempts" }),
        open ? linkTo(msg("Go on with your game"), `#attempt=${open.name}`, "button primary wide")
          : left === 0 ? "" : button(msg("Begin an attempt"), () => app.beginAttempt({ position: event.position, key: member.key }), "primary wide"));
      }
    }
    const warnings = (results?.warnings ?? []).map((words) => element("p", "warning", words));
    this.top.replaceChildren(app.store.warning(), ...warnings, warnings.length > 0 ? element("div", "buttons", receiptsButton(site)) : "",
      isRetired ? element("p", "warning", msg("This browser's key has been replaced. If you did not ask for that, tell the moderator.")) : "", week,
      ...unfinished.filter(hasEnded).map(({ name }) => element("section", "more", element("p", "", msg("A game of yours ended while you were away.")),
        linkTo(msg("See it"), `#attempt=${name}`, "button"))),
      event && (isRetired || !member) ? (this.joinPanel ??= this.joining()) : "");
  }

  joining() {
    return element("section", "", element("h2", "", msg("Join")),
      element("p", "", msg("To play, open the link that the moderator sent you, or paste it here. If you have lost it, ask for a new one: your scores stay yours.")),
      invitationField(), folded(msg("Join with a key instead"), () => {
        const key = this.app.store.currentKey();
        return [element("p", "", msg("Give the moderator this public key, for `playproof season add`:")),
          Object.assign(element("pre", "code", key), { id: "public-key" }),
          element("div", "buttons", copyButton(msg("Copy the public key"), key), button(msg("I have been added"), () => this.load()))];
      }));
  }

  /**
   * @param {string} label
   * @param {AuditedEvent} event
   * @param {number} line
   */
  gameButton(label, event, line) {
    return button(label, async () => this.app.watch({ file: await this.site.line(event, line) }));
  }

  /**
   * @param {Listing} listing
   * @param {string[]} names that this member has had
   * @param {(row: SeasonRow) => (Node | string)[]} extras
   */
  table(listing, names, extras) {
    const panel = listingPanel(listing, extras);
    const own = listing.rows.findIndex(({ cells }) => names.includes(cells[1]));
    panel.querySelectorAll("tbody tr")[own]?.classList.add("mine");
    return panel;
  }

  /**
   * @param {SeasonResults} results
   * @param {boolean} hasBegun
   */
  drawStandings({ part, events, member }, hasBegun) {
    if (events.length === 0) {
      // Before the first event there is nothing to judge.
      return this.standings.replaceChildren(hasBegun && part.judged ? verdictPanel(part.judged, "") : "");
    }
    const shown = element("div", "");
    const chooser = choice([["season", msg("The whole season")], ...events.map(({ name }, index) => [String(index), name]).reverse()]);
    const last = events.length - 1;
    chooser.value = this.site.shown ?? (events[last].closed ? "season" : String(last));
    const names = member.key ? member.names : [this.site.member?.name ?? ""];
    const draw = () => {
      const event = events[Number(chooser.value)];
      shown.replaceChildren(event
        ? this.table(event.listing, names, ({ line }) => (line ? [this.gameButton(msg("Watch"), event, line)] : []))
        : this.table(part.listings[0], names, ({ games = [] }) => (games.length === 0 ? [] : [folded(msg("Games"), () => [
          element("div", "buttons", ...games.map((game) => this.gameButton(events[game.event].name, events[game.event], game.line)))])])));
    };
    chooser.onchange = () => {
      this.site.shown = chooser.value;
      draw();
    };
    draw();
    const verdict = part.judged ? verdictPanel(part.judged, "") : "";
    const isSound = ["valid", "unproven"].includes(part.judged?.verdict ?? "");
    this.standings.replaceChildren(isSound ? "" : verdict,
      element("div", "chooser", labelled(msg("Standings"), chooser), this.refreshButton()), shown, isSound ? verdict : "",
      folded(msg("What was checked"), () => part.listings.slice(1).map((listing) => listingPanel(listing, () => []))));
  }

  keepsakes() {
    const { site } = this;
    const games = site.games().filter(({ ended }) => ended);
    const row = (/** @type {KeptGame & {name: string}} */ { name, position }) => element("li", "",
      linkTo(msg("Event {position}, game {slot}", { position, slot: name.split("-")[1] }), `#attempt=${name}`));
    return element("section", "", element("h2", "", msg("Your receipts")),
      element("p", "soft", msg("This browser keeps what the referee signed for you, and checks the logs against it. Browsers can forget, so save a copy, and export your key.")),
      site.lacksRoom ? element("p", "warning", msg("This browser has no room for more manifests. It still keeps your games' receipts.")) : "",
      games.length > 0 ? folded(msg("Your games and codes"), () => [element("ul", "saved", ...games.map(row))]) : "",
      element("div", "buttons", receiptsButton(site), linkTo(msg("Export your key"), "#key", "button")));
  }
}
