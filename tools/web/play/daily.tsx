// The daily challenge: the shared deal whose phrase is the date in UTC.
import { useMemo, useState } from "preact/hooks";
import { go, parameters } from "../address.js";
import { msg } from "../drawing.js";
import { call } from "../engine.js";
import { store } from "../store.js";
import { now, timeSpan, useTicking } from "../time.js";
import { Field, Form, Problem, useAction } from "../widgets.js";
import { beginGame, certifiedPlan, type GameEntry, myGames } from "./catalogue.js";
import { showRules } from "./lessons.js";

const DAY = 86400;

export function dailyPhrase(daysAgo = 0): string {
  return call<{ phrase: string }>({ ask: "daily", time: now() - daysAgo * DAY }).phrase;
}

export function isDaily(seed: string | null | undefined): seed is string {
  return /^\d{4}-\d\d-\d\d$/.test(seed ?? "");
}

function triesAt(game: GameEntry, date: string) {
  return myGames(Date.parse(date) - 1000 * DAY).games.filter(({ name, seed }) => name === game.name && seed === date);
}

/** A friend's link may come a day late. */
export function isUnplayedDaily(game: GameEntry, seed?: string): boolean {
  return isDaily(seed) && seed >= dailyPhrase(1) && !triesAt(game, seed).some(({ finished }) => finished);
}

export function NextDaily() {
  useTicking();
  return <>{msg("The next challenge comes in {time}.", { time: timeSpan(DAY - (now() % DAY)) })}</>;
}

export function StartDaily({ game, date = dailyPhrase() }: { game: GameEntry; date?: string }) {
  const [name, setName] = useState(store.get("name") ?? "");
  const { run, error } = useAction();
  const tries = useMemo(() => triesAt(game, date).reverse(), [game, date]);
  const unfinished = tries.find(({ finished }) => !finished);
  const played = tries.find(({ finished }) => finished);
  const start = async () => {
    if (unfinished) return go(`game=${unfinished.id}`);
    await beginGame({ ask: "table-begin", plan: certifiedPlan(game, date, name.trim()) });
    await store.set("name", name.trim());
  };
  return (
    <Form class="start" onSubmit={() => run(start)}>
      {!unfinished && <Field label={msg("Your name, if you like")} value={name} onChange={setName} />}
      <button class="primary wide">
        {unfinished ? msg("Go on with your game") : played ? msg("Play this deal again") : date === dailyPhrase() ? msg("Play today's {game}", { game: game.title }) : msg("Play the deal of {date}", { date })}
      </button>
      {played && <p><a href={`#game=${played.id}`}>{msg("You have played this deal. See your result")}</a></p>}
      <Problem error={error} />
    </Form>
  );
}

export function Daily({ game }: { game: GameEntry }) {
  const linked = parameters().get("date");
  const today = dailyPhrase();
  const date = isDaily(linked) && linked < today ? linked : today;
  return (
    <div class="narrow">
      <h1>{msg("Daily challenge: {game}", { game: game.title })}</h1>
      <section>
        <p>{game.highScore ? msg("Everyone gets the same game on {date}. Finish it, and you get a code that proves your score.", { date }) : msg("Everyone gets the same cards on {date}. Win, and you get a code that proves your score.", { date })}</p>
        <StartDaily game={game} date={date} />
        <p class="soft">{date === today ? <NextDaily /> : <a href={`#daily=${game.name}`}>{msg("Go to today's challenge")}</a>}</p>
        <div class="buttons"><button onClick={() => showRules(game)}>{msg("Rules")}</button></div>
      </section>
    </div>
  );
}
