// One game at the table. The module says what may be done; this shows it and asks.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { cardFace, element, gainedCards, handIn, msg, plural, type Position, tableView } from "../drawing.js";
import { ignoreSecondTap } from "../taps.js";
import { Drawn, StorageWarning, useKeys } from "../widgets.js";
import { gameNamed, type Offer, type Turn } from "./catalogue.js";
import { moveOfKey, Pad, useSwipes } from "./controls.js";
import { showRules, useLessons } from "./lessons.js";

const OWN_STEP_MS = 500;
const BOT_STEP_MS = 950;
const LATE_KEYS_MS = 2000;

interface Properties {
  turn: Turn;
  /** While a move is on its way. */
  isBusy: boolean;
  play: (move: number) => void;
  /** It takes the place of the usual words. */
  trouble?: string;
  /** A line above the table. */
  caption?: ComponentChildren;
  /** These stand beside "Rules". */
  actions?: ComponentChildren;
  /** It is shown once the last moves have been played out. */
  end: ComponentChildren;
}

/** What the person has done within one turn. */
interface Progress {
  turn: Turn;
  step: number;
  isCurtainUp?: boolean;
  card?: number;
  refusal?: string;
}

function firstStep({ steps = [], game }: Turn): number {
  const hasBots = steps.length > 1 || (steps.length === 1 && steps[0].seat !== 0);
  return hasBots && game.names.length > 1 && !matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : steps.length;
}

/** The turn before this one, to mark what has changed. */
function usePreviousTurn(turn: Turn): Turn | undefined {
  const turns = useRef<(Turn | undefined)[]>([]);
  if (turns.current[1] !== turn) turns.current = [turns.current[1], turn];
  return turns.current[0];
}

function Hand({ turn, previous, picked, pick }: { turn: Turn; previous?: Turn; picked?: number; pick: (card?: number) => void }) {
  const { own, game, offers = [] } = turn;
  const held = handIn(own, own?.turn);
  const gained = gainedCards(held, handIn(previous?.own, own?.turn));
  if (held.length === 0) return null;
  return (
    <div class="own" role="group" aria-label={msg("Your hand")}>
      <p aria-hidden="true">{msg("Your hand")}</p>
      {[...new Set(held)].map((card) => {
        const copies = held.filter((other) => other === card).length;
        const fits = offers.some((offer) => offer.card === card && !offer.problem);
        return (
          <button key={card} class={`held ${fits ? "" : "stuck"}`} aria-pressed={card === picked} onClick={() => pick(card === picked ? undefined : card)}
            title={plural("{card}", "{card}, {count} copies", copies, { card: game.faces[card].text })}>
            <Drawn draw={() => cardFace(game.faces[card])} inputs={[card]} />
            {copies > 1 && <span class="copies">{copies}</span>}
            {gained.has(card) && <span class="gained" title={msg("New in this hand")}>{msg("new")}</span>}
          </button>
        );
      })}
    </div>
  );
}

export function Table({ turn, isBusy, play, trouble, caption, actions, end }: Properties) {
  const { game, own, ending, after, people, offers = [], steps = [] } = turn;
  const entry = gameNamed(game.name);
  const isTeaching = useLessons(entry, ending !== undefined);
  const previous = usePreviousTurn(turn);
  const [kept, setProgress] = useState<Progress>();
  const progress = useMemo(() => (kept?.turn === turn ? kept : { turn, step: firstStep(turn) }), [kept, turn]);
  const { card, refusal } = progress;
  const step = steps.at(progress.step);
  const hasCurtain = !step && !ending && !progress.isCurtainUp && (after.news !== "" || people > 1);
  const isChoosing = !step && !ending && !hasCurtain;
  const root = useRef<HTMLDivElement>(null);

  const skip = () => setProgress({ ...progress, step: steps.length });
  useEffect(() => {
    if (!step || isTeaching) return undefined;
    const timer = setTimeout(() => setProgress({ ...progress, step: progress.step + 1 }), progress.step === 0 && previous ? OWN_STEP_MS : BOT_STEP_MS);
    return () => clearTimeout(timer);
  }, [step, isTeaching]);

  const liftCurtain = () => {
    ignoreSecondTap();
    setProgress({ ...progress, isCurtainUp: true });
  };
  const pick = (picked?: number) => (step ? skip() : setProgress({ ...progress, card: picked, refusal: undefined }));
  const make = ({ move, problem }: Offer) => {
    if (step) return skip();
    if (problem) return setProgress({ ...progress, refusal: problem });
    if (!game.keys) ignoreSecondTap();
    // The focus goes where no held or second key can make another move.
    root.current?.focus({ preventScroll: true });
    play(move);
  };
  const latestMake = useRef(make);
  latestMake.current = make;

  const keyed = new Set(Object.values(game.keys ?? {}).map(({ move }) => move));
  const press = (move: number) => offers.filter((offer) => offer.move === move && (isChoosing || step)).forEach(latestMake.current);
  const swipes = useSwipes(game, press);
  const plain = offers.filter((offer) => offer.card === undefined && !keyed.has(offer.move));
  const ofCard = isChoosing ? offers.filter((offer) => offer.card !== undefined && offer.card === card) : [];
  const cards = [...new Set(handIn(own, own?.turn))];
  const shownAt = useRef(performance.now()).current;
  useKeys((event) => {
    // A real-time game ends under its player's fingers, which must not scroll the result away.
    if (game.ticks && performance.now() - shownAt < LATE_KEYS_MS && moveOfKey(game, event) !== undefined) return event.preventDefault();
    const isControls = ["Enter", " "].includes(event.key) && event.target instanceof Element && event.target.closest("button, a, summary");
    const place = cards.indexOf(card ?? -1);
    const offer = [...plain, ...ofCard].find(({ key }) => key && ["Key", "Digit", "Numpad"].some((kind) => event.code === kind + key.toUpperCase()));
    const goesOn = ["Enter", " ", "ArrowRight"].includes(event.key);
    const move = ending || hasCurtain ? undefined : moveOfKey(game, event);
    const action = move !== undefined ? () => press(move)
      : event.code === "Slash" ? () => entry && showRules(entry)
      : step && (goesOn || offer) ? skip
      // A rival's hand is shown only by its own button.
      : hasCurtain && people < 2 && goesOn ? liftCurtain
      : !isChoosing ? undefined
      : offer ? () => make(offer)
      : event.key === "ArrowRight" && cards.length > 0 ? () => pick(cards[(place + 1) % cards.length])
      : event.key === "ArrowLeft" && cards.length > 0 ? () => pick(cards.at(Math.max(place, 0) - 1)) : undefined;
    if (!action || isControls) return;
    event.preventDefault();
    if (!event.repeat || (isChoosing && event.code.startsWith("Arrow"))) action();
  });
  useLayoutEffect(() => root.current?.querySelector<HTMLElement>('.held[aria-pressed="true"]')?.focus({ preventScroll: true }), [card]);

  const position: Position = step?.after ?? (isChoosing && own ? own : after);
  const before = step ? steps[progress.step - 1]?.after ?? previous?.after : progress.isCurtainUp && after.news ? undefined : previous?.after;
  const drawTable = () => {
    const table = tableView(game, position, { showsPrivate: true, showsHands: false, winners: step ? [] : ending?.winners, before, mover: step?.seat });
    const seats = table.querySelectorAll(".seat");
    for (const offer of ofCard) {
      const seat = seats[offer.target ?? 0];
      seat.addEventListener("click", () => latestMake.current(offer));
      if (offer.problem) continue;
      const preview = element("button", "preview", offer.label);
      preview.setAttribute("aria-label", msg("{name}: {preview}", { name: game.names[offer.target ?? 0], preview: offer.label }));
      seat.classList.add("target");
      seat.append(preview);
    }
    return table;
  };

  const face = card === undefined ? "" : game.faces[card].text;
  const words = step ? step.words
    : ending ? after.news
    : hasCurtain ? after.news || msg("Pass the device to {name}.", { name: game.names[after.turn] })
    : cards.length === 0 ? ("class" in swipes && game.names.length < 2 ? msg("Swipe, or use the arrows.") : msg("Your turn, {name}.", { name: game.names[position.turn] }))
    : card === undefined ? msg("Your turn: choose a card and then a pile, or draw.")
    : ofCard.some(({ problem }) => !problem) ? msg("Choose a pile for {card}.", { card: face }) : msg("{card} fits on no pile.", { card: face });
  const fault = trouble ?? refusal ?? turn.remark;
  const isOver = ending !== undefined && !step;
  const showsHand = !ending && !hasCurtain && (!step || people < 2);
  return (
    <div class={`play ${step ? "playing-out" : ""} ${game.names.length < 2 || position.grid ? "solo" : ""}`} ref={root} tabIndex={-1} aria-busy={isBusy || step !== undefined}>
      <h1 class="unseen">{game.title}</h1>
      <StorageWarning />
      {caption && <p class="caption">{caption}</p>}
      {isOver && end}
      <div onClick={step && skip} {...(!ending && swipes)}><Drawn draw={drawTable} inputs={[position, card, step, isOver]} /></div>
      <div class="talk">
        <p id="status" aria-live="polite" class={fault ? "fault" : ""}>{fault ?? words}</p>
        {step && <button onClick={skip}>{msg("Skip")}</button>}
      </div>
      {hasCurtain && <button class="primary wide" onClick={liftCurtain}>{after.news ? msg("Go on") : msg("Show the hand")}</button>}
      {showsHand && <Hand turn={turn} previous={previous} picked={card} pick={pick} />}
      {showsHand && game.keys && <Pad game={game} isLegal={(move) => offers.some((offer) => offer.move === move)} press={press} />}
      {showsHand && (
        <div class="offers">
          {plain.map((offer) => <button key={offer.move} title={offer.key && msg("Key: {key}", { key: offer.key.toUpperCase() })} onClick={() => make(offer)}>{offer.label}</button>)}
        </div>
      )}
      {!step && game.names.length > 1 && turn.recent.length > 0 && <section class="recent"><h2>{msg("Just played")}</h2>{turn.recent.map((line) => <p>{line}</p>)}</section>}
      <div class="buttons">{entry && <button onClick={() => showRules(entry)}>{msg("Rules")}</button>}{actions}</div>
    </div>
  );
}
