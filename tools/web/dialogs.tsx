// Questions and notices that stand above the screen.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { changed } from "./changes.js";
import { msg } from "./drawing.js";
import { Cancelled } from "./widgets.js";

interface Asked {
  title: string;
  content: () => ComponentChildren;
  cancel: () => void;
}

let asked: Asked[] = [];

/** Rejects with Cancelled if the person closes it. */
export function ask<Answer>(title: string, content: (answer: (value: Answer) => void) => ComponentChildren): Promise<Answer> {
  return new Promise<Answer>((resolve, reject) => {
    const settle = (how: () => void) => {
      asked = asked.filter((other) => other !== dialog);
      changed();
      how();
    };
    const dialog: Asked = { title, content: () => content((value) => settle(() => resolve(value))), cancel: () => settle(() => reject(new Cancelled())) };
    asked = [...asked, dialog];
    changed();
  });
}

export function show(title: string, content: (close: () => void) => ComponentChildren): Promise<void> {
  return ask<void>(title, content).catch(() => undefined);
}

export function confirm(title: string, words: string, action: string): Promise<void> {
  return ask<void>(title, (agree) => <><p>{words}</p><div class="buttons"><button class="primary" onClick={() => agree()}>{action}</button></div></>);
}

export function cancelDialogs(): void {
  for (const dialog of asked) dialog.cancel();
}

function Dialog({ title, content, cancel }: Asked) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const shown = dialog.current;
    shown?.showModal();
    return () => {
      shown?.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={cancel}>
      <header><h2>{title}</h2><button onClick={cancel}>{msg("Close")}</button></header>
      {content()}
    </dialog>
  );
}

export function Dialogs() {
  return <>{asked.slice(0, 1).map((dialog) => <Dialog key={dialog} {...dialog} />)}</>;
}
