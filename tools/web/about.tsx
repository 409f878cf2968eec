import { unpack } from "../npm/src/module.js";
import { msg } from "./drawing.js";
import { embedded } from "./engine.js";
import { useJob } from "./jobs.js";
import { site } from "./season/site.js";
import { Folded } from "./widgets.js";

export function About() {
  const licences = useJob(async () => new TextDecoder().decode(await unpack(embedded("licences").textContent)), []).result;
  return (
    <div class="narrow">
      <h1>{msg("About Playproof")}</h1>
      <section>
        <p>{msg("A code holds a whole game. This page deals the cards again, replays every move and checks the signature, so you need not trust whoever posted the score.")}</p>
        <p>{msg("A valid code does not show that the player did not look at the deck or try many deals, and its name is only the signer's claim.")}</p>
        <p>
          {site ? msg("The page is one file, and talks only to the season at {address}. You trust whoever gave you this copy: they could sign with the keys in it.", { address: site.address })
            : msg("The page is one file, and sends nothing anywhere. You trust whoever gave you this copy; save it to keep one that works offline.")}
        </p>
      </section>
      <section><Folded summary={msg("Libraries and their licences")}><pre lang="en">{licences}</pre></Folded></section>
    </div>
  );
}
