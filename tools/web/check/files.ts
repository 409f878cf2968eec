// Files that are dropped on the page.
import { go, subject } from "../address.js";
import { show } from "../dialogs.js";
import { msg } from "../drawing.js";
import { isRulesFile, takeRulesFile } from "../rules.js";
import { type Chosen, EMPTY_FORM } from "./form.js";

/** The form of the screen that checks, while it is shown. */
export const dropTarget: { take?: (files: Chosen[], field?: string) => void } = {};

export function chosen(files: File[]): Chosen[] {
  return files.map((blob) => ({ name: blob.name, blob }));
}

/** All but the hidden ones, in the order of their paths. */
async function filesBelow(entry: FileSystemEntry, inFolder = false): Promise<Chosen[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), blob, inFolder }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const entries: FileSystemEntry[] = [];
  for (let more; (more = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))).length > 0;) entries.push(...more);
  const shown = entries.filter(({ name }) => !name.startsWith(".")).sort((one, other) => (one.name < other.name ? -1 : 1));
  return (await Promise.all(shown.map((below) => filesBelow(below, true)))).flat();
}

async function filesIn(dropped: DataTransfer): Promise<Chosen[]> {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.some(({ isDirectory }) => isDirectory) ? (await Promise.all(entries.map((entry) => filesBelow(entry)))).flat() : chosen([...dropped.files]);
}

/** Loads the rules among them, and gives the others. Those in a folder were not chosen one by one, so they are not run. */
export async function withoutRules(files: Chosen[]): Promise<Chosen[]> {
  const rules = files.filter((file) => isRulesFile(file) && !file.inFolder);
  for (const file of rules) {
    await takeRulesFile(file).catch((error: Error) => show(msg("A game's rules"), () => msg("That did not work: {problem}.", { problem: error.message })));
  }
  return files.filter((file) => !rules.includes(file));
}

function hand(files: Chosen[], field?: string): void {
  if (files.length > 0) return dropTarget.take ? dropTarget.take(files, field) : go("check", { form: { ...EMPTY_FORM, files } });
  // Any other screen may have been waiting for just these rules.
  if (subject()[0] === "") go("play");
}

export function takeDrops(): void {
  document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const field = event.target instanceof Element ? event.target.closest<HTMLElement>("[data-takes]")?.dataset.takes : undefined;
    filesIn(event.dataTransfer).then(withoutRules).then(
      (files) => hand(files, field),
      () => show(msg("Check a score"), () => msg("That did not work: {problem}.", { problem: msg("this browser would not read that folder; choose its files instead") })));
  });
}
