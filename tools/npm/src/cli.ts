#!/usr/bin/env node
// `npx playproof`. The module runs the program's own commands; this gives it files and a terminal.
import { createReadStream, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generalFlags, parse, type Translate, usage, WrongCall } from "./command-line.js";
import { lookUp } from "./disk.js";
import type { Context } from "./module.js";
import { codeOf, type Output, read } from "./reading.js";
import { openContext } from "./shared.js";

const WRONG_CALL = 2;
const { env, stdin, stdout, stderr } = process;

function localeWishes(): string[] {
  // Windows has none of these variables.
  const locale = env.LC_ALL || env.LC_MESSAGES || env.LANG || Intl.DateTimeFormat().resolvedOptions().locale;
  return [...(env.LANGUAGE?.split(":") ?? []), locale];
}

/** Node.js takes a misspelt zone for UTC, which would move every date. */
function isZoneUnknown(): boolean {
  return Boolean(env.TZ) && !/\d/.test(env.TZ ?? "") && [undefined, "Etc/Unknown"].includes(Intl.DateTimeFormat().resolvedOptions().timeZone);
}

async function run(args: string[], context: Context, msg: Translate): Promise<number> {
  const fileProblem = (action: string, path: string, error: unknown) =>
    new WrongCall(context.call<{ text: string }>({ ask: "file-problem", action, path, code: codeOf(error) }).text);
  const chooseLanguage = (wishes: string[]) => context.call<{ wish: string }>({ ask: "language", wishes }).wish;

  const { lang, help, version, command } = generalFlags(args);
  if (chooseLanguage([...(lang ? [lang] : []), ...localeWishes()]) !== lang && lang !== undefined) {
    throw new WrongCall(msg("--lang {language} is not a language of this release; the languages are en, {others}", { language: JSON.stringify(lang), others: "ko" }));
  }
  if (version) {
    stdout.write(`playproof ${(JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8")) as { version: string }).version}\n`);
    return 0;
  }
  if (help || command === undefined) {
    (help ? stdout : stderr).write(usage(command, msg));
    return help ? 0 : WRONG_CALL;
  }
  const call = parse(args, command, msg);
  if (("since" in call.flags || "until" in call.flags) && isZoneUnknown()) {
    throw new WrongCall(msg("the time zone {name} in the variable TZ is unknown; set it to one such as Asia/Seoul, and check that the package tzdata is installed", { name: JSON.stringify(env.TZ) }));
  }
  for (const path of call.flags.rules as string[] | undefined ?? []) {
    let file = path;
    try {
      const isFolder = statSync(path).isDirectory();
      const files = isFolder ? readdirSync(path).filter((name) => /^[^.].*\.m?js$/.test(name)).sort().map((name) => join(path, name)) : [path];
      if (files.length === 0) throw new WrongCall(msg("there is no .js file in {folder}", { folder: path }));
      await (await import("./rules.js")).startRunner();
      for (file of files) context.call({ ask: "rules" }, readFileSync(file));
    } catch (error) {
      throw error instanceof WrongCall ? error : "code" in (error as object) ? fileProblem("open", file, error) : new WrongCall(`${file}: ${(error as Error).message}`);
    }
  }
  delete call.flags.rules;
  let entries;
  try {
    entries = lookUp([...call.arguments, ...Object.values(call.flags).flat().filter((value) => typeof value === "string")]);
  } catch (error) {
    throw fileProblem("list", (error as NodeJS.ErrnoException).path ?? "", error);
  }
  const request = { ask: "command", ...call, entries, colours: Boolean(stdout.isTTY && !env.NO_COLOR), wraps: Boolean(stdout.isTTY && stdin.isTTY) };
  const { status } = await read<{ status: number }>(context, request, {
    pieces: (path) => (path === "-" ? stdin : createReadStream(path)),
    async output(output: Output) {
      if (output.to !== "file") return new Promise((done) => (output.to === "out" ? stdout : stderr).write(output.text, () => done()));
      try {
        writeFileSync(output.path, output.text);
      } catch (error) {
        throw fileProblem("write", output.path, error);
      }
    },
  });
  return status;
}

// A reader that has seen enough, such as `head`, must not leave a status that says "all valid". This one is SIGPIPE's.
stdout.on("error", () => process.exit(141));

const context = await openContext();
const msg: Translate = (one, values = {}) =>
  context.call<{ text: string }>({ ask: "translate", one }).text.replace(/\{([a-z_]+)\}/g, (_, name: string) => values[name] ?? "playproof");
try {
  process.exitCode = await run(process.argv.slice(2), context, msg);
} catch (error) {
  // Never 1, which would say that something is false.
  process.exitCode = error instanceof WrongCall ? WRONG_CALL : 3;
  stderr.write(`playproof: ${error instanceof Error ? error.message : String(error)}\n`);
}
