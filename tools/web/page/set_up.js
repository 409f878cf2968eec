// The list of games, and the form that begins one.
/* exported gamesScreen, setUpScreen, beginGame */

/**
 * @typedef {object} GameEntry
 * @property {string} name
 * @property {string} title
 * @property {string[]} ruleSets
 * @property {string} summary
 * @property {string} manual
 * @property {number} mostSeats
 * @property {boolean} certifiable
 * @property {boolean} shufflesOrder when certified
 * @property {string[]} usualSeats
 * @property {string[]} bots
 * @property {{label: string, option: string, unset: string, values: string[], locked: string}[]} settings
 */

/** @typedef {{certify: boolean, shuffleOrder: boolean, seats: {kind: string, name: string}[], options: string[]}} Plan */

/** @param {App} app */
function gamesScreen(app) {
  return element("div", "", element("h1", "", msg("Play")), app.store.warning(),
    ...app.games().map((game) => element("section", "", element("h2", "", game.title), element("p", "soft", game.summary),
      element("div", "buttons", linkTo(msg("Play {game}", { game: game.title }), `#new=${game.name}`, "button primary"),
        game.certifiable ? linkTo(msg("Daily challenge"), `#daily=${game.name}`, "button") : "",
        button(msg("Rules"), () => showRules(game.manual))))), myGamesPanel(app));
}

/**
 * Saves the game that the request begins, and shows it.
 * @param {App} app
 * @param {object} request
 */
function beginGame({ store, engine }, request) {
  const key = store.currentKey();
  const { file } = engine.call({ ...request, key: store.secretOf(key), time: now() });
  const id = Store.newGameId();
  store.saveGame(id, { file, key });
  location.replace(`#game=${id}`);
}

/**
 * @param {App} app
 * @param {GameEntry} game
 * @param {boolean} isDaily
 */
function setUpScreen(app, game, isDaily) {
  const { store, engine } = app;
  const kinds = [["human", msg("person")], ...game.bots.map((bot) => [`bot:${bot}`, msg("bot {name}", { name: bot })]), ["", msg("empty")]];
  const seats = Array.from({ length: game.mostSeats }, () => ({ kind: choice(kinds), name: input("text") }));
  const settings = game.settings.map((setting) => ({ setting, control: choice([["", setting.unset], ...setting.values.map((value) => [value, value])]) }));
  const certify = input("checkbox", { checked: game.certifiable, disabled: !game.certifiable });
  const shuffleOrder = input("checkbox");
  const phrase = input("text");
  const problem = element("div", "");
  seats[0].name.value = store.get("name") ?? "";

  const casual = element("fieldset", "", ...seats.map(({ kind, name }, seat) => element("div", "pair",
    labelled(msg("Seat {number}", { number: seat + 1 }), kind), seat > 0 ? labelled(msg("Name of seat {number}", { number: seat + 1 }), name) : "")),
  game.mostSeats > 1 ? labelled(msg("Shuffle order"), shuffleOrder) : "", ...settings.map(({ setting, control }) => labelled(setting.label, control)));
  const lock = () => {
    casual.hidden = certify.checked;
    if (!certify.checked) return;
    seats.forEach(({ kind }, seat) => (kind.value = game.usualSeats[seat] ?? ""));
    for (const { setting, control } of settings) control.value = setting.locked;
    shuffleOrder.checked = game.shufflesOrder;
  };
  certify.onchange = lock;
  lock();
  if (isDaily) phrase.value = engine.call({ ask: "daily", time: now() }).phrase;
  /** @type {Plan | null} */
  const last = isDaily ? null : JSON.parse(store.get(`set-up/${game.name}`) ?? "null");
  if (last && !last.certify) {
    certify.checked = casual.hidden = false;
    shuffleOrder.checked = last.shuffleOrder;
    seats.forEach(({ kind, name }, seat) => {
      kind.value = last.seats[seat]?.kind ?? "";
      if (seat > 0) name.value = last.seats[seat]?.name ?? "";
    });
    for (const { setting, control } of settings)
      control.value = setting.values.find((value) => last.options.includes(`${setting.option}=${value}`)) ?? "";
  }

  const form = element("form", "", labelled(msg("Your name"), seats[0].name),
    labelled(msg("Certify"), certify, msg("The locked set-up, where a win earns a code. Untick it to choose the seats and options.")), casual,
    labelled(msg("Shared phrase"), phrase, msg("Optional. Everyone who uses it gets the same deal.")), problem,
    element("div", "buttons", element("button", "primary", msg("Start")), button(msg("Rules"), () => showRules(game.manual))));
  form.onsubmit = (event) => {
    event.preventDefault();
    const plan = {
      game: game.name, certify: certify.checked, shuffleOrder: shuffleOrder.checked, phrase: phrase.value.trim(),
      seats: seats.slice(0, certify.checked ? 1 : undefined).filter(({ kind }) => kind.value).map(({ kind, name }) => ({ kind: kind.value, name: name.value.trim() })),
      options: settings.filter(({ control }) => control.value).map(({ setting, control }) => `${setting.option}=${control.value}`),
    };
    try {
      beginGame(app, { ask: "table-begin", plan });
      store.set("name", seats[0].name.value.trim());
      // A shared deal is for one occasion, and so is its set-up.
      if (!plan.phrase) store.set(`set-up/${game.name}`, JSON.stringify(plan));
    } catch (error) {
      problem.replaceChildren(problemLine(error));
    }
  };
  return element("div", "", element("h1", "", isDaily ? msg("Daily challenge: {game}", { game: game.title }) : msg("{game} set-up", { game: game.title })), element("section", "", form));
}
