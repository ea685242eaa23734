import { PROTOCOL } from "../../adapter/respond.ts";
import { InvigilError } from "../../errors.ts";
import { DEFAULT_MAX_DEPTH, HIGHEST_MAX_DEPTH } from "../../json/index.ts";
import type { Given, Scope, Task } from "../request.ts";
import type { ConnectOptions, Subject, TransportSettings, Wire } from "../subject.ts";

const MIB = 2 ** 20;
/** Timers overflow at about 24 days. */
const LONGEST_MS = 2 ** 31 - 1;

const milliseconds = (seconds: number): number => Math.min(seconds * 1000, LONGEST_MS) || Infinity;

/** All that is needed to start a subject's process and listen to it, defaults filled in. */
export interface Launch extends Wire, Limits, TransportSettings {
  readonly command: readonly string[];
  readonly cwd: string | undefined;
  readonly env: NodeJS.ProcessEnv;
  /** The variables of `env` that were set for the subject, and not inherited. */
  readonly ownNames: readonly string[];
  /** The user asked for one job, and so no two processes may be up at once. */
  readonly isOneProcess?: boolean;
  /** Present if the command or the environment holds `{{url}}` or `{{folder}}`, which `launchFor` fills in. */
  readonly unfilled?: Unfilled | undefined;
}

interface Unfilled {
  /** The subject's own variables. Those that the runner inherited are left alone. */
  readonly env: Subject["env"];
  /** For a process that serves no case, such as one that is started for its greeting. */
  readonly standIns: Given;
}

export interface Limits {
  /** Infinite for no limit. */
  readonly timeoutMs: number;
  /** A sentence on where that limit is set. */
  readonly timeoutAdvice: string;
  readonly startTimeoutMs: number;
  readonly maxLine: number;
  readonly maxDepth: number;
  readonly maxStderr: number;
  readonly onStderr: ((text: string) => void) | undefined;
  readonly signal: AbortSignal | undefined;
}

export function launchOf(subject: Subject, wire: Wire, options: ConnectOptions): Launch {
  const { command, cwd, url, refusalStatus, refuses } = subject;
  if (url === undefined && (!Array.isArray(command) || !command[0])) {
    throw new InvigilError("a subject's command must be a list: the program, then its arguments");
  }
  const env = { ...process.env, ...subject.env, INVIGIL_PROTOCOL: String(PROTOCOL), INVIGIL_RESOURCES: wire.resources };
  const ownNames = Object.keys(subject.env ?? {});
  const isOneProcess = options.jobs === 1;
  return { ...limitsOf(options), ...wire, command, cwd, env, ownNames, isOneProcess, url, refusalStatus, refuses };
}

export function limitsOf(options: ConnectOptions): Limits {
  const within = (
    name: Exclude<keyof ConnectOptions, "onStderr" | "signal" | "isolate">,
    least: number,
    most: number,
  ): number | undefined => {
    const value = options[name];
    if (value === undefined || (value >= least && value <= most)) return value;
    throw new InvigilError(`${name} must be between ${least} and ${most}, not ${value}`);
  };
  within("jobs", 1, 1024);
  const timeout = within("timeout", 0, Infinity) ?? 10;
  return {
    timeoutMs: milliseconds(timeout),
    timeoutAdvice: "--timeout raises that.",
    startTimeoutMs: milliseconds(within("startTimeout", 0, Infinity) ?? (timeout && Math.max(60, timeout))),
    maxLine: within("maxLine", 1, 500 * MIB) ?? 32 * MIB,
    maxDepth: within("maxDepth", 1, HIGHEST_MAX_DEPTH) ?? DEFAULT_MAX_DEPTH,
    maxStderr: within("maxStderr", 0, 500 * MIB) ?? 64 * 1024,
    onStderr: options.onStderr,
    signal: options.signal,
  };
}

/** With a task's own timeout, unless the run has none. */
export function limitsFor<Of extends Limits>(limits: Of, { timeout }: Pick<Task, "timeout">): Of {
  if (timeout === undefined || limits.timeoutMs === Infinity) return limits;
  return { ...limits, timeoutMs: milliseconds(timeout), timeoutAdvice: "That is the case's own timeout." };
}

const NAME = /\{\{(url|folder)\}\}/g;

/** The names that a subject's command and environment use. */
export function namesUsedBy({ command, env }: Pick<Subject, "command" | "env">): Set<keyof Given> {
  const texts = [command, Object.values(env ?? {})].flat().map(String);
  return new Set(texts.flatMap((text) => Array.from(text.matchAll(NAME), ([, name]) => name as keyof Given)));
}

/** For a process that serves one attempt at a task: with the task's timeout, and with what the attempt is given. */
export function launchFor(launch: Launch, task: Pick<Task, "timeout"> = {}, scope?: Pick<Scope, "given">): Launch {
  const { unfilled } = launch;
  const given = scope?.given ?? {};
  const fill = (text: string): string =>
    text.replace(NAME, (whole, name: keyof Given) => given[name] ?? unfilled?.standIns[name] ?? whole);
  const env: NodeJS.ProcessEnv = { ...launch.env, INVIGIL_URL: given.url, INVIGIL_FOLDER: given.folder };
  for (const name of Object.keys(unfilled?.env ?? {})) env[name] &&= fill(String(env[name]));
  return { ...limitsFor(launch, task), command: unfilled ? launch.command.map(fill) : launch.command, env };
}

export const pastLineLimit = ({ maxLine }: Pick<Limits, "maxLine">): string =>
  `The answer is longer than the limit of ${maxLine / MIB} MiB. --max-line raises it.`;
