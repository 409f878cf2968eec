// Signs a member in by their link. Opening the link changes nothing; only the button does.
import { useEffect } from "preact/hooks";
import { go, parameters } from "../address.js";
import { msg } from "../drawing.js";
import { call } from "../engine.js";
import { useJob } from "../jobs.js";
import { currentKey, keepKey, type KeyPair, newKey, secretOf, storedKeys } from "../keys/keyring.js";
import { store } from "../store.js";
import { CopyButton, Problem, useAction, Warning } from "../widgets.js";
import { ChangeOfSeason } from "./notices.js";
import { chooseMember, chosenMember, claims, linkKey } from "./receipts.js";
import type { Site } from "./site.js";

interface ClaimAnswer {
  type: string;
  name: string;
  reason: string;
  message: string;
}

function refusalWords({ reason, message }: ClaimAnswer): string {
  return new Map([
    ["no-such-invitation", msg("this invitation is unknown, or a newer one has replaced it; ask the moderator for a new link")],
    ["invitation-used", msg("this invitation has been used; go on in the browser that used it, or ask the moderator for a new link")],
    ["own-key", msg("a key cannot referee its own game; play with another key")],
    ["removed", msg("the moderator has removed you from this season")],
    ["season-over", msg("the season is over")],
    ["season-full", msg("the season has no room for another member or key")],
  ]).get(reason) ?? msg("the referee refused ({reason}): {why}", { reason, why: message });
}

/** A chat app takes in whatever is stuck to a link's end, and may turn the key's plus signs into spaces. */
function secretInAddress(site: Site): string {
  const secret = /^[\da-f]{32}/.exec(parameters().get("invite") ?? "")?.[0];
  const referee = parameters().get("referee")?.replaceAll(" ", "+");
  if (!secret || !referee) throw new Error(msg("this invitation is cut off or changed; copy the whole link again"));
  if (referee === site.referee) return secret;
  throw new Error(msg("this invitation names the referee {expected}, but this page is for {found}; ask the moderator why", { expected: referee, found: site.referee }));
}

/** The key that this browser claimed the link with before. */
function earlierKey(secret: string): string | undefined {
  const { invitation } = linkKey(secret);
  return claims().find(([link, key]) => (link === secret || link === invitation) && storedKeys().includes(key))?.[1];
}

async function claimWith(site: Site, secret: string, key: KeyPair): Promise<ClaimAnswer> {
  // Only the served page needs the secret again, to show the link.
  const entry = site.entry("claim", site.isServed ? secret : linkKey(secret).invitation);
  // An own key is noted first and claimed with again, so that a lost reply loses nothing.
  if (!(await keepKey(key)) || (!site.isServed && !(await store.set(entry, key.public)))) {
    throw new Error(msg("this browser will not keep a key, so you cannot play in it; open the link in another browser"));
  }
  const answer = await site.json<ClaimAnswer>("claim", call<{ body: string }>({ ask: "claim", invitation: secret, referee: site.referee, key: key.secret }).body);
  if (answer.type === "claimed") {
    await Promise.all([store.set(entry, key.public), chooseMember(site, { name: answer.name, key: key.public }), currentKey() ?? store.set("current-key", key.public)]);
  }
  return answer;
}

async function claim(site: Site, secret: string): Promise<void> {
  const own = earlierKey(secret) ?? currentKey();
  const key = site.isServed ? linkKey(secret) : own ? { public: own, secret: await secretOf(own) } : newKey();
  let answer = await claimWith(site, secret, key);
  if (answer.reason === "key-in-use" && !site.isServed) answer = await claimWith(site, secret, newKey());
  if (answer.type !== "claimed") throw new Error(refusalWords(answer));
  go("season", undefined, { replaces: true });
}

async function whoIsInvited(site: Site) {
  const secret = secretInAddress(site);
  const link = linkKey(secret);
  const earlier = earlierKey(secret);
  const [calendar, { members: [holder, known = undefined], invited }] = await Promise.all([site.calendar(), site.lookUp(earlier ? [link.public, earlier] : [link.public], link.invitation)]);
  return { secret, calendar, name: holder.name ?? invited, isNew: !holder.name, returning: known?.name ? { name: known.name, key: known.key } : undefined };
}

export function Invitation({ site }: { site: Site }) {
  const { result, error: problem, retry } = useJob(() => whoIsInvited(site), []);
  const { run, isBusy, error } = useAction();
  const isPinned = result !== undefined && site.isPinned(result.calendar);
  // Members come back by the link that they joined with.
  useEffect(() => {
    if (isPinned && result.returning) void chooseMember(site, result.returning).then(() => go("season", undefined, { replaces: true }));
  }, [isPinned]);
  if (!result || (isPinned && result.returning)) return problem ? <Problem error={problem} retry={retry} /> : <p class="soft">{msg("Connecting to the referee…")}</p>;
  const { calendar, name, secret, isNew } = result;
  const member = chosenMember(site);
  return (
    <div class="narrow">
      <h1>{calendar.open && !isNew ? calendar.name : msg("An invitation to {season}", { season: calendar.name })}</h1>
      {!isPinned ? <ChangeOfSeason site={site} calendar={calendar} /> : !name ? (
        <Problem error={msg("this invitation is unknown, or a newer one has replaced it; ask the moderator for a new link")} />
      ) : (
        <section class="invited">
          <p>{msg("You will play as")}</p>
          <p class="winner" id="invited"><bdi>{name}</bdi></p>
          {isNew && <p>{msg("When you join, this name is signed into the season's public logs, and stays there for good. If you would like another, ask the moderator first.")}</p>}
          {member && <p>{msg("This browser also plays as {name}. You can switch between you by name.", { name: member.name })}</p>}
          <button class="primary wide" disabled={isBusy} onClick={() => run(() => claim(site, secret))}>{msg("Join in this browser")}</button>
          <Problem error={error} />
          <p>{site.isServed ? msg("This link signs you in on any device, so keep it.") : msg("This copy of the page joins with a key of its own, which is kept only in this browser.")}</p>
          <Warning words={site.isServed ? msg("Whoever has this link can play as you. Show it to nobody.")
            : msg("Until you join here, whoever has this link can play as you. Joining ends the link, and signs out every device that used it. Your scores stay yours.")} />
          <div class="buttons"><CopyButton label={msg("Copy the link")} text={`${site.address}#referee=${encodeURIComponent(site.referee)}&invite=${secret}`} /></div>
          {site.isServed && <p class="soft">{msg("Whoever serves this page could sign with the key in it, so use that key for this site alone.")}</p>}
        </section>
      )}
    </div>
  );
}
