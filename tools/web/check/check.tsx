// The screen that checks codes, threads, replay files and logs. Its results follow its fields.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import sampleThread from "../../../samples/thread.txt";
import { remember, remembered } from "../address.js";
import { msg, plural } from "../drawing.js";
import { edition } from "../engine.js";
import { useJob } from "../jobs.js";
import { Field, FilePicker, Folded, Form, Problem, Progress, Tick } from "../widgets.js";
import { chosen, dropTarget, withoutRules } from "./files.js";
import { check, type Checked, type CheckForm, EMPTY_FORM, type Given, hasRequirements } from "./form.js";
import { Results } from "./results.js";

const TYPING_PAUSE_MS = 350;

/** So that the way back from a game, or from another tab of the page, checks nothing again. */
let latest: { form: CheckForm; edition?: string; checked?: Checked } = { form: EMPTY_FORM };

function TextOrFiles({ name, label, hint, rows, multiple, given, onChange }: { name: string; label: string; hint: string; rows?: number; multiple?: boolean; given: Given; onChange: (given: Given) => void }) {
  const isTyped = typeof given === "string";
  return (
    <div data-takes={name}>
      <Field label={label} hint={hint} rows={rows} disabled={!isTyped} value={isTyped ? given : given.map((file) => file.name).join(", ")} onChange={onChange} />
      <div class="buttons">
        <FilePicker label={msg("Choose a file")} multiple={multiple} take={(files) => onChange(chosen(files))} />
        {!isTyped && <button type="button" onClick={() => onChange("")}>{msg("Remove")}</button>}
      </div>
    </div>
  );
}

export function Check({ isSample }: { isSample: boolean }) {
  const [form, setForm] = useState(() => remembered<{ form: CheckForm }>().form ?? (isSample ? { ...EMPTY_FORM, text: sampleThread } : latest.form));
  const [isAsked, setAsked] = useState(false);
  const [hasHalfDate, setHalfDate] = useState(false);
  const results = useRef<HTMLDivElement>(null);
  const isTyping = useRef(false);
  const wantsResults = useRef(latest.form !== form);
  const change = (news: Partial<CheckForm>, { byTyping = true } = {}) => {
    isTyping.current = byTyping;
    wantsResults.current = !byTyping;
    setForm((earlier) => ({ ...earlier, ...news }));
  };
  const isEmpty = form.files.length === 0 && form.text.trim() === "";
  const known = latest.form === form && latest.edition === edition() ? latest.checked : undefined;

  const job = useJob((effort) => {
    if (known) return undefined;
    latest = { form };
    return (async () => {
      if (isTyping.current) await new Promise((done) => setTimeout(done, TYPING_PAUSE_MS));
      effort.signal.throwIfAborted();
      remember({ form });
      const checked = isEmpty ? undefined : await check(form, effort);
      if (latest.form === form) latest = { form, edition: edition(), checked };
      return checked;
    })();
  }, [form, edition()]);
  const checked = known ?? job.result;

  useEffect(() => {
    if (known) remember({ form });
  }, []);
  useLayoutEffect(() => {
    dropTarget.take = (files, field) => (field ? change({ [field]: field === "roster" ? files.slice(0, 1) : files }) : change({ files, text: "" }, { byTyping: false }));
    return () => delete dropTarget.take;
  }, []);
  const showResults = () => {
    results.current?.focus({ preventScroll: true });
    results.current?.scrollIntoView({ block: results.current.offsetHeight > innerHeight ? "start" : "nearest" });
  };
  useLayoutEffect(() => {
    if (wantsResults.current && !job.isRunning && !isEmpty) showResults();
  }, [checked, job.error]);
  const submit = () => {
    setAsked(true);
    wantsResults.current = true;
    if (checked) showResults();
    else if (!job.isRunning) job.retry();
  };

  const given = (name: "roster" | "referees" | "events" | "receipts") => ({ name, given: form[name], onChange: (value: Given) => change({ [name]: value }) });
  const text = (name: "seed" | "since" | "until" | "encoding") => ({ value: form[name], onChange: (value: string) => change({ [name]: value }) });
  return (
    <>
      <h1>{msg("Check a score")}</h1>
      <section>
        <Form onSubmit={submit}>
          {isSample && <p class="soft">{msg("This sample thread has true codes and fakes. Change a score in it, and see what happens.")}</p>}
          <Field label={msg("Paste a code or a whole thread, or drop files here")} rows={4} placeholder="PP1-CALC-…" value={form.text} onChange={(typed) => change({ text: typed, files: [] })} />
          {form.files.length > 0 && <p class="soft">{plural("{name}", "{count} files, the first of them {name}", form.files.length, { name: form.files[0].name })}</p>}
          <Folded summary={msg("For moderators: roster, referee, event, phrase and dates")} open={hasRequirements(form) || form.receipts.length > 0}>
            <TextOrFiles {...given("roster")} label={msg("Roster")} hint={msg("A name and a public key on each line, or a spreadsheet's export")} rows={2} />
            <TextOrFiles {...given("referees")} label={msg("Referee")} hint={msg("Their public key, which begins with RW")} multiple />
            <TextOrFiles {...given("events")} label={msg("Event")} hint={msg("Its ID, or better its log, which shows whether a game counts")} multiple />
            <TextOrFiles {...given("receipts")} label={msg("Receipts")} hint={msg("Games that a log must hold")} multiple />
            <Field label={msg("Phrase of the shared deal")} {...text("seed")} />
            <div class="pair" onFocusOut={(event) => setHalfDate([...event.currentTarget.querySelectorAll("input")].some(({ validity }) => validity.badInput))}>
              <Field label={msg("First day")} type="date" {...text("since")} />
              <Field label={msg("Last day")} type="date" {...text("until")} />
            </div>
            <Tick label={msg("Only certified games")} checked={form.certified} onChange={(certified) => change({ certified })} />
            <Field label={msg("Encoding")} hint={msg("Only for a file that is not in UTF-8")} placeholder="cp949" {...text("encoding")} />
          </Folded>
          <div class="buttons">
            <button class="primary">{msg("Check it")}</button>
            <FilePicker label={msg("Choose files")} multiple take={(files) => void withoutRules(chosen(files)).then((others) => others.length > 0 && change({ files: others, text: "" }, { byTyping: false }))} />
          </div>
        </Form>
      </section>
      <div id="results" ref={results} tabIndex={-1}>
        {isEmpty ? isAsked && <Problem error={msg("there is nothing to check; paste a code, or choose a file")} />
          : hasHalfDate ? <Problem error={msg("a date is incomplete; finish it or clear it")} />
          : checked ? <Results checked={checked} form={form} /> : <Progress job={job} words={msg("Checking…")} />}
      </div>
      <p class="soft">{msg("Everything is checked in this browser. Nothing is sent anywhere.")}</p>
    </>
  );
}
