// The games in this browser, and the player's figures over them.
/* exported myGamesPanel */

const GAME_ROWS_AT_ONCE = 20;

/**
 * @param {Store} store
 * @param {string} id
 */
function savedFile(store, id) {
  try {
    return String(store.game(id)?.file);
  } catch {
    return ""; // It is then listed as damaged.
  }
}

/**
 * @param {App} app
 * @param {string} id
 * @param {string} words
 */
function savedGameRow(app, id, words) {
  // Sweden writes its dates as ISO 8601 does, which needs no translation.
  return element("li", "more", element("span", "", linkTo(words, `#game=${id}`), element("span", "soft", new Date(parseInt(id)).toLocaleString("sv"))),
    button(msg("Delete"), () => {
      if (!confirm(msg("Delete this game? It cannot be brought back."))) return;
      app.store.remove(`game/${id}`);
      app.redraw();
    }));
}

/** @param {App} app */
function myGamesPanel(app) {
  const ids = app.store.namesIn("game").sort();
  if (ids.length === 0) return "";
  /** @type {{games: string[], figures: {words: string, game: number}[]}} */
  const { games, figures } = app.engine.call({ ask: "my-games", files: ids.map((id) => savedFile(app.store, id)) });
  const unlisted = ids.map((id, index) => ({ id, words: games[index] })).reverse();
  const list = element("ul", "saved");
  const more = button(msg("Show more"), () => {
    list.append(...unlisted.splice(0, GAME_ROWS_AT_ONCE).map(({ id, words }) => savedGameRow(app, id, words)));
    more.hidden = unlisted.length === 0;
  });
  more.click();
  return element("section", "", element("h2", "", msg("My games")),
    ...figures.map(({ words, game }) => element("p", "figures", linkTo(words, `#game=${ids[game]}`))), list, more);
}
