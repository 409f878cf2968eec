// Turns an invitation into a member's key. Opening the link spends nothing; only the button does.
/* exported InvitationScreen, invitationField */

/** @param {string} reason */
function claimRefusal(reason) {
  return new Map([
    ["no-such-invitation", msg("this invitation is unknown, or a newer one has replaced it; ask the moderator for a new link")],
    ["invitation-used", msg("this invitation has been used; go on in the browser that used it, or ask the moderator for a new link")],
    ["own-key", msg("a key cannot referee its own game; play with another key")],
    ["season-over", msg("the season is over")],
    ["season-full", msg("the season has no room for another member or key")],
  ]).get(reason);
}

/** For a link that cannot open this page: in a member's own copy, or from another browser. */
function invitationField() {
  const link = input("text");
  const problem = element("div", "");
  const form = element("form", "", labelled(msg("Invitation link"), link), problem,
    element("div", "buttons", element("button", "", msg("Open the invitation"))));
  form.onsubmit = (event) => {
    event.preventDefault();
    const fragment = link.value.trim().split("#")[1];
    if (new URLSearchParams(fragment).has("invite")) location.hash = fragment;
    else problem.replaceChildren(problemLine(msg("this invitation is cut off or changed; copy the whole link again")));
  };
  return form;
}

class InvitationScreen {
  /**
   * Members come back by the link that they joined with.
   * @param {SeasonSite} site
   */
  static isUsedHere(site) {
    const invitation = new URLSearchParams(location.hash.slice(1)).get("invite");
    return invitation !== null && site.store.get(site.entry("claim", invitation)) === site.member?.key;
  }

  /**
   * @param {App} app
   * @param {SeasonSite} site
   */
  constructor(app, site) {
    const link = new URLSearchParams(location.hash.slice(1));
    this.app = app;
    this.site = site;
    this.invitation = link.get("invite") ?? "";
    // An app that decodes the link turns the key's plus signs into spaces.
    const referee = (link.get("referee") ?? "").replaceAll(" ", "+");
    if (!/^[\da-f]{32}$/.test(this.invitation) || !referee) throw new Error(msg("this invitation is cut off or changed; copy the whole link again"));
    if (referee !== site.referee) {
      throw new Error(msg("this invitation names the referee {expected}, but this page is for {found}; ask the moderator why",
        { expected: referee, found: site.referee }));
    }
    this.root = element("div", "season");
    this.problem = element("div", "");
    this.stopped = false;
    this.load();
  }

  stop() {
    this.stopped = true;
  }

  async load() {
    try {
      const hints = await this.site.hints();
      this.root.replaceChildren(element("h1", "", msg("An invitation to {season}", { season: hints.name })),
        changeOfSeason(this.site, hints, () => this.load()) ?? this.offer());
    } catch (error) {
      this.root.replaceChildren(problemLine(error), button(msg("Try again"), () => this.load()));
    }
  }

  offer() {
    const { member, isServed } = this.site;
    const join = button(msg("Join in this browser"), async () => {
      join.disabled = true;
      this.problem.replaceChildren();
      try {
        await this.claim();
        if (!this.stopped) this.app.redraw();
      } catch (error) {
        this.problem.replaceChildren(problemLine(error));
      }
      join.disabled = false;
    }, "primary wide");
    return element("section", "",
      element("p", "", msg("The invitation works once. It ties your name to a key that is kept only in this browser, so join where you will play.")),
      element("p", "warning", msg("Did this open inside a chat or mail app? Its own browser may forget your key. Copy the link, and open it in your usual browser.")),
      member ? element("p", "", msg("This browser already plays as {name}. Joining makes a new key, and plays with that one.", { name: member.name }), " ",
        linkTo(msg("Go to the season"), "#season")) : "",
      this.problem, join,
      element("div", "buttons", copyButton(msg("Copy the link"), `${this.site.address}${location.hash}`)),
      isServed ? element("p", "soft", msg("Whoever serves this page could sign with the key in it, so use that key for this site alone.")) : "");
  }

  /**
   * A claim is repeated with the same key, so that a lost reply loses nothing.
   * @param {boolean} mustBeNew
   */
  keyForClaim(mustBeNew) {
    const { store, engine } = this.app;
    const entry = this.site.entry("claim", this.invitation);
    const known = mustBeNew ? null : store.get(entry) ?? store.get("current-key");
    const secret = known && store.get(`key/${known}`);
    /** @type {{public: string, secret: string}} */
    const key = known && secret ? { public: known, secret } : engine.call({ ask: "key", new: true });
    if (!store.setForGood(`key/${key.public}`, key.secret) || !store.setForGood(entry, key.public)) {
      throw new Error(msg("this browser will not keep a key, so the invitation was not used; open the link in another browser, and not in a private window"));
    }
    return key;
  }

  /** @returns {Promise<void>} */
  async claim(withNewKey = false) {
    const { site, invitation, app } = this;
    const key = this.keyForClaim(withNewKey);
    const { body } = app.engine.call({ ask: "claim", invitation, referee: site.referee, key: key.secret });
    const answer = await site.json("claim", body);
    if (answer.reason === "key-in-use" && !withNewKey) return this.claim(true);
    if (answer.type !== "claimed") {
      throw new Error(claimRefusal(answer.reason) ?? msg("the referee refused ({reason}): {why}", { reason: answer.reason, why: answer.message }));
    }
    app.store.useKey(key);
    site.member = { name: answer.name, key: key.public };
  }
}
