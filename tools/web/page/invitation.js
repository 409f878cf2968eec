// Signs a member in by their link. Opening the link changes nothing; only the button does.
/* exported InvitationScreen, invitationField */

/** @typedef {{public: string, secret: string}} KeyPair */

/** @param {string} reason */
function claimRefusal(reason) {
  return new Map([
    ["no-such-invitation", msg("this invitation is unknown, or a newer one has replaced it; ask the moderator for a new link")],
    ["invitation-used", msg("this invitation has been used; go on in the browser that used it, or ask the moderator for a new link")],
    ["own-key", msg("a key cannot referee its own game; play with another key")],
    ["removed", msg("the moderator has removed you from this season")],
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
    return invitation !== null && site.keysClaimedWith(invitation).includes(site.member?.key ?? "");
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
      ...(isServed ? [
        element("p", "", msg("This link signs you in on any device, so keep it.")),
        element("p", "warning", msg("Whoever has this link can play as you. Show it to nobody.")),
      ] : [
        element("p", "", msg("This copy of the page joins with a key of its own, which is kept only in this browser.")),
        element("p", "warning", msg("Until you join here, whoever has this link can play as you. Joining ends the link, and signs out every device that used it. Your scores stay yours.")),
      ]),
      member ? element("p", "", msg("This browser already plays as {name}. After joining, it plays as this link's member.", { name: member.name }), " ",
        linkTo(msg("Go to the season"), "#season")) : "",
      this.problem, join,
      element("div", "buttons", copyButton(msg("Copy the link"), `${this.site.address}${location.hash}`)),
      isServed ? element("p", "soft", msg("Whoever serves this page could sign with the key in it, so use that key for this site alone.")) : "");
  }

  /**
   * @param {string | null | undefined} key
   * @returns {KeyPair | undefined}
   */
  storedKey(key) {
    const secret = key && this.app.store.get(`key/${key}`);
    return key && secret ? { public: key, secret } : undefined;
  }

  /**
   * @param {KeyPair} key
   * @param {boolean} isOwn An own key is noted first and claimed with again, so that a lost reply loses nothing.
   */
  async claimWith(key, isOwn) {
    const { site, invitation, app: { store, engine } } = this;
    const entry = site.entry("claim", invitation);
    if (!store.setForGood(`key/${key.public}`, key.secret) || (isOwn && !store.setForGood(entry, key.public))) {
      throw new Error(msg("this browser will not keep a key, so you cannot play in it; open the link in another browser"));
    }
    const { body } = engine.call({ ask: "claim", invitation, referee: site.referee, key: key.secret });
    const answer = await site.json("claim", body);
    if (answer.type === "claimed") {
      store.set(entry, key.public);
      store.useKey(key);
      site.member = { name: answer.name, key: key.public };
    }
    return answer;
  }

  async claim() {
    const { site, invitation, app: { store, engine } } = this;
    const earlier = this.storedKey(store.get(site.entry("claim", invitation)));
    const newKey = () => engine.call({ ask: "key", new: true });
    let answer;
    if (site.isServed) {
      answer = await this.claimWith(engine.call({ ask: "link-key", invitation }), false);
      // Release 1.1.0 claimed with a key of the browser's own.
      if (answer.reason === "invitation-used" && earlier) answer = await this.claimWith(earlier, true);
    } else {
      answer = await this.claimWith(earlier ?? this.storedKey(store.get("current-key")) ?? newKey(), true);
      if (answer.reason === "key-in-use") answer = await this.claimWith(newKey(), true);
    }
    if (answer.type !== "claimed") {
      throw new Error(claimRefusal(answer.reason) ?? msg("the referee refused ({reason}): {why}", { reason: answer.reason, why: answer.message }));
    }
  }
}
