// What a person gives to be checked, and the request that it becomes.
import { type Judged, msg, type Part } from "../drawing.js";
import { type Effort, readInWorker } from "../jobs.js";

export interface Chosen {
  name: string;
  blob: Blob;
  inFolder?: boolean;
}

/** Typed, or chosen as files. */
export type Given = string | Chosen[];

export interface Requirements {
  roster: Given;
  referees: Given;
  events: Given;
  receipts: Given;
  seed: string;
  since: string;
  until: string;
  certified: boolean;
  encoding: string;
}

export interface CheckForm extends Requirements {
  text: string;
  /** These stand in for the text. */
  files: Chosen[];
}

export interface CheckedLog {
  path: string;
  refereed: boolean;
  players: string[];
  findings: { line: number; words: string }[];
}

export interface Checked {
  parts: (Part & { csv?: string; text?: string; log?: CheckedLog })[];
  warnings: string[];
  /** By the `path` of a log. */
  files: Chosen[];
}

export const EMPTY_FORM: CheckForm = { text: "", files: [], roster: "", referees: "", events: "", receipts: "", seed: "", since: "", until: "", certified: false, encoding: "" };

export function hasRequirements({ roster, referees, events, seed, since, until, certified }: Requirements): boolean {
  return certified || [roster, referees, events, seed, since, until].some(({ length }) => length > 0);
}

/** A BOM says that it is UTF-8, whatever encoding the files are in. */
function typed(name: string, text: string): Chosen[] {
  return text.trim() ? [{ name, blob: new Blob(["\ufeff", text]) }] : [];
}

export async function check(form: CheckForm, effort: Effort): Promise<Checked> {
  const files: Chosen[] = [];
  const sources = (given: Given, label: string, { isKeyOrId = false, mayHoldOthers = false } = {}) =>
    (typeof given === "string" ? typed(label, given) : given).map((file) => ({
      name: file.name,
      path: String(files.push(file) - 1),
      typed: isKeyOrId && typeof given === "string",
      inFolder: file.inFolder === true || (mayHoldOthers && given.length > 1 && typeof given !== "string"),
    }));
  const request = {
    ask: "check",
    files: sources(form.files.length > 0 ? form.files : form.text, msg("pasted text")),
    roster: sources(form.roster, msg("Roster")),
    referees: sources(form.referees, msg("Referee"), { isKeyOrId: true }),
    events: sources(form.events, msg("Event"), { isKeyOrId: true, mayHoldOthers: true }),
    receipts: sources(form.receipts, msg("Receipts")),
    certified: form.certified,
    seed: form.seed || undefined,
    since: form.since || undefined,
    until: form.until || undefined,
    encoding: form.encoding.trim() || undefined,
  };
  return { ...(await readInWorker<Omit<Checked, "files">>(request, files.map(({ blob }) => blob), effort)), files };
}

/** One game's verdict under those requirements. */
export async function judge(game: string, requirements: Requirements, effort: Effort): Promise<Judged> {
  const { parts, warnings } = await check({ ...requirements, receipts: "", text: game, files: [] }, effort);
  const judged = parts[0]?.items?.[0];
  if (!judged) throw new Error(warnings.join(" "));
  return { ...judged, places: undefined };
}
