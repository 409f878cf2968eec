// The games of a log that was checked. The file is read again for each few, so it may be of any length.
/* exported logGamesPanel */

/** @typedef {{path: string, refereed: boolean, players: string[]}} CheckedLog */
/** @typedef {{rows: {game: number, words: string, file: string}[], notes: string[], after?: number}} GamesOfLog */

/**
 * @param {App} app
 * @param {JobFile} file
 * @param {CheckedLog} log
 */
function logGamesPanel(app, file, { refereed, players }) {
  const player = choice([["", msg("Everyone")], ...[...new Set(players)].map((name) => [name, name])]);
  const result = choice([["", msg("All games")], ["won", msg("Won")], ["lost", msg("Lost")]]);
  const from = input("number", { min: "1", max: "1000000000000", inputMode: "numeric", placeholder: "1" });
  const list = element("ul", "saved");
  const place = element("div", "");

  const showMore = async (/** @type {object} */ request) => {
    try {
      /** @type {GamesOfLog | null} */
      const found = await app.jobs.run({ request, files: [file] }, place, msg("Reading the log…"));
      if (!found) return;
      list.append(...found.rows.map((row) => element("li", "more",
        element("span", "", element("strong", "", `${row.game}. `), element("bdi", "", row.words)), button(msg("Watch"), () => app.watch(row)))),
      ...found.notes.map((note) => element("li", "soft", note)));
      const { after } = found;
      if (after !== undefined) place.append(button(msg("Show more"), () => showMore({ ...request, after })));
      if (!list.querySelector("button")) place.append(element("p", "", msg("No game fits.")));
    } catch (error) {
      place.replaceChildren(problemLine(error));
    }
  };
  const showFirst = () => {
    // In a tournament a win is somebody's; a referee's game has only one player.
    result.disabled = !refereed && !player.value;
    if (result.disabled) result.value = "";
    if (!from.reportValidity()) return;
    list.replaceChildren();
    showMore({ ask: "log-games", files: [{ name: file.name, path: "0" }], player: player.value, result: result.value, from: Number(from.value) });
  };
  player.onchange = result.onchange = from.onchange = showFirst;

  const games = folded(msg("The games in this log"), () => {
    showFirst();
    return [labelled(msg("Player"), player), element("div", "pair", labelled(msg("Result"), result), labelled(msg("From game"), from)),
      element("p", "soft", msg("This list checks nothing. A game is checked when you watch it.")), list, place];
  });
  return element("section", "log-games", games);
}
