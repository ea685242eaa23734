import { PROTOCOL } from "../../adapter/respond.ts";
import { InvigilError } from "../../errors.ts";
import { MIB } from "../../settings/setting.ts";
import { SETTINGS } from "../../settings/table.ts";
import type { Given, Scope, Task } from "../request.ts";
import type { ConnectOptions, Subject, TransportSettings, Wire } from "../subject.ts";

/** Timers overflow at about 24 days. */
const LONGEST_MS = 2 ** 31 - 1;

const milliseconds = (seconds: number): number => Math.min(seconds * 1000, LONGEST_MS) || Infinity;

/** All that is needed to start a subject's process and listen to it, defaults filled in. */
export interface Launch extends Wire, Limits, TransportSettings {
  readonly command: readonly string[];
  readonly cwd: string | undefined;
  readonly env: NodeJS.ProcessEnv;
  /** The user asked for one job, and so no two processes may be up at once. */
  readonly isOneProcess?: boolean;
  /** For a subject, in whose command and environment `launchFor` fills in `{{url}}` and `{{folder}}`. */
  readonly unfilled?: Unfilled | undefined;
}

interface Unfilled {
  /** The subject's own variables. Those that the runner inherited are left alone. */
  readonly env: Subject["env"];
  /** For a process that serves no case, such as one that is started for its greeting. */
  readonly placeholderValues: Given;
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
  if (url === undefined && !command[0]) {
    throw new InvigilError("a subject's command must be a list: the program, then its arguments");
  }
  const env = { ...process.env, ...subject.env, INVIGIL_PROTOCOL: String(PROTOCOL), INVIGIL_RESOURCES: wire.resources };
  const isOneProcess = options.jobs === 1;
  return { ...limitsOf(options), ...wire, command, cwd, env, isOneProcess, url, refusalStatus, refuses };
}

export function limitsOf(options: ConnectOptions): Limits {
  const { timeout = SETTINGS.timeout.default } = options;
  return {
    timeoutMs: milliseconds(timeout),
    timeoutAdvice: "--timeout raises that.",
    startTimeoutMs: milliseconds(options.startTimeout ?? (timeout && Math.max(SETTINGS.startTimeout.default, timeout))),
    maxLine: options.maxLine ?? SETTINGS.maxLine.default,
    maxDepth: options.maxDepth ?? SETTINGS.maxDepth.default,
    maxStderr: options.maxStderr ?? SETTINGS.maxStderr.default,
    onStderr: options.onStderr,
    signal: options.signal,
  };
}

/** With a task's own timeout, unless the run has none. */
export function limitsFor<Of extends Limits>(limits: Of, { timeout }: Pick<Task, "timeout">): Of {
  if (timeout === undefined || limits.timeoutMs === Infinity) return limits;
  return { ...limits, timeoutMs: milliseconds(timeout), timeoutAdvice: "That is the case's own timeout." };
}

/** As in a suite, doubled braces stand for plain ones. */
const NAME = /(\{\{)?\{\{(url|folder)\}\}/g;

/** The names that a subject's command and environment use. */
export function namesUsedBy({ command, env }: Pick<Subject, "command" | "env">): Set<keyof Given> {
  const texts = [command, Object.values(env ?? {})].flat().map(String);
  return new Set(
    texts.flatMap((text) =>
      [...text.matchAll(NAME)].flatMap(([, doubled, name]) => (doubled ? [] : (name as keyof Given))),
    ),
  );
}

/** For a process that serves one attempt at a task: with the task's timeout, and with what the attempt is given. */
export function launchFor(launch: Launch, task: Pick<Task, "timeout"> = {}, scope?: Pick<Scope, "given">): Launch {
  const { unfilled } = launch;
  const given = scope?.given ?? {};
  const fill = (text: string): string =>
    text.replace(NAME, (whole, doubled, name: keyof Given) =>
      doubled ? whole.slice(2) : (given[name] ?? unfilled?.placeholderValues[name] ?? whole),
    );
  const env: NodeJS.ProcessEnv = { ...launch.env, INVIGIL_URL: given.url, INVIGIL_FOLDER: given.folder };
  for (const name of Object.keys(unfilled?.env ?? {})) env[name] &&= fill(String(env[name]));
  return { ...limitsFor(launch, task), command: unfilled ? launch.command.map(fill) : launch.command, env };
}

export const pastLineLimit = ({ maxLine }: Pick<Limits, "maxLine">): string =>
  `The answer is longer than the limit of ${maxLine / MIB} MiB. --max-line raises it.`;
