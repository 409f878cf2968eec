// Keys and games in the browser's storage. Each has an entry of its own, so no tab overwrites
// another's. What the browser refuses to keep lasts until the page is closed.
/* exported Store */

/** @typedef {{file: string, key: string}} SavedGame */

const STORE_PREFIX = "playproof/1/";

class Store {
  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    /** @type {Map<string, string>} */
    this.unsaved = new Map();
  }

  /** @param {string} name */
  get(name) {
    try {
      return this.unsaved.get(name) ?? localStorage.getItem(STORE_PREFIX + name);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    try {
      localStorage.setItem(STORE_PREFIX + name, value);
      this.unsaved.delete(name);
    } catch {
      this.unsaved.set(name, value);
    }
  }

  /**
   * @param {string} name
   * @param {string} value
   * @returns {boolean} whether the browser took it, and gives it back
   */
  setForGood(name, value) {
    this.set(name, value);
    return !this.unsaved.has(name) && this.get(name) === value;
  }

  /** @param {string} name */
  remove(name) {
    if (!this.unsaved.delete(name)) localStorage.removeItem(STORE_PREFIX + name);
  }

  /** @param {string} folder */
  namesIn(folder) {
    const names = new Set(this.unsaved.keys());
    try {
      for (const name of Object.keys(localStorage)) if (name.startsWith(STORE_PREFIX)) names.add(name.slice(STORE_PREFIX.length));
    } catch {
      // Then only the unsaved ones exist.
    }
    return [...names].filter((name) => name.startsWith(`${folder}/`)).map((name) => name.slice(folder.length + 1));
  }

  warning() {
    return this.unsaved.size === 0 ? "" : element("p", "warning small",
      msg("This browser is not saving, so a reload loses your key and games. Export the key, and copy any code that you win."));
  }

  /**
   * Makes it the key for new games. Earlier keys stay, for their games.
   * @param {{public: string, secret: string}} key
   */
  useKey(key) {
    this.set(`key/${key.public}`, key.secret);
    this.set("current-key", key.public);
  }

  /** The public key for new games, which is made on first use. */
  currentKey() {
    if (!this.get(`key/${this.get("current-key")}`)) this.useKey(this.engine.call({ ask: "key", new: true }));
    return this.get("current-key") ?? "";
  }

  /** @param {string} publicKey */
  secretOf(publicKey) {
    const secret = this.get(`key/${publicKey}`);
    if (!secret) throw new Error(msg("the key of this game is no longer in this browser; import it again"));
    return secret;
  }

  /**
   * @param {string} id
   * @returns {SavedGame | null}
   */
  game(id) {
    return JSON.parse(this.get(`game/${id}`) ?? "null");
  }

  /**
   * @param {string} id
   * @param {SavedGame} game
   */
  saveGame(id, game) {
    this.set(`game/${id}`, JSON.stringify(game));
  }

  /** Sorts by the time at which its game began. */
  static newGameId() {
    return `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
  }
}
