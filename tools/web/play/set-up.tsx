// The form that begins a game.
import { useState } from "preact/hooks";
import { parameters } from "../address.js";
import { msg } from "../drawing.js";
import { store } from "../store.js";
import { Choice, Field, Form, Problem, Tick, useAction } from "../widgets.js";
import { beginGame, certifiedPlan, type GameEntry, type Plan } from "./catalogue.js";
import { showRules } from "./lessons.js";

function firstPlan(game: GameEntry): Plan {
  const phrase = parameters().get("phrase") ?? "";
  const last = phrase ? undefined : store.json<Plan>(`set-up/${game.name}`);
  const usual = { ...certifiedPlan(game, phrase), certify: game.certifiable, seats: game.usualSeats.map((kind) => ({ kind, name: "" })) };
  const plan = last && !last.certify ? { ...usual, ...last, phrase } : usual;
  const seats = Array.from({ length: game.mostSeats }, (_, seat) => plan.seats[seat] ?? { kind: "", name: "" });
  // Release 1.1.0 gave the first seat the player's name, even if a bot sat there.
  return { ...plan, seats: [{ ...seats[0], name: "" }, ...seats.slice(1)] };
}

export function SetUp({ game }: { game: GameEntry }) {
  const [plan, setPlan] = useState(() => firstPlan(game));
  const [name, setName] = useState(store.get("name") ?? "");
  const { run, error } = useAction();
  const change = (news: Partial<Plan>) => setPlan({ ...plan, ...news });
  const changeSeat = (seat: number, news: object) => change({ seats: plan.seats.map((each, index) => (index === seat ? { ...each, ...news } : each)) });
  // Your name goes with the first person, wherever they sit.
  const ownSeat = plan.seats.findIndex(({ kind }) => kind === "human");
  const kinds = [["human", msg("person")], ...game.bots.map((bot) => [`bot:${bot}`, msg("bot {name}", { name: bot })]), ["", msg("empty")]];

  const start = async () => {
    const phrase = plan.phrase.trim();
    const seats = plan.seats.map((seat, index) => ({ kind: seat.kind, name: index === ownSeat ? name.trim() : seat.name.trim() })).filter(({ kind }) => kind);
    await beginGame({ ask: "table-begin", plan: plan.certify ? certifiedPlan(game, phrase, name.trim()) : { ...plan, phrase, seats } }, { replaces: true });
    void store.set("name", name.trim());
    // A shared deal is for one occasion, and so is its set-up.
    if (!phrase) void store.set(`set-up/${game.name}`, JSON.stringify(plan));
  };
  return (
    <div class="narrow">
      <h1>{msg("{game} set-up", { game: game.title })}</h1>
      <section>
        <Form onSubmit={() => run(start)}>
          <Field label={msg("Your name")} value={name} onChange={setName} />
          {game.certifiable && <Tick label={msg("Certify")} hint={game.highScore ? msg("The locked set-up, which earns a code. Untick it to choose the seats.") : msg("The locked set-up, where a win earns a code. Untick it to choose the seats and options.")} checked={plan.certify} onChange={(certify) => change({ certify })} />}
          {!plan.certify && (
            <>
              {plan.seats.map((seat, index) => (
                <div class="pair">
                  <Choice label={msg("Seat {number}", { number: index + 1 })} options={kinds} value={seat.kind} onChange={(kind) => changeSeat(index, { kind, name: "" })} />
                  {seat.kind !== "" && <Field label={msg("Name of seat {number}", { number: index + 1 })} value={index === ownSeat ? name : seat.name} onChange={(typed) => (index === ownSeat ? setName(typed) : changeSeat(index, { name: typed }))} />}
                </div>
              ))}
              {game.mostSeats > 1 && <Tick label={msg("Shuffle order")} checked={plan.shuffleOrder} onChange={(shuffleOrder) => change({ shuffleOrder })} />}
              {game.settings.map(({ label, option, unset, values }) => (
                <Choice label={label} options={[["", unset], ...values.map((value) => [value, value])]} value={values.find((value) => plan.options.includes(`${option}=${value}`)) ?? ""}
                  onChange={(value) => change({ options: [...plan.options.filter((other) => !other.startsWith(`${option}=`)), ...(value ? [`${option}=${value}`] : [])] })} />
              ))}
            </>
          )}
          <Field label={msg("Shared phrase")} hint={msg("Optional. Everyone who uses it gets the same deal.")} value={plan.phrase} onChange={(phrase) => change({ phrase })} />
          <Problem error={error} />
          <div class="buttons"><button class="primary">{msg("Start")}</button><button type="button" onClick={() => showRules(game)}>{msg("Rules")}</button></div>
        </Form>
      </section>
    </div>
  );
}
