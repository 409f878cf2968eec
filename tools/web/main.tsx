import { render } from "preact";
import "../kit/report/pages/page.css";
import "../kit/report/pages/table.css";
import "./app.css";
import "./play/play.css";
import "./season/season.css";
import { followAddress } from "./address.js";
import { App } from "./app.js";
import { onChange } from "./changes.js";
import { takeDrops } from "./check/files.js";
import { embedded, startEngine } from "./engine.js";
import { followLanguage } from "./language.js";
import { loadKnownRules } from "./rules.js";
import { openStore } from "./store.js";
import { watchTaps } from "./taps.js";

async function start(): Promise<void> {
  await Promise.all([startEngine(), openStore()]);
  await loadKnownRules();
  onChange(followLanguage);
  followAddress();
  watchTaps();
  takeDrops();
  render(<App />, embedded("app"));
}

Object.assign(window, { startPlayproof: start });
