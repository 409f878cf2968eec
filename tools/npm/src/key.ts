import { inContext } from "./shared.js";

interface KeyFiles {
  secret: string;
  public: string;
}

/** A secret key. Its files are the program's, and minisign's. */
export class Key {
  readonly publicKey: string;
  // Truly private, so that logging a key does not leak it.
  readonly #secret: string;

  private constructor(files: KeyFiles) {
    this.publicKey = files.public;
    this.#secret = files.secret;
  }

  static async generate(): Promise<Key> {
    return new Key(await ask({ new: true }));
  }

  /** Opens the text of a secret key file. */
  static async import(file: string, passphrase = ""): Promise<Key> {
    return new Key(await ask({ passphrase }, file));
  }

  /** The text of a secret key file. With a passphrase it takes some seconds, and 1 GiB of memory. */
  async export(passphrase = ""): Promise<string> {
    return passphrase === "" ? this.#secret : (await ask({ lock: passphrase }, this.#secret)).secret;
  }
}

function ask(request: object, file = ""): Promise<KeyFiles> {
  return inContext({}, (context) => context.call<KeyFiles>({ ask: "key", ...request }, new TextEncoder().encode(file)));
}
