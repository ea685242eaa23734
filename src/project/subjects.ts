import { InvigilError } from "../errors.ts";
import { once } from "../once.ts";
import { packageFile } from "../package.ts";
import { Child, printExit } from "../subject/process/child.ts";
import { launchOf } from "../subject/process/launch.ts";
import type { ConnectOptions, Subject } from "../subject/subject.ts";
import type { SubjectEntry } from "./config-file.ts";
import type { Listener, ProjectOptions } from "./project.ts";

/** A subject with the flags applied, ready to be built and started. */
export interface ProjectSubject {
  /** Its config entry. For a subject given as a command, this holds just the command. */
  readonly entry: Partial<SubjectEntry> & Pick<SubjectEntry, "command">;
  readonly subject: Subject;
  readonly options: ConnectOptions;
  /** Runs its `build`, once however often it is called. */
  build(): Promise<void>;
}

export function resolveSubject(
  entry: ProjectSubject["entry"],
  flags: ProjectOptions,
  onBuildOutput: Listener["buildOutput"],
): ProjectSubject {
  const { name, version, cwd, env, errors } = entry;
  const {
    jobs = entry.jobs,
    timeout = entry.timeout,
    startTimeout = entry.startTimeout,
    transport = entry.transport,
  } = flags;
  const { maxLine, maxDepth, maxStderr, onStderr, signal } = flags;
  return {
    entry,
    subject: { command: commandOf(entry.command), transport, name, version, cwd, env, errors },
    options: { jobs, timeout, startTimeout, maxLine, maxDepth, maxStderr, onStderr, signal },
    build: once(() => build(entry, { onStderr: onBuildOutput, signal })),
  };
}

/** Resolves the program `invigil` to the running copy, so that `invigil serve` works wherever it is installed. */
function commandOf(words: readonly string[]): readonly string[] {
  if (words.length === 0) throw new InvigilError('no command follows "--"');
  return words[0] === "invigil" ? [process.execPath, packageFile("dist/invigil.cjs"), ...words.slice(1)] : words;
}

async function build(
  { build: command, cwd, env, place }: Partial<SubjectEntry>,
  options: ConnectOptions,
): Promise<void> {
  if (command === undefined) return;
  const launch = launchOf({ command: commandOf(command), cwd, env }, {}, options);
  const child = new Child(launch, (chunk) => options.onStderr?.(chunk.toString()));
  child.endInput();
  const exit = await child.ended;
  options.signal?.throwIfAborted();
  if (exit.status !== 0)
    throw exit.failure ?? new InvigilError(`the build ${printExit(exit)}`, { place: place?.("build") });
}
