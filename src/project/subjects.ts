import { resolve } from "node:path";
import { InvigilError } from "../errors.ts";
import { once } from "../once.ts";
import { packageFile } from "../package.ts";
import { secretsOf } from "../secrets/secrets.ts";
import { pickSettings, type SettingsIn } from "../settings/table.ts";
import { Child, printExit } from "../subject/process/child.ts";
import { launchOf } from "../subject/process/launch.ts";
import type { ConnectOptions, Subject } from "../subject/subject.ts";
import type { SubjectEntry } from "./config-file.ts";
import type { Project } from "./project.ts";

/** A subject with the flags applied, ready to be built and started. */
export interface ProjectSubject {
  /** Its config entry. For a subject given as a command, this holds just the command. */
  readonly entry: Partial<SubjectEntry> & Pick<SubjectEntry, "command">;
  readonly subject: Subject;
  readonly options: ConnectOptions & SettingsIn<"judge">;
  /** Runs its `build`, once however often it is called. */
  build(): Promise<void>;
}

export function resolveSubject(entry: ProjectSubject["entry"], { options: flags, listener }: Project): ProjectSubject {
  const { cwd, env, errors } = entry;
  const { maxDepth, onStderr, signal } = flags;
  const settings = pickSettings("subject", flags, entry);
  const command = settings.url !== undefined && entry.command.length === 0 ? [] : commandOf(entry.command);
  // Any word of a command may name the adapter, which no output may replace.
  for (const word of entry.command) flags.onRead?.(resolve(cwd ?? ".", word));
  return {
    entry,
    subject: { ...settings, command, cwd, env, errors },
    options: {
      ...pickSettings("connect", flags, entry),
      ...pickSettings("judge", flags, entry),
      maxDepth,
      onStderr,
      signal,
    },
    build: once(() => runBuild(entry, { onStderr: listener.buildOutput, signal })),
  };
}

/** Resolves the program `invigil` to the running copy, so that `invigil serve` works wherever it is installed. */
function commandOf(words: readonly string[]): readonly string[] {
  if (words.length === 0) throw new InvigilError('no command follows "--"');
  return words[0] === "invigil" ? [process.execPath, packageFile("dist/invigil.cjs"), ...words.slice(1)] : words;
}

export async function runBuild(entry: ProjectSubject["entry"], options: ConnectOptions): Promise<void> {
  const { build: command, cwd, env, place } = entry;
  if (command === undefined) return;
  const secrets = secretsOf([entry, { command }]);
  const onStderr = (text: string): void => options.onStderr?.(secrets.text(text));
  const child = new Child(launchOf({ command: commandOf(command), cwd, env }, {}, { ...options, onStderr }));
  child.endInput();
  const exit = await child.ended;
  options.signal?.throwIfAborted();
  if (exit.status !== 0)
    throw exit.failure ?? new InvigilError(`the build ${printExit(exit)}`, { place: place?.("build") });
}
