// The list of games, and the form that begins one.
/* exported gamesScreen, setUpScreen */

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

/**
 * @param {App} app
 * @param {string} id
 */
function savedGameRow({ store, engine }, id) {
  let words;
  try {
    words = engine.call({ ask: "saved", file: store.game(id)?.file }).words;
  } catch {
    words = msg("A damaged game");
  }
  // Sweden writes its dates as ISO 8601 does, which needs no translation.
  const row = element("li", "more", element("span", "", linkTo(words, `#game=${id}`),
    element("span", "soft", new Date(parseInt(id)).toLocaleString("sv"))));
  row.append(button(msg("Delete"), () => {
    if (!confirm(msg("Delete this game? It cannot be brought back."))) return;
    store.remove(`game/${id}`);
    row.remove();
  }));
  return row;
}

/** @param {App} app */
function gamesScreen(app) {
  const rowsAtOnce = 20;
  const ids = app.store.namesIn("game").sort().reverse();
  const list = element("ul", "saved");
  const more = button(msg("Show more"), () => {
    list.append(...ids.splice(0, rowsAtOnce).map((id) => savedGameRow(app, id)));
    more.hidden = ids.length === 0;
  });
  const saved = ids.length > 0 ? element("section", "", element("h2", "", msg("Saved games")), list, more) : "";
  more.click();
  return element("div", "", element("h1", "", msg("Play")), app.store.warning(),
    ...app.games().map((game) => element("section", "", element("h2", "", game.title), element("p", "soft", game.summary),
      element("div", "buttons", linkTo(msg("Play {game}", { game: game.title }), `#new=${game.name}`, "button primary"),
        button(msg("Rules"), () => showRules(game.manual))))), saved);
}

/**
 * @param {App} app
 * @param {GameEntry} game
 */
function setUpScreen({ store, engine }, game) {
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
      const key = store.currentKey();
      const { file } = engine.call({ ask: "begin", plan, key: store.secretOf(key), time: now() });
      const id = Store.newGameId();
      store.set("name", seats[0].name.value.trim());
      store.saveGame(id, { file, key });
      location.replace(`#game=${id}`);
    } catch (error) {
      problem.replaceChildren(problemLine(error));
    }
  };
  return element("div", "", element("h1", "", msg("{game} set-up", { game: game.title })), element("section", "", form));
}
