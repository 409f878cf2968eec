// The desk's list of members, and what can be done for each.
import { useState } from "preact/hooks";
import { confirm } from "../dialogs.js";
import { msg, plural } from "../drawing.js";
import { Choice, CopyButton, Field, Folded, Form, Tick } from "../widgets.js";
import type { Act } from "./desk.js";
import type { DeskMember, DeskState } from "./desk-link.js";

const ROWS_AT_ONCE = 100;

function groupOf({ removed, joined, attempts }: DeskMember): string {
  return removed ? "removed" : !joined ? "not-joined" : attempts === 0 ? "not-played" : "played";
}

function Actions({ member: { name, joined, removed, disqualified }, link, act }: { member: DeskMember; link?: string; act: Act }) {
  const [newName, setNewName] = useState("");
  const [reason, setReason] = useState("");
  const [disqualifies, setDisqualifies] = useState(removed);
  const replaceLink = () => act(async (order) => {
    await confirm(name, msg("Their earlier link or key stops working once they use the new link. Their scores stay theirs."), msg("Make a new link"));
    await order({ do: "invite", name, flag: true });
  });
  const remove = () => act(async (order) => {
    await confirm(name, joined ? msg("They cannot come back in this season.") : msg("Their link will stop working."), disqualifies ? msg("Disqualify them") : msg("Remove them"));
    await order({ do: "remove", name, flag: disqualifies, text: reason });
  });
  return (
    <div class="detail">
      {link && <pre class="code">{link}</pre>}
      {!removed && <div class="buttons">{link && <CopyButton class="primary" label={msg("Copy their link")} text={link} />}<button onClick={replaceLink}>{msg("Make a new link")}</button></div>}
      <Form onSubmit={() => act((order) => order({ do: "rename", name, text: newName }))}>
        <Field label={msg("Their new name")} required value={newName} onChange={setNewName} />
        <div class="buttons"><button>{msg("Rename")}</button></div>
      </Form>
      {!disqualified && (
        <Form onSubmit={remove}>
          {joined && <Field label={msg("Why, for everyone to read")} value={reason} onChange={setReason} />}
          {joined && !removed && <Tick label={msg("Also take away their places in every event")} checked={disqualifies} onChange={setDisqualifies} />}
          <div class="buttons"><button>{disqualifies ? msg("Disqualify") : msg("Remove from the season")}</button></div>
        </Form>
      )}
    </div>
  );
}

export function Members({ state: { status, links }, act }: { state: DeskState; act: Act }) {
  const [group, setGroup] = useState("");
  const [sought, setSought] = useState("");
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  const titles = { "not-joined": msg("Not joined"), "not-played": status.state === "coming" ? msg("Joined") : msg("Not played"), played: msg("Played"), removed: msg("Removed or disqualified") };
  const count = (wanted: string) => status.members.filter((member) => groupOf(member) === wanted).length;
  const listed = status.members.filter((member) => (!group || groupOf(member) === group) && member.name.toLowerCase().includes(sought.trim().toLowerCase()));
  const linkOf = (name: string) => (Object.hasOwn(links, name) ? links[name] : undefined);
  const stateOf = (member: DeskMember) => (groupOf(member) === "played" ? plural("{count} attempt", "{count} attempts", member.attempts)
    : member.removed ? (member.disqualified ? msg("disqualified") : msg("removed")) : titles[groupOf(member) as keyof typeof titles]);
  return (
    <section id="members">
      <h2>{msg("Members")}</h2>
      <div class="pair">
        <Choice label={msg("Show")} value={group} onChange={setGroup}
          options={[["", `${msg("Everyone")} (${status.members.length})`], ...Object.entries(titles).map(([each, title]) => [each, `${title} (${count(each)})`])]} />
        <Field label={msg("Find a name")} type="search" value={sought} onChange={setSought} />
      </div>
      <ul class="rows">
        {listed.slice(0, shown).map((member) => (
          <li key={member.name}>
            <Folded summary={<><bdi class="name">{member.name}</bdi><span class="aside">{stateOf(member)}</span></>}>
              {status.state !== "closed" && <Actions member={member} link={linkOf(member.name)} act={act} />}
            </Folded>
          </li>
        ))}
      </ul>
      <div class="buttons">
        {listed.length > shown && <button onClick={() => setShown(shown + ROWS_AT_ONCE)}>{msg("Show more")}</button>}
        {listed.length > 0 && <CopyButton label={msg("Copy these names")} text={listed.map(({ name }) => name).join(", ")} />}
      </div>
    </section>
  );
}
