// What a member sees first: their place, their attempts and the time left.
import { useState } from "preact/hooks";
import { go } from "../address.js";
import { confirm } from "../dialogs.js";
import { msg } from "../drawing.js";
import { currentKey, signingKey } from "../keys/keyring.js";
import { gameNamed } from "../play/catalogue.js";
import { showRules } from "../play/lessons.js";
import { timeSpan, timeText, useTicking } from "../time.js";
import { Choice, CopyButton, Field, Folded, Form, Problem, Prose, useAction, Warning } from "../widgets.js";
import { beginAttempt } from "./attempt.js";
import { Newcomer } from "./newcomer.js";
import { heldWords, showOtherDevice } from "./notices.js";
import { chooseMember } from "./receipts.js";
import type { Holder, ListedEvent, Site, Tables } from "./site.js";

const HURRY_SECONDS = 600;

function Figure({ id, label, value, title }: { id: string; label: string; value: string; title?: string }) {
  return <div id={id} title={title}><dt>{label}</dt><dd>{value}</dd></div>;
}

function Clock({ site, event }: { site: Site; event: ListedEvent }) {
  useTicking();
  const isOpen = event.state === "open";
  const due = isOpen ? event.closes + 1 : event.opens;
  return <Figure id="clock" label={isOpen ? msg("Time left") : msg("Opens in")} value={timeSpan(due - site.now())} title={timeText(due)} />;
}

export function placeText(rows: { name: string; rank: number | null }[], name?: string): string {
  const rank = rows.find((row) => row.name === name)?.rank;
  return rank ? msg("{place} of {count}", { place: rank, count: rows.filter((row) => row.rank).length }) : "-";
}

interface Properties {
  site: Site;
  event?: ListedEvent;
  /** The server's word, which is the latest. */
  latest: Tables;
  checked?: Tables;
  season: Tables["season"];
  member?: Holder & { name: string };
  others: Holder[];
}

export function Week({ site, event, latest, checked, season, member, others }: Properties) {
  const { run, error } = useAction();
  const game = event && gameNamed(event.rules);
  const rows = latest.event?.position === event?.position ? latest.event?.rows ?? [] : [];
  const used = rows.find(({ name }) => name === member?.name)?.attempts ?? 0;
  const left = event?.attempts ? Math.max(event.attempts - used, 0) : Infinity;
  const plays = member !== undefined && !member.removed && event?.state === "open";
  const begin = async (open: ListedEvent, key: string) => {
    const seconds = open.closes - site.now();
    if (seconds < HURRY_SECONDS && !site.isOpen) {
      await confirm(msg("The event closes soon"), msg("It closes in {time}. A game that is not finished by then counts as a loss.", { time: timeSpan(seconds) }), msg("Begin anyway"));
    }
    beginAttempt(open.position, key);
  };
  if (!event && !member) return null;
  return (
    <section class="week">
      {event && (
        <div class="more">
          <h2>{site.isBoard ? msg("This week") : msg("{event}: {facts}", { event: event.name, facts: game?.title ?? event.rules })}</h2>
          {game && <button onClick={() => showRules(game)}>{msg("Rules")}</button>}
        </div>
      )}
      {member && <p id="member">{msg("You play as {name}.", { name: member.name })}</p>}
      <dl class="figures">
        {member && event && event.state !== "coming" && <Figure id="place" label={site.isBoard ? msg("This week") : msg("This event")} value={placeText(checked?.event?.position === event.position ? checked.event.rows : rows, member.name)} />}
        {member && <Figure id="season-place" label={site.isBoard ? msg("All time") : msg("The season")} value={placeText(season, member.name)} />}
        {plays && !site.isOpen && <Figure id="attempts" label={msg("Attempts left")} value={event.attempts ? `${left} / ${event.attempts}` : msg("no limit")} />}
        {event && event.state !== "held" && <Clock site={site} event={event} />}
      </dl>
      {event?.state === "held" && <Warning words={heldWords(site)} />}
      {member?.removed && <Warning words={msg("The moderator has removed {name} from this season, so you cannot play. You can still see the standings.", { name: member.name })} />}
      {plays && (member.playing ? <a class="button primary wide" href={`#attempt=${event.position}-${member.playing}`}>{msg("Go on with your game")}</a>
        : left > 0 && <button class="primary wide" onClick={() => run(() => begin(event, member.key))}>{site.isOpen ? msg("Play now") : msg("Begin an attempt")}</button>)}
      {!member && site.isOpen && event?.state === "open" && <Newcomer site={site} position={event.position} />}
      <Problem error={error} />
      {member && event && <button class="quiet" onClick={() => showOtherDevice(site, member.key)}>{msg("Play on another device")}</button>}
      {member && others.length > 1 && (
        <Choice label={msg("Who is playing")} value={member.key} options={others.map(({ key, name = "" }) => [key, name])}
          onChange={(key) => void chooseMember(site, { key, name: others.find((other) => other.key === key)?.name ?? "" })} />
      )}
    </section>
  );
}

export function Joining({ isOpen, refresh }: { isOpen: boolean; refresh: () => void }) {
  const [link, setLink] = useState("");
  const { run, error } = useAction();
  const key = currentKey();
  // For a link that cannot open this page: in a member's own copy, or from another browser.
  const open = () => {
    const fragment = link.trim().split("#")[1] ?? "";
    if (!new URLSearchParams(fragment).has("invite")) throw new Error(msg("this invitation is cut off or changed; copy the whole link again"));
    go(fragment);
  };
  const form = (
    <>
      <Form onSubmit={() => run(open)}>
        <Field label={isOpen ? msg("Your link") : msg("Invitation link")} value={link} onChange={setLink} />
        <div class="buttons"><button>{isOpen ? msg("Sign in") : msg("Open the invitation")}</button></div>
      </Form>
      <Problem error={error} />
    </>
  );
  if (isOpen) return <section><Folded summary={msg("I have played on another device")}><p>{msg("Choose \"Play on another device\" there, and open or paste the link here.")}</p>{form}</Folded></section>;
  return (
    <section>
      <h2>{msg("Join")}</h2>
      <p>{msg("To play, open the link that the moderator sent you, or paste it here. If you have lost it, ask for a new one: your scores stay yours.")}</p>
      {form}
      <Folded summary={msg("Join with a key instead")}>
        {key ? (
          <>
            <p><Prose words={msg("Give the moderator this public key, for `playproof season add`:")} /></p>
            <pre class="code" id="public-key">{key}</pre>
            <div class="buttons"><CopyButton label={msg("Copy the public key")} text={key} /><button onClick={refresh}>{msg("I have been added")}</button></div>
          </>
        ) : <div class="buttons"><button onClick={() => run(signingKey)}>{msg("Make a key now")}</button></div>}
      </Folded>
    </section>
  );
}
