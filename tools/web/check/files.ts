// Files that are dropped on the page.
import { go } from "../address.js";
import { show } from "../dialogs.js";
import { msg } from "../drawing.js";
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

export function takeDrops(): void {
  document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const field = event.target instanceof Element ? event.target.closest<HTMLElement>("[data-takes]")?.dataset.takes : undefined;
    filesIn(event.dataTransfer).then(
      (files) => (dropTarget.take ? dropTarget.take(files, field) : go("check", { form: { ...EMPTY_FORM, files } })),
      () => show(msg("Check a score"), () => msg("That did not work: {problem}.", { problem: msg("this browser would not read that folder; choose its files instead") })));
  });
}
