// What several of a season's screens have to say.
import { generate } from "lean-qr/nano";
import { show } from "../dialogs.js";
import { element, msg } from "../drawing.js";
import { CopyButton, Drawn, Warning } from "../widgets.js";
import { linkOf, saveReceipts } from "./receipts.js";
import type { Calendar, Site } from "./site.js";

export function ReceiptsButton() {
  return <button onClick={saveReceipts}>{msg("Save my receipts")}</button>;
}

export function heldWords({ isBoard }: Site): string {
  if (isBoard) return msg("The server was away, or its clock has changed. A new week begins within an hour, and every score is kept.");
  return msg("This event is on hold, so nobody can play until the moderator extends or closes it. Your scores and any unfinished game are kept.");
}

export function anotherSeasonWords(): string {
  return msg("This address now has another season than on your last visit. That is right only if the moderator has begun a new one.");
}

/** For a season that is not the one that was pinned. */
export function ChangeOfSeason({ site, calendar }: { site: Site; calendar: Calendar }) {
  const { referee, season } = site.pin ?? calendar;
  const [words, before, after] = referee === calendar.referee ? [anotherSeasonWords(), season, calendar.season]
    : [msg("The referee's key has changed since your last visit. Someone else may have taken this address, so ask the moderator before you go on."), referee, calendar.referee];
  return (
    <section>
      <Warning words={words} />
      <p class="soft">{msg("Before:")}</p><pre class="code">{before}</pre>
      <p class="soft">{msg("Now:")}</p><pre class="code">{after}</pre>
      <div class="buttons"><ReceiptsButton /><button onClick={() => void site.trust(calendar)}>{msg("Accept the change")}</button></div>
    </section>
  );
}

function qrCode(text: string): HTMLCanvasElement {
  const canvas = element("canvas", "qr");
  generate(text).toCanvas(canvas, { on: [0, 0, 0], off: [255, 255, 255] });
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", msg("Your link as a QR code"));
  return canvas;
}

export function showOtherDevice(site: Site, key: string): void {
  const link = linkOf(site, key);
  void show(msg("Play on another device"), () => (link ? (
    <>
      <p>{msg("Scan this with the other device, or open the link there. A game that you have begun goes on there.")}</p>
      <Drawn draw={() => qrCode(link)} inputs={[link]} />
      <pre class="code" id="own-link">{link}</pre>
      <Warning words={msg("Whoever has this link can play as you. Show it to nobody.")} />
      <div class="buttons"><CopyButton label={msg("Copy the link")} text={link} /></div>
    </>
  ) : (
    <p>{msg("You play with a key of your own, so there is no link. Back the key up here, and import it on the other device.")} <a href="#key">{msg("Your key")}</a></p>
  )));
}
