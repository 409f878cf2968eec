// A game in this browser alone. Its signed replay file is all its state, and is saved after every move.
import { useMemo, useRef } from "preact/hooks";
import { pageAddress } from "../address.js";
import { msg } from "../drawing.js";
import { call } from "../engine.js";
import { backUp } from "../keys/key-screen.js";
import { isBackedUp, secretOf } from "../keys/keyring.js";
import { store } from "../store.js";
import { now } from "../time.js";
import { download, Problem, useAction } from "../widgets.js";
import { beginGame, certifiedPlan, gameNamed, openingSteps, type SavedGame, type Step, type Turn } from "./catalogue.js";
import { dailyPhrase, isDaily, NextDaily } from "./daily.js";
import { End } from "./ending.js";
import { LocalTicks } from "./local-ticks.js";
import { Table } from "./table.js";

function Afterwards({ turn: { game, code }, saved }: { turn: Turn; saved: SavedGame }) {
  const { run, error } = useAction();
  const entry = gameNamed(game.name);
  const again = () => run(() => beginGame({ ask: "table-again", file: saved.file }, { replaces: true }));
  return (
    <>
      <div class="buttons next">
        {game.seed && entry ? (
          <>
            <button class="primary" onClick={() => run(() => beginGame({ ask: "table-begin", plan: certifiedPlan(entry) }, { replaces: true }))}>{msg("Play a new deal")}</button>
            <button onClick={again}>{msg("Play this deal again")}</button>
          </>
        ) : <button class="primary" onClick={again}>{msg("Play again")}</button>}
      </div>
      {isDaily(game.seed) && <p class="soft">{game.seed < dailyPhrase() ? <a href={`#daily=${game.name}`}>{msg("Go to today's challenge")}</a> : <NextDaily />}</p>}
      {code && !isBackedUp(saved.key) && (
        <div class="more backup">
          <p>{msg("Your key signed this game, and a browser can forget a key.")}</p>
          <button onClick={() => run(() => backUp(saved.key))}>{msg("Back it up")}</button>
        </div>
      )}
      <Problem error={error} />
    </>
  );
}

export function LocalGame({ id }: { id: string }) {
  const entry = store.get(`game/${id}`);
  const saved = store.json<SavedGame>(`game/${id}`);
  const { run, isBusy, error } = useAction();
  const own = useRef({ file: saved?.file, steps: openingSteps.get(id) });
  openingSteps.delete(id);
  const turn = useMemo(() => saved && {
    ...call<Turn>({ ask: "table-turn", file: saved.file }),
    ...(saved.file === own.current.file ? { steps: own.current.steps } : { remark: msg("This game went on in another tab.") }),
  }, [saved?.file]);
  if (!saved || !turn) return <Problem error={msg("this browser has no such game; a link to a game holds its code")} />;

  const play = async (move: number) => {
    const key = await secretOf(saved.key);
    own.current = call<{ file: string; steps: Step[] }>({ ask: "table-move", file: saved.file, move, key, time: now() });
    await store.replace(`game/${id}`, JSON.stringify({ ...saved, file: own.current.file }), entry);
  };
  const { game } = turn;
  const caption = isDaily(game.seed) && msg("{game}, daily challenge of {date}", { game: game.title, date: game.seed });
  const actions = <button onClick={() => download(`${game.name}-${id}.json`, saved.file)}>{msg("Save the replay file")}</button>;
  if (game.ticks && !turn.ending) return <LocalTicks id={id} saved={saved} turn={turn} caption={caption} actions={actions} onSave={(file) => (own.current = { file, steps: undefined })} />;
  return (
    <>
      <Problem error={error} />
      <Table turn={turn} isBusy={isBusy} play={(move) => run(() => play(move))} caption={caption} actions={actions}
        end={<End turn={turn} file={saved.file} page={pageAddress()}><Afterwards turn={turn} saved={saved} /></End>} />
    </>
  );
}
