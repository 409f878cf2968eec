// The player's key: shown, exported and imported as minisign's files.
import { useState } from "preact/hooks";
import { ask, show } from "../dialogs.js";
import { msg } from "../drawing.js";
import { call, utf8 } from "../engine.js";
import { site } from "../season/site.js";
import { CopyButton, download, Field, FilePicker, Folded, Form, Problem, StorageWarning, useAction, Warning } from "../widgets.js";
import { adoptKey, currentKey, exposedKeys, lockedFile, lockExposedKeys, NewPassphrase, noteBackup, openKeyFile, secretOf, signingKey, storedKeys } from "./keyring.js";

const MOST_KEY_FILE_BYTES = 1 << 16;

export function ExposedKeys() {
  const { run, error } = useAction();
  if (exposedKeys().length === 0) return null;
  return (
    <div class="warning exposed">
      <p>{msg("An earlier version of this page stored your key where any local file can read it.")}</p>
      <button class="primary" onClick={() => run(lockExposedKeys)}>{msg("Lock it with a passphrase")}</button>
      <Problem error={error} />
    </div>
  );
}

export async function backUp(publicKey: string): Promise<void> {
  const secret = await secretOf(publicKey);
  const file = await ask<string>(msg("Back up your key"), (answer) => (
    <>
      <p>{msg("With a backup you can sign as yourself on another device, or after this browser has forgotten the key. Show it to nobody.")}</p>
      <NewPassphrase action={msg("Export the secret key")} required={false} take={async (passphrase) => answer(passphrase ? await lockedFile(secret, passphrase) : secret)} />
    </>
  ));
  const save = () => {
    download("player.key", file);
    noteBackup(publicKey);
  };
  await show(msg("Back up your key"), () => (
    <>
      <p>{msg("Save the file, or copy the key as text into a password manager.")}</p>
      <div class="buttons">
        <button class="primary" onClick={save}>{msg("Save the key file")}</button>
        <CopyButton label={msg("Copy it as text")} text={file} onCopy={() => noteBackup(publicKey)} />
      </div>
    </>
  ));
}

export function KeyScreen() {
  const { run, error } = useAction();
  const [pasted, setPasted] = useState("");
  const [hasChanged, setChanged] = useState(false);
  const key = currentKey();
  const earlier = storedKeys().filter((other) => other !== key);
  const take = async (file: Uint8Array) => {
    const [opened] = await openKeyFile(file);
    await adoptKey(opened);
    setPasted("");
    setChanged(true);
    scrollTo(0, 0);
    return opened.public;
  };
  const importFile = ([file]: File[]) => run(async () => {
    if (file.size > MOST_KEY_FILE_BYTES) throw new Error(msg("{file} is far too large to be a key", { file: file.name }));
    noteBackup(await take(new Uint8Array(await file.arrayBuffer())));
  });
  const savePublic = async (shown: string) => download("player.key.pub", call<{ publicFile: string }>({ ask: "key" }, utf8(await secretOf(shown))).publicFile);
  return (
    <div class="narrow">
      <h1>{msg("Your key")}</h1>
      <StorageWarning />
      {hasChanged && <p class="summary" role="status">{msg("New games are now signed with this key.")}</p>}
      <section>
        {key ? (
          <>
            <p>{msg("Your games are signed with this key. Give its public part to a moderator for their roster:")}</p>
            <pre class="code" id="public-key">{key}</pre>
            <div class="buttons">
              <CopyButton label={msg("Copy the public key")} text={key} />
              <button onClick={() => run(() => savePublic(key))}>{msg("Save it as a file")}</button>
            </div>
            <h2>{msg("Keep a copy")}</h2>
            <p>{msg("The key is kept only in this browser, which can forget it: when its data is cleared, in a private window, or after some days without a visit.")}</p>
            <div class="buttons"><button class="primary" onClick={() => run(() => backUp(key))}>{msg("Back up your key")}</button></div>
          </>
        ) : (
          <>
            <p>{msg("A key signs your games, so that nobody else can claim them. You get one with your first game.")}</p>
            <div class="buttons"><button class="primary" onClick={() => run(signingKey)}>{msg("Make a key now")}</button></div>
          </>
        )}
      </section>
      <section>
        <h2>{msg("Use another key")}</h2>
        <p>{msg("Import a key from another browser, the command line or minisign. Whoever hosts this page could change it to read your key, so import only into a copy that you trust.")}</p>
        {site?.isServed && <Warning words={msg("This page comes from the season's referee, who could sign with any key in it. Do not import a key that you use elsewhere, and use this one for this site alone.")} />}
        <div class="buttons"><FilePicker label={msg("Import a key file")} take={importFile} /></div>
        <Folded summary={msg("Paste a key as text")}>
          <Form onSubmit={() => run(async () => noteBackup(await take(utf8(pasted))))}>
            <Field label={msg("The secret key")} rows={3} value={pasted} onChange={setPasted} />
            <div class="buttons"><button>{msg("Import it")}</button></div>
          </Form>
        </Folded>
        <Problem error={error} />
        {earlier.length > 0 && <p class="soft">{msg("Your earlier keys are kept:")}</p>}
        {earlier.map((other) => (
          <div class="more"><pre class="code">{other}</pre><button onClick={() => run(async () => take(utf8(await secretOf(other))))}>{msg("Use it")}</button></div>
        ))}
      </section>
    </div>
  );
}
