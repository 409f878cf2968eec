// Runs an author's rules in QuickJS, for the program, the package and the page alike. tools/kit/script/messages.hpp is the other side.
//
// A state is a copy of QuickJS's memory, and every request begins from one. So each game has a fresh context, nothing that `view` does
// remains, and a call can be cut off anywhere.

type Call = (...values: number[]) => number;
type Guest = "attach" | "advance" | "result" | "view" | "explain";

interface State {
  statics: Uint8Array;
  heap: Uint8Array;
  /** That the game has taken so far. */
  work: number;
}

interface Request {
  do: "load" | "play" | "view" | "forget";
  from: number;
  to?: number;
  source?: string;
  moves?: number[];
  words?: number[];
  seat?: number;
  more?: boolean;
}

interface Failure {
  kind: "error" | "result" | "work" | "time" | "memory" | "depth";
  text?: string;
  line?: number;
}

/** The pinned build's own short names. scripts/page/quickjs.mjs refuses any other build. */
const EXPORTS = {
  initialise: "u", malloc: "v", setStackSize: "D", newRuntime: "K", newContext: "N", newArrayBuffer: "X", newString: "_", getString: "$",
  getProperty: "ha", call: "ma", exceptionIn: "na", evaluate: "pa", getUndefined: "E", enableInterrupts: "Fa", setStack: "Ma", getStack: "Oa",
} as const;
const IMPORTS = { memory: "a", environment: "e", environmentSize: "f", now: "p", poll: "i", grow: "k" } as const;
/** Its constants and variables end here, its stack runs down to here, and this variable holds the end of its heap. */
const [STATICS_END, HEAP_END_AT] = [90208, 86864];
/** The count of loops that quickjs.mjs adds. */
const LOOPS_AT = 16;

/** The words that guest.js shares. They lie at the far end of the stack, so no state holds them. */
const [CALL, PLAYED, DRAWN, WORDS, MOVES, WRITTEN, IS_SHORT] = [0, 1, 2, 3, 4, 5, 6];
const [FIRST_MOVE, FIRST_WORD, FIRST_OUT, CELLS] = [16, 4112, 69648, 204800];
const FUNCTIONS = ["", "start", "play", "over", "turn", "legal", "score", "won", "view"];

// docs/limits.md states these. A unit of work is 400 of JavaScript's jumps and calls, or 2,000 loops inside a built-in function.
const MEMORY_PAGES = 512;
const STACK_BYTES = 64 * 1024;
const [WORK_OF_POLL, WORK_FOR_MOVE, WORK_FOR_GAME] = [25, 50_000, 1_000_000];
const [MS_FOR_MOVE, MS_FOR_REQUEST] = [4000, 20_000];
const LONGEST_ANSWER = 1 << 20;
const MOST_KEPT_BYTES = 192 << 20;

class Stopped extends Error {
  constructor(readonly failure: Failure) {
    super(failure.kind);
  }
}

export class Runner {
  private readonly memory = new WebAssembly.Memory({ initial: MEMORY_PAGES, maximum: MEMORY_PAGES });
  private readonly bytes = new Uint8Array(this.memory.buffer);
  private readonly view = new DataView(this.memory.buffer);
  private readonly cells = new Uint32Array(this.memory.buffer, STATICS_END, CELLS);
  private quickjs!: Record<keyof typeof EXPORTS, Call>;
  private guest!: Record<Guest, number>;
  private blank!: State;
  private context = 0;
  private stackTop = 0;
  /** The least recently used first. */
  private readonly states = new Map<number, State>();
  private keptBytes = 0;
  private spent = { work: 0, ms: 0, at: 0, move: 0, workOfMove: 0, msOfMove: 0, polls: 0, passed: undefined as Failure["kind"] | undefined };

  /** `module` is what scripts/page/quickjs.mjs writes. It is given no file, network, clock or random source. */
  static async start(module: WebAssembly.Module): Promise<Runner> {
    const runner = new Runner();
    const offered: WebAssembly.ModuleImports = {
      [IMPORTS.memory]: runner.memory, [IMPORTS.environment]: () => 0, [IMPORTS.environmentSize]: () => 0, [IMPORTS.now]: () => 0,
      [IMPORTS.poll]: (runtime: number) => runner.poll(runtime !== 0), [IMPORTS.grow]: () => Number(!(runner.spent.passed ??= "memory")),
    };
    const refuse = () => {
      throw new WebAssembly.RuntimeError("QuickJS stopped");
    };
    const imports = Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, offered[name] ?? refuse]));
    const { exports } = await WebAssembly.instantiate(module, { a: imports });
    runner.quickjs = Object.fromEntries(Object.entries(EXPORTS).map(([name, short]) => [name, exports[short]])) as Runner["quickjs"];
    runner.prepare(new TextDecoder().decode(WebAssembly.Module.customSections(module, "guest")[0]));
    return runner;
  }

  /** JSON for JSON. `forget` has no answer. */
  answer(text: string): string | undefined {
    const request = JSON.parse(text) as Request;
    const from = request.do === "load" ? this.blank : this.take(request.from);
    if (request.do === "forget") return undefined;
    if (!from) return '{"lost":true}';
    if (request.do !== "load") this.keep(request.from, from);
    this.restore(from);
    try {
      return request.do === "load" ? this.load(request) : request.do === "play" ? this.play(request) : this.show(request);
    } catch (error) {
      if (this.cells[IS_SHORT]) return '{"short":true}';
      const failure = error instanceof Stopped ? error.failure : { kind: this.spent.passed ?? "depth" };
      return JSON.stringify({ failed: { ...failure, call: FUNCTIONS[this.cells[CALL] ?? 0], played: this.cells[PLAYED] } });
    }
  }

  private prepare(guestSource: string): void {
    const { quickjs } = this;
    this.stackTop = quickjs.getStack();
    this.view.setUint32(LOOPS_AT, 1, true);
    this.spent.at = performance.now();
    quickjs.initialise();
    const runtime = quickjs.newRuntime();
    quickjs.setStackSize(runtime, STACK_BYTES);
    quickjs.enableInterrupts(runtime);
    this.context = quickjs.newContext(runtime, 0);
    const guest = this.apply(this.evaluate(guestSource, "guest.js", false), quickjs.newArrayBuffer(this.context, STATICS_END, 4 * CELLS));
    const find = (name: string) => [name, quickjs.getProperty(this.context, guest, quickjs.newString(this.context, this.put(name)[0]))];
    this.guest = Object.fromEntries(["attach", "advance", "result", "view", "explain"].map(find)) as Runner["guest"];
    this.blank = this.save();
  }

  private load({ source = "", to = 0 }: Request): string {
    const description = this.run("attach", this.checked(this.evaluate(source, "rules.js", true)));
    this.spent.work = 0;
    this.keep(to, this.save());
    return `{"rules":${description}}`;
  }

  private play({ moves = [], words = [], to = 0, more = false }: Request): string {
    const { cells } = this;
    cells.set([words.length, moves.length], WORDS);
    cells.set(moves, FIRST_MOVE);
    cells.set(words, FIRST_WORD);
    this.run("advance");
    const state = this.save();
    const result = more && cells[PLAYED] === moves.length ? "null" : this.run("result");
    this.keep(to, state);
    return `{"played":${cells[PLAYED]},"drawn":${cells[DRAWN]},"positions":[${cells.subarray(FIRST_OUT, FIRST_OUT + (cells[WRITTEN] ?? 0)).join()}],"result":${result}}`;
  }

  /** Only `rules --check` keeps what a view has done. */
  private show({ seat = 0, to }: Request): string {
    this.cells[MOVES] = seat;
    const shown = this.run("view");
    if (to) this.keep(to, this.save());
    return `{"view":${shown}}`;
  }

  /** QuickJS asks between steps of JavaScript, where it can end the call and say at which line. A built-in function is simply cut off. */
  private poll(isBetweenSteps: boolean): number {
    const { spent } = this;
    const [now, work] = [performance.now(), isBetweenSteps ? WORK_OF_POLL : 1];
    // A longer gap is a machine that slept, and no fault of the rules.
    const ms = Math.min(now - spent.at, 1000);
    if (spent.move !== this.cells[PLAYED]) [spent.move, spent.workOfMove, spent.msOfMove] = [this.cells[PLAYED] ?? 0, 0, 0];
    spent.at = now;
    if ((spent.workOfMove += work) > WORK_FOR_MOVE || (spent.work += work) > WORK_FOR_GAME) spent.passed ??= "work";
    if ((spent.msOfMove += ms) > MS_FOR_MOVE || (spent.ms += ms) > MS_FOR_REQUEST) spent.passed ??= "time";
    if (this.cells[IS_SHORT] || (spent.passed && ++spent.polls > 200)) throw new Stopped({ kind: spent.passed ?? "work" });
    return Number(spent.passed !== undefined);
  }

  private put(text: string): [at: number, size: number] {
    const encoded = new TextEncoder().encode(`${text}\0`);
    const at = this.quickjs.malloc(encoded.length);
    if (at === 0) throw new Stopped({ kind: "memory" });
    this.bytes.set(encoded, at);
    return [at, encoded.length - 1];
  }

  private evaluate(source: string, file: string, isModule: boolean): number {
    return this.quickjs.evaluate(this.context, ...this.put(source), this.put(file)[0], 0, Number(isModule));
  }

  private apply(callee: number, argument = this.quickjs.getUndefined()): number {
    // After the count of loops, where nothing else lies.
    this.view.setUint32(LOOPS_AT + 4, argument, true);
    return this.quickjs.call(this.context, callee, this.quickjs.getUndefined(), 1, LOOPS_AT + 4);
  }

  private checked(value: number): number {
    const { passed } = this.spent;
    const error = this.quickjs.exceptionIn(this.context, value);
    // Rules may catch their lack of memory, but that changes nothing.
    if (!error && !passed && !this.cells[IS_SHORT]) return value;
    let failure: Failure = { kind: "error" };
    try {
      Object.assign(this.spent, { work: 0, workOfMove: 0, ms: 0, msOfMove: MS_FOR_MOVE / 2, polls: 0, passed: undefined });
      if (error) failure = JSON.parse(this.textOf(this.apply(this.guest.explain, error))) as Failure;
    } catch {
      // The rules have broken even their error.
    }
    throw new Stopped({ kind: passed ?? failure.kind, text: failure.text, line: failure.line });
  }

  private textOf(value: number): string {
    const start = this.quickjs.getString(this.context, value);
    const end = this.bytes.indexOf(0, start);
    if (start === 0 || end - start > LONGEST_ANSWER) throw new Stopped({ kind: "result" });
    return new TextDecoder().decode(this.bytes.subarray(start, end));
  }

  /** Whatever the rules have replaced, the answer is what JSON.stringify gave: one value, on one line. */
  private run(name: Guest, argument?: number): string {
    const text = this.textOf(this.checked(this.apply(this.guest[name], argument)));
    return text === "undefined" ? "null" : text;
  }

  private heapEnd(): number {
    return this.view.getUint32(HEAP_END_AT, true);
  }

  private save(): State {
    return { statics: this.bytes.slice(0, STATICS_END), heap: this.bytes.slice(this.stackTop, this.heapEnd()), work: this.spent.work };
  }

  private restore({ statics, heap, work }: State): void {
    this.bytes.fill(0, this.stackTop + heap.length, this.heapEnd());
    this.bytes.set(statics);
    this.bytes.set(heap, this.stackTop);
    this.cells.fill(0, 0, FIRST_MOVE);
    this.quickjs.setStack(this.stackTop);
    this.spent = { work, ms: 0, at: performance.now(), move: 0, workOfMove: 0, msOfMove: 0, polls: 0, passed: undefined };
  }

  private take(id: number): State | undefined {
    const state = this.states.get(id);
    this.states.delete(id);
    this.keptBytes -= state?.heap.length ?? 0;
    return state;
  }

  /** One that is dropped for lack of room is played again when it is next needed. */
  private keep(id: number, state: State): void {
    this.take(id);
    for (const oldest of this.states.keys()) {
      if (this.keptBytes + state.heap.length <= MOST_KEPT_BYTES) break;
      this.take(oldest);
    }
    this.states.set(id, state);
    this.keptBytes += state.heap.length;
  }
}
