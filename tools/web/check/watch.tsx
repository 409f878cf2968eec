// A game's verdict, and its replay.
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { go, pageAddress, parameters, remember, remembered } from "../address.js";
import { button, msg, type Position, type Replay, type Review, type Spelled, verdictPanel, Viewer } from "../drawing.js";
import { call, edition } from "../engine.js";
import { inWorker, useJob } from "../jobs.js";
import { gameNamed } from "../play/catalogue.js";
import { isUnplayedDaily, StartDaily } from "../play/daily.js";
import { RulesPicker } from "../play/games.js";
import { site } from "../season/site.js";
import { Drawn, Problem, Progress, useKeys, Warning } from "../widgets.js";
import { hasRequirements, judge, type Requirements } from "./form.js";

/** What the screen that led here knew. A link to the game carries none of it. */
interface Context {
  requirements: Requirements;
  audit: { verdict: string; findings: string[] };
  isOwn: boolean;
  /** A game too long for an address. */
  file: string;
}

const LONGEST_ADDRESS = 100_000;

export function watch({ code, file = "" }: Spelled, context: Partial<Context>, { reviews = false } = {}): void {
  const address = code || `replay=${encodeURIComponent(file)}`;
  const fits = address.length < LONGEST_ADDRESS;
  go(`${fits ? address : "watch"}${reviews ? "&review=1" : ""}`, fits ? context : { ...context, file });
}

function Moves({ replay, text, address }: { replay: Replay; text: string; address: string }) {
  const wantsReview = useRef(parameters().has("review"));
  const [asks, setAsks] = useState(0);
  const viewer = useMemo(() => {
    const made = new Viewer(replay, (move) => `#${address}&move=${move}${wantsReview.current ? "&review=1" : ""}`, (move) => call<Position>({ ask: "position", move }));
    made.follow(parameters().get("move"));
    return made;
  }, [replay]);
  const job = useJob((effort) => (wantsReview.current && replay.reviewable ? inWorker<Review>({ ask: "review", text }, undefined, effort) : undefined), [asks]);
  useLayoutEffect(() => {
    if (!job.result) return;
    viewer.showReview(job.result);
    // After a reload the address says where the person was.
    if (asks > 0 || !parameters().has("move")) viewer.goToNextWorst();
    viewer.status.scrollIntoView();
  }, [job.result]);
  useLayoutEffect(() => () => viewer.stop(), [viewer]);
  useKeys((event) => viewer.press(event));
  useLayoutEffect(() => {
    if (!replay.reviewable || job.result) return;
    viewer.fillReviewPanel(job.isRunning ? msg("Reviewing the game.") : button(msg("Review the moves"), () => {
      wantsReview.current = true;
      setAsks(asks + 1);
    }));
  }, [asks, job.isRunning]);
  return <><Progress job={job} words={msg("Reviewing the game.")} /><Drawn draw={() => viewer.root} inputs={[viewer]} /></>;
}

function Game({ text, address }: { text: string; address: string }) {
  const { requirements, audit, isOwn, isLost } = remembered<Context>();
  const replay = useMemo(() => call<Replay>({ ask: "watch", text, referee: site?.pin?.referee ?? site?.referee }), [text, edition()]);
  // A season's own rules come with its calendar.
  useJob(() => (replay.judged.reason === "unknown-rules" ? site?.calendar() : undefined), [text]);
  const isRequired = requirements !== undefined && hasRequirements(requirements);
  const required = useJob((effort) => (isRequired ? judge(text, requirements, effort) : undefined), [text, edition()]);
  const judged = isRequired ? required.result : replay.judged;
  const daily = replay.positions.length > 0 ? gameNamed(replay.game.name) : undefined;
  const [spoils, setSpoils] = useState(() => !isOwn && !requirements && daily !== undefined && isUnplayedDaily(daily, replay.game.seed));
  const reveal = () => {
    remember({ ...remembered(), isOwn: true });
    setSpoils(false);
  };
  return (
    <div class="watched">
      <h1 class="unseen">{replay.title}</h1>
      {isLost && <Warning words={msg("The requirements that you gave no longer apply to this verdict. Go back, and give their files again.")} />}
      {audit?.findings.map((finding) => <p class="warning problem">{msg("The audit of its log faults this game, at {finding}.", { finding })}</p>)}
      {audit && audit.findings.length === 0 && !audit.verdict.startsWith("valid") && <Warning words={msg("This verdict is of the game alone. Its log is {verdict}.", { verdict: audit.verdict })} />}
      {judged ? <Drawn draw={() => verdictPanel(judged, site?.linkedPage() ?? pageAddress())} inputs={[judged]} /> : <Progress job={required} words={msg("Checking…")} />}
      <Problem error={replay.problem} />
      {replay.judged.verdict === "unsupported" && replay.judged.reason.endsWith("-rules") && <div class="buttons"><RulesPicker /></div>}
      {spoils && daily ? (
        <section class="spoiler">
          <h2>{msg("Can you beat it?")}</h2>
          <p>{msg("This is the daily challenge of {date}. Its replay shows every card, so play the deal first.", { date: replay.game.seed ?? "" })}</p>
          <StartDaily game={daily} date={replay.game.seed} />
          <div class="buttons"><button onClick={reveal}>{msg("Show the replay anyway")}</button></div>
        </section>
      ) : replay.positions.length > 0 && <Moves replay={replay} text={text} address={address} />}
    </div>
  );
}

/** The address has a code; "replay=" and a replay file; or "watch=" and a season's event and game. */
export function Watch({ name, value }: { name: string; value: string }) {
  const fetched = useJob(() => (name === "watch" && value ? site?.gameText(value) : undefined), [name, value]);
  const text = name === "replay" ? value : name !== "watch" ? name : fetched.result ?? remembered<Context>().file;
  if (text !== undefined) return <Game text={text} address={value ? `${name}=${encodeURIComponent(value)}` : name} />;
  if (fetched.isRunning || fetched.error) return <Progress job={fetched} words={msg("Connecting to the referee…")} />;
  return <Problem error={msg("this browser has no such game; a link to a game holds its code")} />;
}
