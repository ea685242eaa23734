import { existsSync } from "node:fs";
import type { ConnectFlags } from "../cli/options.ts";
import { printAside } from "../cli/print.ts";
import { similarFile } from "../documents/files.ts";
import { InvigilError } from "../errors.ts";
import type { ConnectOptions, Subject } from "../subject/subject.ts";
import { suggestion } from "../text/nearest.ts";
import type { Config, SubjectEntry } from "./config-file.ts";

const CONFIG_NAMES: readonly string[] = ["invigil.yaml", "invigil.yml", "invigil.json"];

export const configHere = (): string | undefined => CONFIG_NAMES.find((name) => existsSync(name));

/** The config that `--config` names, or the one in the current folder. */
export async function openConfig(file: string | undefined, usage = "run SUITE"): Promise<Config> {
  const found = file ?? configHere();
  if (found !== undefined) return (await import("./config-file.ts")).readConfig(found);
  throw new InvigilError('there is no subject: no command follows "--", and this folder has no invigil.yaml', {
    hint: `${similarFile("invigil.yaml") ?? ""} Try: invigil ${usage} -- COMMAND, or invigil init.`.trim(),
  });
}

/** The config's subjects, or those of them that are named. */
export function chosenSubjects({ subjects }: Config, names: readonly string[] | undefined): readonly SubjectEntry[] {
  const known = subjects.map(({ name }) => name);
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown === undefined) return subjects.filter(({ name }) => names?.includes(name) ?? true);
  throw new InvigilError(`the config has no subject ${JSON.stringify(unknown)}`, { hint: suggestion(unknown, known) });
}

/** The program `invigil` is this very copy, so that `invigil serve` works wherever it is installed. */
export function commandOf(words: readonly string[]): readonly string[] {
  if (words.length === 0) throw new InvigilError('no command follows "--"');
  return words[0] === "invigil" ? [process.execPath, process.argv[1] as string, ...words.slice(1)] : words;
}

/** A subject, and how to connect to it. Flags go before what its config entry says. */
export function subjectOf(
  entry: Partial<SubjectEntry> & Pick<SubjectEntry, "command">,
  flags: ConnectFlags,
): { readonly subject: Subject; readonly options: ConnectOptions } {
  const { name, version, cwd, env, errors } = entry;
  const { maxLine, maxDepth, maxStderr } = flags;
  return {
    subject: {
      command: commandOf(entry.command),
      transport: flags.transport ?? entry.transport,
      name,
      version,
      cwd,
      env,
      errors,
    },
    options: {
      jobs: flags.jobs ?? entry.jobs,
      timeout: flags.timeout ?? entry.timeout,
      startTimeout: flags.startTimeout ?? entry.startTimeout,
      maxLine,
      maxDepth,
      maxStderr,
      onStderr: flags.stderr ? printAside : undefined,
    },
  };
}

const builds = new WeakMap<object, Promise<void>>();

/** Runs an entry's `build`, once however many suites it is held to. */
export function build(entry: Partial<SubjectEntry>): Promise<void> {
  const { build: command } = entry;
  if (command === undefined) return Promise.resolve();
  if (!builds.has(entry)) builds.set(entry, runBuild(entry, command));
  return builds.get(entry) as Promise<void>;
}

async function runBuild({ cwd, env, place }: Partial<SubjectEntry>, command: readonly string[]): Promise<void> {
  const [{ Child, printExit }, { launchOf }] = await Promise.all([
    import("../subject/process/child.ts"),
    import("../subject/process/launch.ts"),
  ]);
  const launch = launchOf({ command: commandOf(command), cwd, env }, {}, { onStderr: printAside });
  const child = new Child(launch, (chunk) => printAside(chunk.toString()));
  child.endInput();
  const exit = await child.ended;
  if (exit.status !== 0)
    throw exit.failure ?? new InvigilError(`the build ${printExit(exit)}`, { place: place?.("build") });
}
