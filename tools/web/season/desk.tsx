// The moderator's desk: what the season's commands do, in a browser.
import { useEffect, useRef, useState } from "preact/hooks";
import { rename } from "../address.js";
import { confirm, show } from "../dialogs.js";
import { msg, plural } from "../drawing.js";
import { timeText } from "../time.js";
import { CopyButton, Field, Folded, Form, Problem, useAction, Warning } from "../widgets.js";
import { type DeskState, give, look, type Order } from "./desk-link.js";
import { Members } from "./desk-members.js";
import type { Site } from "./site.js";

const LOOK_EVERY_MS = 20000;

/** It runs the work, in which `order` rejects with the server's objection. */
export type Act = (work: (order: (order: Order) => Promise<DeskState>) => Promise<unknown>) => void;

function EventPanel({ state: { status, post, isLast }, act }: { state: DeskState; act: Act }) {
  const { event, position, state } = status;
  const [opens, closes] = [status.opens, status.closes].map((time) => timeText(Date.parse(time) / 1000));
  const [until, setUntil] = useState("");
  const words = {
    coming: msg("{event} opens at {time}.", { event, time: opens }),
    open: msg("{event} is open until {time}.", { event, time: closes }),
    held: msg("{event} is on hold, since it was to close at {time}. Extend it, or close it.", { event, time: closes }),
    closed: msg("The season has ended with {event}.", { event }),
  }[state];
  const close = () => act(async (order) => {
    await confirm(msg("Close {event} now", { event }), `${msg("This cannot be undone. Games that are still open count as unfinished.")} ${isLast ? msg("It is the last event, so the season ends too.") : ""}`, msg("Close it"));
    await order({ do: "close", position });
  });
  return (
    <section>
      <h2 id="event-state">{words}</h2>
      {state !== "closed" && (
        <Form onSubmit={() => act((order) => order({ do: "extend", position, closes: Math.floor(new Date(until).getTime() / 1000) }).then(() => setUntil("")))}>
          <Field label={msg("New closing time of {event}", { event })} hint={msg("In this device's time zone. The next event opens no earlier.")} type="datetime-local" required value={until || closes.replace(" ", "T")} onChange={setUntil} />
          <div class="buttons">
            <button disabled={!until}>{msg("Extend")}</button>
            {state !== "coming" && <button type="button" onClick={close}>{msg("Close the event now")}</button>}
          </div>
        </Form>
      )}
      {post && (
        <>
          <Folded summary={msg("The last event's result")}><pre class="post">{post}</pre></Folded>
          <div class="buttons"><CopyButton label={msg("Copy the week's post")} text={post} /></div>
        </>
      )}
    </section>
  );
}

function Inviting({ links, act }: { links: DeskState["links"]; act: Act }) {
  const unused = Object.entries(links).map((entry) => entry.join(": "));
  const [names, setNames] = useState("");
  const [name, setName] = useState("");
  const [key, setKey] = useState("");
  // Those who are done leave the field, so after an objection it begins with the name at fault.
  const invite = () => act(async (order) => {
    for (let left = names.split("\n").map((each) => each.trim()).filter(Boolean); left.length > 0; setNames((left = left.slice(1)).join("\n"))) {
      await order({ do: "invite", name: left[0] });
    }
  });
  return (
    <section>
      <h2>{msg("Invite")}</h2>
      <Form onSubmit={invite}>
        <Field label={msg("Names, one on each line")} hint={msg("A name becomes public for good once its member joins.")} rows={2} required value={names} onChange={setNames} />
        <div class="buttons"><button class="primary">{msg("Make their links")}</button></div>
      </Form>
      {unused.length > 0 && (
        <>
          <p>{plural("{count} link has not been used yet.", "{count} links have not been used yet.", unused.length)} {msg("Send each link in private: whoever has it can play as that member.")}</p>
          <Folded summary={msg("Show the links")}><pre class="code">{unused.join("\n")}</pre></Folded>
          <div class="buttons"><CopyButton label={msg("Copy their links")} text={unused.join("\n")} /></div>
        </>
      )}
      <Folded summary={msg("Add a member who has a key")}>
        <Form onSubmit={() => act((order) => order({ do: "add", name, text: key.trim() }).then(() => [setName(""), setKey("")]))}>
          <Field label={msg("The member's name")} required value={name} onChange={setName} />
          <Field label={msg("The member's public key")} required value={key} onChange={setKey} />
          <div class="buttons"><button>{msg("Add them")}</button></div>
        </Form>
      </Folded>
    </section>
  );
}

export function Desk({ site, given }: { site: Site; given: string }) {
  const secret = /^[\da-f]{32}/.exec(given)?.[0] ?? given;
  const [state, setState] = useState<DeskState>();
  const [said, setSaid] = useState("");
  const { run, error, isBusy } = useAction();
  const latest = useRef({ last: 0, secret });
  const take = (news: DeskState) => {
    if (news.last < latest.current.last) return;
    latest.current = { last: news.last, secret: news.secret ?? latest.current.secret };
    setState(news);
  };
  const refresh = async () => take(await look(site, latest.current.secret));
  useEffect(() => {
    run(refresh);
    const timer = setInterval(() => document.hidden || void refresh().catch(() => undefined), LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  useEffect(() => {
    const timer = setTimeout(() => setSaid(""), 6000);
    return () => clearTimeout(timer);
  }, [said]);
  const act: Act = (work) => run(() => {
    setSaid("");
    return work(async (order) => {
      const news = await give(site, latest.current.secret, order);
      take(news);
      if (!news.said) throw new Error(news.problem ?? msg("the desk had another order at the same time; see whether yours was done, and if not, try again"));
      setSaid(news.said);
      return news;
    });
  });
  const replaceLink = () => act(async (order) => {
    await confirm(msg("Replace the desk's link"), msg("The link that you have now will stop working, on every device. The members' unused links are replaced too, so send them again."), msg("Replace it"));
    const fragment = `desk=${(await order({ do: "new-link" })).secret}`;
    rename(fragment);
    await show(msg("The desk's new link"), () => <><pre class="code">{site.address}#{fragment}</pre><CopyButton label={msg("Copy the link")} text={`${site.address}#${fragment}`} /></>);
  });
  return (
    <div class="desk" aria-busy={isBusy}>
      <h1>{msg("Moderator's desk")}</h1>
      {state && (
        <div class="columns">
          <div><EventPanel state={state} act={act} />{state.status.state !== "closed" && <Inviting links={state.links} act={act} />}</div>
          <Members state={state} act={act} />
          <section>
            <Warning words={msg("Show this page's address to nobody: whoever has it can run the season.")} />
            <div class="buttons"><button onClick={replaceLink}>{msg("Replace the desk's link")}</button></div>
          </section>
        </div>
      )}
      <div class="toast"><Problem error={error} retry={state ? undefined : () => run(refresh)} /><p class="said" role="status">{said}</p></div>
    </div>
  );
}
