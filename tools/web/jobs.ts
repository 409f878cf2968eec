// Long work, in a worker that is ended afterwards so that its memory goes back to the system.
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { read } from "../npm/src/reading.js";
import { msg } from "./drawing.js";
import { embedded, language, loadedRules, moduleBytes, quickjsBytes } from "./engine.js";
import type { FromWorker, ToWorker } from "./worker.js";

const PIECE_BYTES = 1 << 18;
let script: string | undefined;

export class Helper {
  private readonly worker = new Worker((script ??= URL.createObjectURL(new Blob([embedded("worker").textContent], { type: "text/javascript" }))));
  private readonly waiting: ((message: FromWorker) => void)[] = [];
  private readonly knownRules = new Set<string>();
  private failure?: string;

  constructor(signal?: AbortSignal) {
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.waiting.shift()?.(data);
    this.worker.onerror = () => this.stop();
    signal?.addEventListener("abort", () => this.stop());
    this.worker.postMessage({ module: moduleBytes } satisfies ToWorker);
    this.send({ ask: "language", wishes: [language.wish] }).catch(() => undefined);
  }

  call<Answer>(request: object, bytes?: Uint8Array): Promise<Answer> {
    for (const [digest, source] of loadedRules) {
      if (this.knownRules.has(digest) || !quickjsBytes) continue;
      if (this.knownRules.add(digest).size === 1) this.worker.postMessage({ quickjs: quickjsBytes } satisfies ToWorker);
      this.send({ ask: "rules" }, source).catch(() => undefined);
    }
    return this.send(request, bytes);
  }

  private send<Answer>(request: object, bytes?: Uint8Array): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw new Error(this.failure);
      this.waiting.push((message) => ("error" in message ? reject(new Error(message.error)) : resolve(message.answer as Answer)));
      this.worker.postMessage({ request, bytes } satisfies ToWorker);
    });
  }

  stop(): void {
    this.worker.terminate();
    const error = (this.failure = msg("the browser stopped the work, perhaps for lack of memory"));
    for (const waiter of this.waiting.splice(0)) waiter({ error });
  }
}

export interface Effort {
  signal?: AbortSignal;
  report?: (progress: number) => void;
}

export function inWorker<Answer>(request: object, bytes?: Uint8Array, { signal }: Effort = {}): Promise<Answer> {
  const helper = new Helper(signal);
  return helper.call<Answer>(request, bytes).finally(() => helper.stop());
}

/** The request names each file by its place among `blobs`. They are read here, since WebKit's workers cannot from the disk. */
export function readInWorker<Answer>(request: object, blobs: Blob[], { signal, report }: Effort): Promise<Answer> {
  const helper = new Helper(signal);
  const total = blobs.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  async function* pieces(path: string) {
    const blob = blobs[Number(path)];
    for (let at = 0; at < blob.size; at += PIECE_BYTES) {
      const piece = await blob.slice(at, at + PIECE_BYTES).arrayBuffer();
      yield new Uint8Array(piece);
      report?.((done += piece.byteLength) / total);
    }
  }
  return read<Answer>(helper, request, { pieces }).finally(() => helper.stop());
}

export interface Job<Result> {
  result?: Result;
  error?: unknown;
  progress?: number;
  isRunning: boolean;
  cancel: () => void;
  retry: () => void;
}

/** Runs `start` whenever an input changes. A result is never given for other inputs than its own. */
export function useJob<Result>(start: (effort: Required<Effort>) => Promise<Result> | undefined, inputs: unknown[]): Job<Result> {
  const [tries, setTries] = useState(0);
  const [, redraw] = useState({});
  const { job, stopper } = useMemo(() => {
    const stopper = new AbortController();
    const update = (news: Partial<Job<Result>>) => {
      if (stopper.signal.aborted) return;
      Object.assign(job, news);
      redraw({});
    };
    const job: Job<Result> = {
      isRunning: false,
      cancel() {
        update({ isRunning: false });
        stopper.abort();
      },
      retry: () => setTries((count) => count + 1),
    };
    const work = start({ signal: stopper.signal, report: (progress) => update({ progress }) });
    job.isRunning = work !== undefined;
    work?.then((result) => update({ result, isRunning: false }), (error: unknown) => update({ error, isRunning: false }));
    return { job, stopper };
  }, [...inputs, tries]);
  // At once, since a job that ended before the next paint would act on its old inputs.
  useLayoutEffect(() => () => stopper.abort(), [stopper]);
  return job;
}
