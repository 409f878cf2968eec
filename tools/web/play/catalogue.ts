// The games that the module has, and those that this browser has played.
import { go } from "../address.js";
import type { Ending, Face, Game, Position } from "../drawing.js";
import { call, edition } from "../engine.js";
import { signingKey } from "../keys/keyring.js";
import { store } from "../store.js";
import { ignoreSecondTap } from "../taps.js";
import { now } from "../time.js";

export interface GameEntry {
  name: string;
  title: string;
  ruleSets: string[];
  /** Of rules from a file. */
  digest?: string;
  highScore: boolean;
  summary: string;
  manual: string;
  lessons: { words: string; picture: string }[];
  /** By each card's name. */
  faces: Record<string, Face>;
  mostSeats: number;
  certifiable: boolean;
  /** When it is certified. */
  shufflesOrder: boolean;
  usualSeats: string[];
  bots: string[];
  settings: { label: string; option: string; unset: string; values: string[]; locked: string }[];
}

export interface Plan {
  game: string;
  certify: boolean;
  shuffleOrder: boolean;
  phrase: string;
  seats: { kind: string; name: string }[];
  options: string[];
}

export interface Offer {
  move: number;
  label: string;
  problem: string;
  key?: string;
  card?: number;
  target?: number;
}

export interface Step {
  seat: number;
  words: string;
  after: Position;
}

/** tools/api/play.hpp explains it. */
export interface Turn {
  game: Game;
  certified: boolean;
  people: number;
  recent: string[];
  steps?: Step[];
  after: Position;
  own?: Position;
  offers?: Offer[];
  remark?: string;
  ending?: Ending;
  code?: string;
  noCode?: string;
  scale?: string;
  reviewable?: boolean;
}

export interface SavedGame {
  file: string;
  key: string;
}

export interface MyGames {
  games: { id: string; words: string; name?: string; seed?: string; finished?: boolean }[];
  figures: { words: string; game: number }[];
}

const catalogues = new Map<string, GameEntry[]>();

export function games(): GameEntry[] {
  if (!catalogues.has(edition())) catalogues.set(edition(), call<{ games: GameEntry[] }>({ ask: "games" }).games);
  return catalogues.get(edition()) ?? [];
}

/** Of several files with one name, the last. */
export function gameNamed(name: string): GameEntry | undefined {
  return games().filter((game) => game.name === name || game.ruleSets.includes(name)).at(-1);
}

/** The earliest first. */
export function myGames(since = 0): MyGames {
  const ids = store.namesIn("game").filter((id) => !(parseInt(id) < since)).sort();
  const listed = call<MyGames>({ ask: "my-games", files: ids.map((id) => String(store.json<SavedGame>(`game/${id}`)?.file)) });
  return { ...listed, games: listed.games.map((game, index) => ({ ...game, id: ids[index] })) };
}

export function certifiedPlan(game: GameEntry, phrase = "", name = store.get("name") ?? ""): Plan {
  const options = game.settings.filter(({ locked }) => locked).map(({ option, locked }) => `${option}=${locked}`);
  return { game: game.name, certify: true, shuffleOrder: game.shufflesOrder, phrase, seats: [{ kind: "human", name }], options };
}

/** The moves that bots made before the player's first, for the table to play out. */
export const openingSteps = new Map<string, Step[]>();

/** Saves the game that the request begins, and shows it. */
export async function beginGame(request: object, { replaces = false } = {}): Promise<void> {
  ignoreSecondTap();
  const key = await signingKey();
  const { file, steps } = call<{ file: string; steps: Step[] }>({ ...request, key: key.secret, time: now() });
  // It sorts by the time at which the game began.
  const id = `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
  await store.set(`game/${id}`, JSON.stringify({ file, key: key.public } satisfies SavedGame));
  openingSteps.set(id, steps);
  go(`game=${id}`, undefined, { replaces });
}
