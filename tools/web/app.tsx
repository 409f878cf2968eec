// The bar at the top, and the screen that the address names.
import type { ComponentChildren } from "preact";
import { useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import { About } from "./about.js";
import { restorePlace, subject, visitId } from "./address.js";
import { onChange } from "./changes.js";
import { Check } from "./check/check.js";
import { Watch } from "./check/watch.js";
import { cancelDialogs, Dialogs } from "./dialogs.js";
import { msg } from "./drawing.js";
import { language } from "./engine.js";
import { Home } from "./home.js";
import { ExposedKeys, KeyScreen } from "./keys/key-screen.js";
import { switchLanguage } from "./language.js";
import { gameNamed } from "./play/catalogue.js";
import { Daily } from "./play/daily.js";
import { Games } from "./play/games.js";
import { LocalGame } from "./play/local-game.js";
import { SetUp } from "./play/set-up.js";
import { Attempt } from "./season/attempt.js";
import { Desk } from "./season/desk.js";
import { Invitation } from "./season/invitation.js";
import { Season } from "./season/season.js";
import { site } from "./season/site.js";
import { type Parent, Problem } from "./widgets.js";

function screenFor(name: string, value: string): [tab: string, screen: ComponentChildren] {
  if (site && (name === "" || name === "season")) return ["season", <Season site={site} shown={value} />];
  if (site && name === "attempt") return ["season", <Attempt site={site} game={value} />];
  if (site && (name === "invite" || name === "referee")) return ["season", <Invitation site={site} />];
  if (site && name === "desk") return ["", <Desk site={site} given={value} />];
  if (["season", "attempt", "invite", "referee", "desk"].includes(name)) {
    return ["", <Problem error={msg("this copy of the page has no season; open the link that the moderator sent")} />];
  }
  const game = name === "new" || name === "daily" ? gameNamed(value) : undefined;
  if (game) return ["play", name === "new" ? <SetUp game={game} /> : <Daily game={game} />];
  if (name === "game") return ["play", <LocalGame id={value} />];
  if (["play", "new", "daily"].includes(name)) return ["play", <Games />];
  if (name === "key") return ["key", <KeyScreen />];
  if (name === "about") return ["about", <About />];
  if (name === "check") return ["check", <Check isSample={value === "sample"} />];
  return name === "" ? ["", <Home />] : ["check", <Watch name={name} value={value} />];
}

/** No screen keeps its only copy of anything, so after a failure it can simply begin again. */
function Visit({ children }: Parent) {
  const [error, retry] = useErrorBoundary() as [unknown, () => void];
  useLayoutEffect(() => {
    const stopRestoring = restorePlace();
    return () => {
      stopRestoring();
      cancelDialogs();
    };
  }, []);
  return error ? <Problem error={error} retry={retry} /> : <>{children}</>;
}

export function App() {
  const [, redraw] = useState({});
  useLayoutEffect(() => onChange(() => redraw({})), []);
  const [tab, screen] = screenFor(...subject());
  const tabs = [...(site ? [["season", site.isBoard ? msg("Board") : msg("Season")]] : []), ["play", msg("Play")], ["check", msg("Check")], ["key", msg("Key")], ["about", msg("About")]];
  return (
    <>
      <nav class={site ? "crowded" : ""}>
        <a class="brand" href="#" aria-label="Playproof"><span>Playproof</span></a>
        {tabs.map(([name, label]) => <a href={`#${name}`} aria-current={name === tab}>{label}</a>)}
        <select aria-label={msg("Language")} value={language.lang} onChange={(event) => switchLanguage(event.currentTarget.value)}>
          {language.languages.map(([code, name]) => <option value={code}>{name}</option>)}
        </select>
      </nav>
      <main tabIndex={-1}>
        <ExposedKeys />
        <Visit key={`${visitId()} ${language.wish}`}>{screen}</Visit>
      </main>
      <Dialogs />
    </>
  );
}
