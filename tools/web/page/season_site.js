// The season that this copy of the page belongs to: its address, and what the browser keeps of it.
/* exported SeasonSite */

/**
 * @typedef {object} ListedEvent
 * @property {number} position
 * @property {string} name
 * @property {string} rules
 * @property {number} attempts 0 for no limit
 * @property {number} opens
 * @property {number} closes
 * @property {"closed" | "open" | "held" | "coming"} state
 * @property {string} [log]
 */
/** @typedef {{name: string, season: string, referee: string, time: number, ended: boolean, events: ListedEvent[]}} Hints Nobody signs these. */
/** @typedef {{referee: string, season: string}} Pin */
/** @typedef {{line: string, position: number, key: string, ended: boolean, voided?: boolean}} KeptGame `voided` if a void line ended it, so that `line` is its start. */
/** @typedef {{name: string, key: string}} Member */
/**
 * @typedef {object} AuditedEvent
 * @property {string} log
 * @property {Blob} blob the log as it was audited
 * @property {string} id
 * @property {number} position
 * @property {string} name
 * @property {number} attempts
 * @property {number} used by this member
 * @property {boolean} closed
 * @property {Listing} listing
 * @property {{name: string, key: string, start: number, end: number, voided: boolean}[]} own this browser's games, by their lines
 */
/** @typedef {{part: Part, events: AuditedEvent[], warnings: string[], member: Member & {names: string[], removed: boolean, retired: string[]}}} SeasonResults */

const RECEIPTS_FILE = "receipts.jsonl";
const ANSWER_WITHIN_MS = 15000;
// Storage is small, so a larger manifest is kept only where the member plays.
const MOST_IDLE_MANIFEST_BYTES = 32768;
// The rest of a browser's five million is for the games, which cannot begin without it.
const MOST_MANIFEST_CHARACTERS = 3000000;

class SeasonSite {
  /**
   * @param {App} app
   * @returns {SeasonSite | undefined}
   */
  static ofPage(app) {
    const meta = /** @type {HTMLMetaElement} */ (document.querySelector('meta[name="playproof-season"]'));
    return meta.content ? new SeasonSite(app, meta.content, meta.dataset.referee ?? "") : undefined;
  }

  /**
   * @param {App} app
   * @param {string} address
   * @param {string} referee
   */
  constructor(app, address, referee) {
    this.app = app;
    this.store = app.store;
    this.address = new URL(address, location.href).href;
    this.pinEntry = "pin/" + this.address;
    this.isServed = address === "./";
    /** The key that this copy of the page was written with. */
    this.referee = referee;
    this.secondsAhead = 0;
    this.lacksRoom = false;
    /** @type {string | undefined} Which standings were chosen, for the way back from a game. */
    this.shown = undefined;
  }

  /** @returns {Pin | null} */
  get pin() {
    return JSON.parse(this.store.get(this.pinEntry) ?? "null");
  }

  /**
   * A next season may have the same members, so the member stays until a log says otherwise.
   * @param {Hints} hints
   */
  trust({ season }) {
    const member = this.pin?.referee === this.referee ? this.member : null;
    this.store.set(this.pinEntry, JSON.stringify({ referee: this.referee, season }));
    if (member) this.member ??= member;
  }

  /** By the server's clock, since a phone's may be wrong. */
  now() {
    return now() + this.secondsAhead;
  }

  /**
   * @param {string} path
   * @param {string} [body] to post
   */
  async fetch(path, body) {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), ANSWER_WITHIN_MS);
    const response = await fetch(new URL(path, this.address), {
      method: body ? "POST" : "GET", body, cache: "no-cache", credentials: "omit", signal: patience.signal,
    }).catch(() => undefined);
    clearTimeout(timer);
    // A refused claim comes with its reason, whatever its status.
    if (response && (response.ok || body)) return response;
    throw this.unreachable();
  }

  unreachable() {
    return new Error(msg("the season at {address} did not answer; check your connection, and try again", { address: this.address }));
  }

  /**
   * @param {string} path
   * @param {string} [body]
   */
  async json(path, body) {
    return (await this.fetch(path, body)).json().catch(() => Promise.reject(this.unreachable()));
  }

  /** The first answer pins the season. */
  async hints() {
    /** @type {Hints} */
    const hints = await this.json("season.json");
    if (hints.referee !== this.referee) {
      throw new Error(msg("this page is for the referee {expected}, but the season now names {found}; ask the moderator why",
        { expected: this.referee, found: hints.referee }));
    }
    this.secondsAhead = hints.time - now();
    if (!this.pin) this.trust(hints);
    return hints;
  }

  /**
   * @param {"game" | "disputed" | "manifest" | "member" | "claim"} kind
   * @param {string} [name]
   */
  entry(kind, name) {
    return ["season", this.pin?.season, kind, name].filter(Boolean).join("/");
  }

  /** @returns {Member | null} who this browser last was, to show before the logs are checked */
  get member() {
    return JSON.parse(this.store.get(this.entry("member")) ?? "null");
  }

  set member(member) {
    this.store.set(this.entry("member"), JSON.stringify(member));
  }

  /**
   * @param {string} invitation
   * @returns {string[]} the keys that this browser has claimed it with, in any season
   */
  keysClaimedWith(invitation) {
    return this.store.namesIn("season").filter((path) => path.endsWith(`/claim/${invitation}`))
      .flatMap((path) => this.store.get(`season/${path}`) ?? []);
  }

  /**
   * @param {string} name
   * @returns {KeptGame | null}
   */
  game(name) {
    return JSON.parse(this.store.get(this.entry("game", name)) ?? "null");
  }

  /** @returns {(KeptGame & {name: string})[]} the latest first */
  games() {
    const slot = (/** @type {string} */ name) => Number(name.split("-")[1]);
    return this.store.namesIn(this.entry("game")).map((name) => ({ name, .../** @type {KeptGame} */ (this.game(name)) }))
      .sort((one, other) => other.position - one.position || slot(other.name) - slot(one.name));
  }

  /**
   * @param {"game" | "disputed" | "manifest"} kind
   * @param {string} name
   * @param {{line: string} | KeptGame} kept
   * @returns {boolean} whether it will outlast a reload
   */
  keep(kind, name, kept) {
    return this.store.setForGood(this.entry(kind, name), JSON.stringify(kept));
  }

  /**
   * @param {string} id of the event
   * @param {string} line
   */
  keepManifest(id, line) {
    if (this.store.get(this.entry("manifest", id))) return;
    const used = this.kept().filter(({ kind }) => kind === "manifest").reduce((sum, kept) => sum + kept.line.length, 0);
    if (used + line.length > MOST_MANIFEST_CHARACTERS) this.lacksRoom = true;
    else this.keep("manifest", id, { line });
  }

  /** The receipts and manifests of every season, each named by its line in the file of receipts. */
  kept() {
    return this.store.namesIn("season").sort().map((path) => path.split("/"))
      .filter(([, kind]) => ["game", "disputed", "manifest"].includes(kind))
      .map(([season, kind, name], index) => ({
        season, kind, source: `${RECEIPTS_FILE}:${index + 1}`,
        line: /** @type {string} */ (JSON.parse(this.store.get(["season", season, kind, name].join("/")) ?? "{}").line),
      }));
  }

  /** JSON lines, for `audit --season --receipt`. */
  saveReceipts() {
    download(RECEIPTS_FILE, this.kept().map(({ line }) => `${line}\n`).join(""));
  }

  /** What is kept is read before the server is asked, so that no receipt is newer than the logs. */
  evidence() {
    const pinned = this.pin?.season;
    const kept = this.kept().filter(({ season }) => season === pinned);
    return { receipts: kept.filter(({ kind }) => kind !== "manifest"), manifests: kept.filter(({ kind }) => kind === "manifest") };
  }

  /**
   * Fetches the logs, and audits them in the worker.
   * @param {Hints} hints
   * @param {ReturnType<SeasonSite["evidence"]>} evidence
   * @param {HTMLElement} place
   * @returns {Promise<SeasonResults | null>} null if it was cancelled
   */
  async audit(hints, evidence, place) {
    const files = await Promise.all(hints.events.flatMap(({ log }) => log ?? []).map(async (path) => (
      { name: path.slice(path.lastIndexOf("/") + 1), blob: await (await this.fetch(path)).blob() })));
    const keys = [...new Set([this.store.get("current-key"), ...this.store.namesIn("key")])].filter(Boolean);
    const request = { ask: "season", ...this.pin, keys, files: files.map(({ name }, index) => ({ name, path: String(index) })),
      receipts: [...evidence.receipts, ...evidence.manifests].map(({ source, line }) => ({ name: source, text: line })) };
    /** @type {SeasonResults | null} */
    const results = await this.app.jobs.run({ request, files }, place, msg("Checking the logs…"));
    for (const event of results?.events ?? []) {
      event.blob = files.filter(({ name }) => name === event.log)[0].blob;
      const start = await event.blob.slice(0, MOST_IDLE_MANIFEST_BYTES).text();
      if (start.includes("\n")) this.keepManifest(event.id, start.split("\n")[0]);
    }
    return results;
  }

  /**
   * @param {AuditedEvent} event
   * @param {number} number from 1
   */
  async line({ blob }, number) {
    return (await blob.text()).split("\n", number)[number - 1];
  }

  socket() {
    return new WebSocket(new URL("play", this.address).href.replace(/^http/, "ws"));
  }

  /** The page that a code's link should open: a copy on this device is of no use to others. */
  linkedPage() {
    return location.protocol === "file:" ? this.address : pageAddress();
  }
}
