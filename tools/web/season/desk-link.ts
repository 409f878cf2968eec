// Talks to the moderator's desk. The link signs each request, and alone can read the answer.
import { msg } from "../drawing.js";
import { call, language } from "../engine.js";
import type { Site } from "./site.js";

export interface DeskMember {
  name: string;
  joined: boolean;
  attempts: number;
  removed: boolean;
  disqualified: boolean;
}

export interface DeskState {
  /** As `season status --json` gives it. */
  status: { event: string; position: number; state: "coming" | "open" | "held" | "closed"; opens: string; closes: string; members: DeskMember[] };
  /** The unused ones, by name. */
  links: Record<string, string | undefined>;
  post: string;
  /** Whether no event follows. */
  isLast: boolean;
  /** The number of the last order that was carried out. */
  last: number;
  number: number;
  said?: string;
  problem?: string;
  stale?: boolean;
  /** Of the desk's new link. */
  secret?: string;
}

export interface Order {
  do: "look" | "invite" | "add" | "rename" | "remove" | "extend" | "close" | "new-link";
  name?: string;
  text?: string;
  flag?: boolean;
  position?: number;
  closes?: number;
}

async function send(site: Site, secret: string, order: Order, number: number): Promise<DeskState> {
  if (!/^[\da-f]{32}$/.test(secret)) throw new Error(msg("this link does not open the desk; `playproof season desk` prints the one that does"));
  const link = { ask: "desk", invitation: secret, referee: site.referee };
  const { body } = call<{ body: string }>({ ...link, request: { ...order, number, lang: language.wish } });
  const refusal = (status: number) => (status === 403 ? msg("this link does not open the desk; `playproof season desk` prints the one that does") : undefined);
  const state = call<DeskState>({ ...link, sealed: await site.text("desk", body, refusal) });
  if (state.number !== number) throw new Error(msg("the answer did not come from this season's server"));
  return state;
}

export function look(site: Site, secret: string): Promise<DeskState> {
  return send(site, secret, { do: "look" }, crypto.getRandomValues(new Uint32Array(1))[0]);
}

/** Each number works once, so no order can be replayed. Another device may have used some. */
export async function give(site: Site, secret: string, order: Order): Promise<DeskState> {
  return send(site, secret, order, (await look(site, secret)).last + 1);
}
