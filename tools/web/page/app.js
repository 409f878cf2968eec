// Loads the engine, and shows the screen that the address's fragment names.
/* exported startApp */

/** @typedef {{root: HTMLElement, press?: (event: KeyboardEvent) => void, follow?: (move: string | null) => void, stop?: () => void, catchUp?: () => void}} AppScreen */

/** @param {SeasonSite} [site] */
function aboutScreen(site) {
  const licences = /** @type {HTMLTemplateElement} */ (document.getElementById("licences"));
  return element("div", "", element("h1", "", msg("About Playproof")), element("section", "",
    element("p", "", msg("A code holds a whole game. This page deals the cards again, replays every move and checks the signature, so you need not trust whoever posted the score.")),
    element("p", "", msg("A valid code does not show that the player did not look at the deck or try many deals, and its name is only the signer's claim.")),
    element("p", "", site
      ? msg("The page is one file, and talks only to the season at {address}. You trust whoever gave you this copy: they could sign with the keys in it.", { address: site.address })
      : msg("The page is one file, and sends nothing anywhere. You trust whoever gave you this copy; save it to keep one that works offline."))),
  element("section", "", element("h2", "", msg("Libraries and their licences")), licences.content.cloneNode(true)));
}

class App {
  /**
   * @param {Engine} engine
   * @param {Uint8Array} module
   * @param {HTMLElement} main
   */
  constructor(engine, module, main) {
    this.engine = engine;
    this.jobs = new Jobs(module);
    this.store = new Store(engine);
    this.site = SeasonSite.ofPage(this);
    /** @type {{position: number, key: string} | undefined} Set by a button alone, so that no address can use an attempt. */
    this.wantedAttempt = undefined;
    this.place = element("div", "");
    /** @type {CheckScreen | undefined} It is kept, so that its results are there after a game was watched. */
    this.checker = undefined;
    /** @type {{text: string, judged?: Judged, reviews?: boolean} | undefined} The game that a button asked to watch. */
    this.asked = undefined;
    /** @type {string | undefined} */
    this.subject = undefined;
    /** @type {AppScreen | undefined} */
    this.screen = undefined;
    this.nav = element("nav", this.site ? "crowded" : "");
    /** @type {string | null | undefined} The language that the address named when it was last read. */
    this.linkedLanguage = undefined;
    main.append(this.nav, this.place);

    window.addEventListener("hashchange", () => this.route());
    window.addEventListener("storage", () => this.screen?.catchUp?.());
    document.addEventListener("keydown", (event) => document.querySelector("dialog") || this.screen?.press?.(event));
    document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    document.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      location.hash = "check";
      this.checkScreen().drop(event.dataTransfer);
    });
    this.route();
  }

  /**
   * The screen must be drawn again afterwards.
   * @param {string | null} named comes before the remembered language and the browser's
   */
  speak(named) {
    const wishes = [named, this.store.get("language"), ...navigator.languages].filter(Boolean);
    const { wish, lang, languages } = this.engine.call({ ask: "language", wishes });
    translate = (one, many, count) => (lang === "en" ? undefined : this.engine.call({ ask: "translate", one, many, count }).text);
    document.documentElement.lang = lang;
    this.jobs.language = wish;
    this.subject = undefined;
    if (this.asked) this.asked.judged = undefined;
    this.checker = this.checker && new CheckScreen(this).goOnFrom(this.checker);

    const switcher = Object.assign(choice(languages), { value: lang });
    switcher.setAttribute("aria-label", msg("Language"));
    switcher.onchange = () => {
      this.store.set("language", switcher.value);
      this.speak(null);
      this.route();
      this.nav.querySelector("select")?.focus();
    };
    this.nav.replaceChildren(element("strong", "", "Playproof"), this.site ? linkTo(msg("Season"), "#season") : "", linkTo(msg("Check"), "#check"), linkTo(msg("Play"), "#play"),
      linkTo(msg("Key"), "#key"), linkTo(msg("About"), "#about"), switcher);
  }

  /** @returns {GameEntry[]} */
  games() {
    return this.engine.call({ ask: "games" }).games;
  }

  checkScreen() {
    return (this.checker ??= new CheckScreen(this));
  }

  /**
   * @param {Spelled} game
   * @param {Judged} [judged] its verdict under the moderator's requirements
   * @param {boolean} [reviews] whether to review it at once
   */
  watch({ code, file }, judged, reviews) {
    this.asked = { text: code || file || "", judged, reviews };
    location.hash = code || "watch";
  }

  /**
   * @param {string} subject a code, "replay=" and a replay file, or "watch" for the game that a button asked for
   * @returns {AppScreen}
   */
  watchScreen(subject) {
    const text = subject.replace(/^replay=/, "");
    const asked = subject === "watch" || subject === this.asked?.text ? this.asked : { text, judged: undefined, reviews: false };
    if (!asked) return this.site ? new SeasonScreen(this, this.site) : this.checkScreen();
    /** @type {Replay} */
    const replay = this.engine.call({ ask: "watch", text: asked.text, referee: this.site?.pin?.referee ?? this.site?.referee });
    const verdict = verdictPanel(asked.judged ?? replay.judged, this.site?.linkedPage() ?? pageAddress());
    const title = element("h1", "unseen", replay.title);
    if (replay.positions.length === 0) return { root: element("div", "", title, verdict) };
    const address = text === subject ? subject : `replay=${encodeURIComponent(text)}`;
    const viewer = new Viewer(replay, (move) => `#${address}&move=${move}`);
    if (replay.reviewable) this.offerReview(viewer, asked.text, asked.reviews);
    return { root: element("div", "watched", title, verdict, viewer.root), press: (event) => viewer.press(event),
      follow: (move) => viewer.follow(move), stop: () => viewer.stop() };
  }

  /**
   * @param {Viewer} viewer
   * @param {string} text its game
   * @param {boolean} [atOnce]
   */
  offerReview(viewer, text, atOnce) {
    const place = element("div", "");
    const start = button(msg("Review the moves"), async () => {
      try {
        const review = await this.jobs.run({ request: { ask: "review", text } }, place, msg("Reviewing the game."));
        if (!review) return place.append(start);
        viewer.showReview(review);
        if (viewer.root.isConnected) viewer.goToNextWorst();
      } catch (error) {
        place.append(problemLine(error), start);
      }
    });
    place.append(start);
    viewer.fillReviewPanel(place);
    if (atOnce) start.click();
  }

  /** @param {{position: number, key: string}} attempt */
  beginAttempt(attempt) {
    this.wantedAttempt = attempt;
    this.redraw("attempt");
  }

  /**
   * @param {SeasonSite} site
   * @param {string} name
   * @param {string} [game]
   * @returns {AppScreen}
   */
  seasonScreen(site, name, game) {
    if ((name === "referee" || name === "invite") && !InvitationScreen.isUsedHere(site)) return new InvitationScreen(this, site);
    const attempt = name === "attempt" && (game ? site.game(game) : this.wantedAttempt);
    this.wantedAttempt = undefined;
    if (attempt) return new AttemptScreen(this, site, game, attempt);
    if (name) this.rename("season");
    return new SeasonScreen(this, site);
  }

  /**
   * Gives the screen another address, and leaves it as it is.
   * @param {string} subject
   */
  rename(subject) {
    this.subject = subject;
    history.replaceState(null, "", `#${subject}`);
  }

  /** @param {string} [subject] the same if left out */
  redraw(subject) {
    if (subject) location.hash = subject;
    this.subject = undefined;
    this.route();
  }

  /**
   * @param {string} subject
   * @returns {[string, AppScreen]} the tab that it belongs to, and the screen
   */
  screenFor(subject) {
    const [name, value] = subject.split("=");
    const game = (name === "new" || name === "daily") && this.games().find((entry) => entry.name === value);
    if (["", "season", "attempt", "referee", "invite"].includes(name)) {
      if (this.site) return ["#season", this.seasonScreen(this.site, name, value)];
      if (name) throw new Error(msg("this copy of the page has no season; open the link that the moderator sent"));
    }
    if (game) return ["#play", { root: setUpScreen(this, game, name === "daily") }];
    if (name === "game") return ["#play", new PlayScreen(this, value)];
    if (["play", "new", "daily"].includes(name)) return ["#play", { root: gamesScreen(this) }];
    if (name === "key") return ["#key", new KeyScreen(this)];
    if (name === "about") return ["#about", { root: aboutScreen(this.site) }];
    return ["#check", name === "" || name === "check" ? this.checkScreen() : this.watchScreen(subject)];
  }

  route() {
    const parts = [...new URLSearchParams(location.hash.slice(1))];
    const language = new URLSearchParams(parts).get("lang");
    if (this.linkedLanguage === undefined || (language && language !== this.linkedLanguage)) this.speak(language);
    this.linkedLanguage = language;
    const first = parts.find(([name]) => name === "invite") ?? parts.find(([name]) => name !== "move" && name !== "lang");
    const subject = first?.filter(Boolean).join("=") ?? "";
    if (subject !== this.subject) {
      this.screen?.stop?.();
      if (this.checker && this.screen === this.checker) this.checker.scrolledTo = scrollY;
      this.subject = subject;
      let tab = "";
      try {
        [tab, this.screen] = this.screenFor(subject);
      } catch (error) {
        this.screen = { root: problemLine(error) };
      }
      this.nav.querySelectorAll("a").forEach((link) => link.setAttribute("aria-current", String(link.hash === tab)));
      this.place.replaceChildren(this.screen.root);
      window.scrollTo(0, this.checker && this.screen === this.checker ? this.checker.scrolledTo : 0);
    }
    this.screen?.follow?.(new URLSearchParams(parts).get("move"));
  }
}

async function startApp() {
  const module = await moduleBytes(document.getElementById("module")?.textContent ?? "");
  new App(await Engine.load(module), module, /** @type {HTMLElement} */ (document.querySelector("main")));
}
