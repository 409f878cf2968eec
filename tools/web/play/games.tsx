// The list of games, and those in this browser with the player's figures over them.
import { useMemo, useState } from "preact/hooks";
import { chosen, withoutRules } from "../check/files.js";
import { confirm } from "../dialogs.js";
import { msg } from "../drawing.js";
import { edition } from "../engine.js";
import { removeRules, wasDropped } from "../rules.js";
import { store } from "../store.js";
import { timeText } from "../time.js";
import { FilePicker, StorageWarning, useAction } from "../widgets.js";
import { gameNamed, games, myGames } from "./catalogue.js";
import { Picture, showRules } from "./lessons.js";

const ROWS_AT_ONCE = 20;

function MyGames() {
  const ids = store.namesIn("game").sort();
  const { games: played, figures } = useMemo(() => myGames(), [ids.map((id) => id + store.get(`game/${id}`)?.length).join(), edition()]);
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

export function RulesPicker() {
  return <FilePicker label={msg("Choose a game's .js file")} multiple take={(files) => void withoutRules(chosen(files))} />;
}

export function Games() {
  return (
    <>
      <h1>{msg("Play")}</h1>
      <StorageWarning />
      <div class="shelf">
        {[...games().filter(({ digest }) => digest).reverse(), ...games().filter(({ digest }) => !digest)].map((game) => (
          <section>
            <div class="cover">
              <div><h2>{game.title}</h2><p class="soft">{game.summary}</p>{game.digest && <p class="soft">{msg("digest {digest}", { digest: game.digest.slice(0, 24) })}</p>}</div>
              <div class="fan" aria-hidden="true"><Picture game={game} picture={game.lessons[0]?.picture.split(/ =|\n/)[0] ?? ""} /></div>
            </div>
            <div class="buttons">
              {gameNamed(game.name) === game && (
                <>
                  {game.certifiable && <a class="button primary" href={`#daily=${game.name}`}>{msg("Daily challenge")}</a>}
                  <a class="button" href={`#new=${game.name}`}>{msg("New game")}</a>
                </>
              )}
              <button onClick={() => showRules(game)}>{msg("Rules")}</button>
              {wasDropped(game.digest) && <button onClick={() => void removeRules(game.digest ?? "")}>{msg("Remove")}</button>}
            </div>
          </section>
        ))}
      </div>
      <p class="soft">{msg("Anyone can write a game in one file of JavaScript. Drop it on this page to play it and check its codes.")}</p>
      <div class="buttons"><RulesPicker /></div>
      <MyGames />
    </>
  );
}
