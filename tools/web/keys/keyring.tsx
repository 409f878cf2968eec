// The player's keys. One is stored durably before it signs, and on the disk only under a passphrase.
import { useState } from "preact/hooks";
import { changed } from "../changes.js";
import { ask } from "../dialogs.js";
import { msg } from "../drawing.js";
import { call, utf8 } from "../engine.js";
import { inWorker } from "../jobs.js";
import { isOnDisk, oldEntries, removeOldEntry, store } from "../store.js";
import { Field, Form, type Parent, Problem, useAction } from "../widgets.js";

export interface KeyPair {
  public: string;
  /** The text of its secret key file, not locked. */
  secret: string;
}

/** Until the page is closed. */
const opened = new Map<string, string>();
let passphraseOnDisk: string | undefined;
let unsavedKey: string | undefined;

export function newKey(): KeyPair {
  return call({ ask: "key", new: true });
}

export async function lockedFile(secret: string, passphrase: string): Promise<string> {
  // One that is locked already stays as it is.
  return (await inWorker<Partial<KeyPair>>({ ask: "key", lock: passphrase, light: true }, utf8(secret))).secret ?? secret;
}

export function NewPassphrase({ action, required, take, children }: Parent & { action: string; required: boolean; take: (passphrase: string) => unknown }) {
  const [first, setFirst] = useState("");
  const [second, setSecond] = useState("");
  const { run, isBusy, error } = useAction();
  const submit = () => run(() => {
    if (first !== second) throw new Error(msg("the two passphrases differ"));
    return take(first);
  });
  return (
    <Form onSubmit={submit}>
      <Field label={required ? msg("Passphrase") : msg("Passphrase, if you want one")} type="password" autocomplete="new-password" required={required} value={first} onChange={setFirst} />
      {(required || first !== "" || second !== "") && <Field label={msg("The passphrase again")} type="password" autocomplete="new-password" value={second} onChange={setSecond} />}
      <Problem error={error} />
      <div class="buttons"><button class="primary" disabled={isBusy}>{isBusy ? msg("Locking the key…") : action}</button>{children}</div>
    </Form>
  );
}

function Unlock({ file, answer, children }: Parent & { file: Uint8Array; answer: (opening: [KeyPair, string]) => void }) {
  const [passphrase, setPassphrase] = useState("");
  const { run, isBusy, error } = useAction();
  return (
    <Form onSubmit={() => run(async () => answer([await inWorker<KeyPair>({ ask: "key", passphrase }, file), passphrase]))}>
      <Field label={msg("Passphrase")} type="password" autocomplete="current-password" autofocus value={passphrase} onChange={setPassphrase} />
      <Problem error={error} />
      <div class="buttons"><button class="primary" disabled={isBusy}>{isBusy ? msg("Opening the key, which takes some seconds…") : msg("Open the key")}</button>{children}</div>
    </Form>
  );
}

/** Asks for its passphrase if it has one, and gives that too. With `orNew`, one who has forgotten it may take a new key. */
export async function openKeyFile(file: Uint8Array, orNew = false): Promise<[KeyPair, string?]> {
  const key = call<KeyPair | { locked: true }>({ ask: "key" }, file);
  if (!("locked" in key)) return [key];
  return ask<[KeyPair, string?]>(msg("Your key is locked"), (answer) => (
    <Unlock file={file} answer={answer}>
      {orNew && <button type="button" onClick={() => answer([newKey()])}>{msg("Use a new key")}</button>}
    </Unlock>
  ));
}

/** Nothing if the person would rather not store a key. */
async function passphraseForDisk(maySkip: boolean): Promise<string | undefined> {
  return (passphraseOnDisk ??= await ask<string | undefined>(msg("Protect your key"), (answer) => (
    <>
      <p>{msg("A key signs your games. This page is a file, and other local files can read what it stores, so it keeps your key only under a passphrase.")}</p>
      <NewPassphrase action={msg("Lock and keep the key")} required take={answer}>
        {maySkip && <button type="button" onClick={() => answer(undefined)}>{msg("Go on without keeping it")}</button>}
      </NewPassphrase>
    </>
  )));
}

/** Says whether it will outlast a crash. */
export async function keepKey(key: KeyPair, { maySkip = false } = {}): Promise<boolean> {
  const passphrase = isOnDisk ? await passphraseForDisk(maySkip) : undefined;
  opened.set(key.public, key.secret);
  if (isOnDisk && passphrase === undefined) return false;
  // A browser may say no, or never answer.
  void (navigator.storage as StorageManager | undefined)?.persist?.().catch(() => undefined);
  return store.set(`key/${key.public}`, passphrase === undefined ? key.secret : await lockedFile(key.secret, passphrase));
}

/** Makes it the key for new games. Earlier keys stay, for their games. */
export async function adoptKey(key: KeyPair): Promise<void> {
  await keepKey(key, { maySkip: true });
  unsavedKey = store.get(`key/${key.public}`) ? undefined : key.public;
  store.noteUnsaved("key", unsavedKey !== undefined);
  if (!unsavedKey) await store.set("current-key", key.public);
}

/** Those that release 1.1.0 left on the disk without a passphrase. */
export function exposedKeys(): KeyPair[] {
  return isOnDisk ? oldEntries().flatMap(([name, secret]) => (name.startsWith("key/") ? [{ public: name.slice(4), secret }] : [])) : [];
}

export async function lockExposedKeys(): Promise<void> {
  for (const key of exposedKeys()) {
    if (await keepKey(key)) removeOldEntry(`key/${key.public}`);
  }
  changed();
}

export function storedKeys(): string[] {
  return [...new Set([...store.namesIn("key"), ...exposedKeys().map((key) => key.public)])];
}

export function currentKey(): string | undefined {
  const key = store.get("current-key");
  return unsavedKey ?? (key && storedKeys().includes(key) ? key : undefined);
}

async function open(publicKey: string, orNew: boolean): Promise<KeyPair> {
  await lockExposedKeys();
  const file = opened.get(publicKey) ?? store.get(`key/${publicKey}`);
  if (!file) throw new Error(msg("the key of this game is no longer in this browser; import it again"));
  const [key, passphrase] = await openKeyFile(utf8(file), orNew);
  passphraseOnDisk ??= passphrase;
  opened.set(key.public, key.secret);
  return key;
}

export async function secretOf(publicKey: string): Promise<string> {
  return opened.get(publicKey) ?? (await open(publicKey, false)).secret;
}

/** The key for new games, which is made on first use. */
export async function signingKey(): Promise<KeyPair> {
  const current = currentKey();
  const key = current ? await open(current, true) : newKey();
  if (key.public !== current) await adoptKey(key);
  return key;
}

export function isBackedUp(publicKey: string): boolean {
  return store.get(`backed-up/${publicKey}`) !== undefined;
}

export function noteBackup(publicKey: string): void {
  void store.set(`backed-up/${publicKey}`, "");
}
