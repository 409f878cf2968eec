// The language comes from the address, or else from the switch, or else from the browser.
import { parameters, rename } from "./address.js";
import { speak } from "./engine.js";
import { store } from "./store.js";

let spoken: string | undefined;

/** A link's language lasts for its tab, through the screens whose addresses do not name it. */
function tabLanguage(linked?: string): string {
  try {
    if (linked !== undefined) sessionStorage.setItem("playproof/language", linked);
    return sessionStorage.getItem("playproof/language") ?? "";
  } catch {
    return linked ?? "";
  }
}

export function followLanguage(): void {
  const wishes = [tabLanguage(parameters().get("lang") ?? undefined), store.get("language") ?? "", ...navigator.languages].filter(Boolean);
  if (spoken === wishes.join()) return;
  spoken = wishes.join();
  speak(wishes);
}

export function switchLanguage(code: string): void {
  tabLanguage("");
  void store.set("language", code);
  rename(location.hash.slice(1).replace(/(^|&)lang=[^&]*/g, ""));
}
