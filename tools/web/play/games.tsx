// The list of games, and those in this browser with the player's figures over them.
import { useMemo, useState } from "preact/hooks";
import { confirm } from "../dialogs.js";
import { msg } from "../drawing.js";
import { store } from "../store.js";
import { timeText } from "../time.js";
import { StorageWarning, useAction } from "../widgets.js";
import { games, myGames } from "./catalogue.js";
import { Picture, showRules } from "./lessons.js";

const ROWS_AT_ONCE = 20;

function MyGames() {
  const ids = store.namesIn("game").sort();
  const { games: played, figures } = useMemo(() => myGames(), [ids.map((id) => id + store.get(`game/${id}`)?.length).join()]);
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  const { run } = useAction();
  const remove = async (id: string) => {
    await confirm(msg("Delete"), msg("Delete this game? It cannot be brought back."), msg("Delete it"));
    await store.set(`game/${id}`, undefined);
  };
  if (played.length === 0) return null;
  return (
    <section>
      <h2>{msg("My games")}</h2>
      {figures.map(({ words, game }) => <p class="figures"><a href={`#game=${played[game].id}`}>{words}</a></p>)}
      <ul class="saved">
        {played.slice(-shown).reverse().map(({ id, words }) => (
          <li class="more" key={id}>
            <span><a href={`#game=${id}`}>{words}</a><span class="soft">{timeText(parseInt(id) / 1000)}</span></span>
            <button onClick={() => run(() => remove(id))}>{msg("Delete")}</button>
          </li>
        ))}
      </ul>
      {played.length > shown && <button onClick={() => setShown(shown + ROWS_AT_ONCE)}>{msg("Show more")}</button>}
    </section>
  );
}

export function Games() {
  return (
    <>
      <h1>{msg("Play")}</h1>
      <StorageWarning />
      <div class="shelf">
        {games().map((game) => (
          <section>
            <div class="cover">
              <div><h2>{game.title}</h2><p class="soft">{game.summary}</p></div>
              <div class="fan" aria-hidden="true"><Picture game={game} picture={game.lessons[0]?.picture.split(/ =|\n/)[0] ?? ""} /></div>
            </div>
            <div class="buttons">
              {game.certifiable && <a class="button primary" href={`#daily=${game.name}`}>{msg("Daily challenge")}</a>}
              <a class="button" href={`#new=${game.name}`}>{msg("New game")}</a>
              <button onClick={() => showRules(game)}>{msg("Rules")}</button>
            </div>
          </section>
        ))}
      </div>
      <MyGames />
    </>
  );
}
