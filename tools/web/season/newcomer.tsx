// In an open season, a visitor picks a name and plays. The referee gives them the name as their first game begins.
import { useState } from "preact/hooks";
import { msg } from "../drawing.js";
import { currentKey, keepKey, newKey } from "../keys/keyring.js";
import { store } from "../store.js";
import { Field, Form, Problem, useAction } from "../widgets.js";
import { beginAttempt } from "./attempt.js";
import { linkKey } from "./receipts.js";
import type { Site } from "./site.js";

/** A copy on the disk must not store a link, since other local files could read it. */
async function keyOfNewcomer(site: Site): Promise<string> {
  const made = linkKey();
  const key = site.isServed ? made : newKey();
  if (!(await keepKey(key)) || !(await store.set(site.entry("claim", site.isServed ? made.link : made.invitation), key.public))) {
    throw new Error(msg("this browser will not keep a key, so you cannot play in it; open the link in another browser"));
  }
  if (!currentKey()) await store.set("current-key", key.public);
  return key.public;
}

export function Newcomer({ site, position }: { site: Site; position: number }) {
  const [typed, setTyped] = useState("");
  const { run, isBusy, error } = useAction();
  const join = async () => {
    const name = typed.trim().normalize();
    const answer = await site.json<{ name?: string }>("member", JSON.stringify({ keys: [], name }));
    if (answer.name === "name-taken") throw new Error(msg("that name, or one that looks like it, is taken; choose another"));
    if (answer.name !== "free") throw new Error(answer.name === "full" ? msg("there is no room for another name or game") : msg("that name cannot be used; choose another"));
    beginAttempt(position, await keyOfNewcomer(site), name);
  };
  return (
    <Form onSubmit={() => run(join)}>
      <Field label={msg("Pick a name")} hint={msg("It is public for good once you play.")} required value={typed} onChange={setTyped} />
      <Problem error={error} />
      <button class="primary wide" disabled={isBusy}>{msg("Play now")}</button>
    </Form>
  );
}
