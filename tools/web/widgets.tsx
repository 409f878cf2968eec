// The small pieces that several screens share.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { copy, msg, splitAtCommands } from "./drawing.js";
import type { Job } from "./jobs.js";
import { store } from "./store.js";

export interface Parent {
  children?: ComponentChildren;
}

/** Holds what the shared drawing code makes, and makes it again whenever an input changes. */
export function Drawn({ draw, inputs }: { draw: () => Node | string | (Node | string)[]; inputs: unknown[] }) {
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => place.current?.replaceChildren(...[draw()].flat()), inputs);
  return <div ref={place} />;
}

export function Prose({ words }: { words: string }) {
  return <>{splitAtCommands(words).map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}

export function Warning({ words }: { words: string }) {
  return <p class="warning"><Prose words={words} /></p>;
}

export function Problem({ error, retry }: { error: unknown; retry?: () => void }) {
  if (error === undefined) return null;
  const problem = error instanceof WebAssembly.RuntimeError ? msg("the checker stopped unexpectedly, and has been started again")
    : error instanceof Error ? error.message : (error as string);
  return (
    <>
      <p class="warning problem" role="alert"><Prose words={msg("That did not work: {problem}.", { problem })} /></p>
      {retry && <div class="buttons"><button onClick={retry}>{msg("Try again")}</button></div>}
    </>
  );
}

export function Progress({ job, words }: { job: Job<unknown>; words: string }) {
  if (!job.isRunning) return <Problem error={job.error} retry={job.retry} />;
  return (
    <section class="busy">
      <label>{words}<progress value={job.progress} /></label>
      <button onClick={job.cancel}>{msg("Cancel")}</button>
    </section>
  );
}

export function StorageWarning() {
  return store.isSaving() ? null : <Warning words={msg("This browser is not saving, so a reload loses your key and games. Export the key, and copy any code that you win.")} />;
}

/** For what a button or a form sets off. It runs once at a time, and keeps what it threw. */
export function useAction() {
  const [state, setState] = useState<{ isBusy: boolean; error?: unknown }>({ isBusy: false });
  const isRunning = useRef(false);
  const run = (work: () => unknown) => {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true });
    const end = (error?: unknown) => {
      isRunning.current = false;
      setState({ isBusy: false, error: error instanceof Cancelled ? undefined : error });
    };
    (async () => await work())().then(() => end(), end);
  };
  return { ...state, run };
}

/** The person closed a dialog, which is no error. */
export class Cancelled extends Error {}

export function Form({ onSubmit, children, ...others }: Parent & { onSubmit: () => void; class?: string }) {
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  return <form onSubmit={submit} {...others}>{children}</form>;
}

interface FieldProperties {
  label: string;
  hint?: string;
  value: string;
  onChange: (value: string) => void;
}

type Extras = Pick<JSX.IntrinsicElements["input"], "type" | "placeholder" | "disabled" | "required" | "autocomplete" | "autofocus" | "min" | "inputMode">;

export function Field({ label, hint, value, onChange, rows, ...extras }: FieldProperties & Extras & { rows?: number }) {
  const Control = (rows ? "textarea" : "input") as "input";
  const others = { autocomplete: "off", autocapitalize: "off", spellcheck: false, rows, ...extras } as object;
  return (
    <label class="field">
      <span>{label}{hint && <span class="soft">{hint}</span>}</span>
      <Control value={value} onInput={(event) => onChange(event.currentTarget.value)} {...others} />
    </label>
  );
}

export function Choice({ label, value, onChange, options, disabled }: FieldProperties & { options: string[][]; disabled?: boolean }) {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} disabled={disabled} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([each, words]) => <option value={each}>{words}</option>)}
      </select>
    </label>
  );
}

export function Tick({ label, hint, checked, onChange }: { label: string; hint?: string; checked: boolean; onChange: (checked: boolean) => void }) {
  return (
    <label class="tick">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>{label}{hint && <span class="soft">{hint}</span>}</span>
    </label>
  );
}

/** What is one tap away. It is made at that tap. */
export function Folded({ summary, open = false, onToggle, children }: Parent & { summary: ComponentChildren; open?: boolean; onToggle?: (isOpen: boolean) => void }) {
  const [isOpen, setOpen] = useState(open);
  const toggle = ({ currentTarget }: { currentTarget: HTMLDetailsElement }) => {
    setOpen(currentTarget.open);
    onToggle?.(currentTarget.open);
  };
  return <details open={isOpen} onToggle={toggle}><summary>{summary}</summary>{isOpen && children}</details>;
}

export function CopyButton({ label, text, onCopy, ...others }: { label: string; text: string; onCopy?: () => void; class?: string }) {
  const [outcome, setOutcome] = useState("");
  const press = async (pressed: HTMLElement) => {
    setOutcome(await copy(text, pressed));
    onCopy?.();
    setTimeout(() => setOutcome(""), 3000);
  };
  return <button type="button" onClick={(event) => void press(event.currentTarget)} {...others}>{outcome || label}</button>;
}

/** A button in the page's own words, which the browser's control would not be. */
export function FilePicker({ label, take, multiple }: { label: string; take: (files: File[]) => void; multiple?: boolean }) {
  const picker = useRef<HTMLInputElement>(null);
  const hand = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    take([...(currentTarget.files ?? [])]);
    currentTarget.value = "";
  };
  return (
    <>
      <button type="button" onClick={() => picker.current?.click()}>{label}</button>
      <input ref={picker} type="file" multiple={multiple} hidden onChange={hand} />
    </>
  );
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** The keys of a screen, but not while a dialog or a field has them. */
export function useKeys(press: (event: KeyboardEvent) => void): void {
  const latest = useRef(press);
  latest.current = press;
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const isTyping = event.target instanceof Element && event.target.matches("textarea, select, input:not([type=range])");
      if (!isTyping && !document.querySelector("dialog") && !event.altKey && !event.ctrlKey && !event.metaKey) latest.current(event);
    };
    document.addEventListener("keydown", listen);
    return () => document.removeEventListener("keydown", listen);
  }, []);
}
