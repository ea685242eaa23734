import { PROTOCOL } from "../../adapter/respond.ts";
import { InvigilError } from "../../errors.ts";
import { DEFAULT_MAX_DEPTH, HIGHEST_MAX_DEPTH } from "../../json/index.ts";
import type { ConnectOptions, Subject, TransportSettings, Wire } from "../subject.ts";

const MIB = 2 ** 20;
/** Timers overflow at about 24 days. */
const LONGEST_MS = 2 ** 31 - 1;

/** All that is needed to start a subject's process and listen to it, defaults filled in. */
export interface Launch extends Wire, Limits, TransportSettings {
  readonly command: readonly string[];
  readonly cwd: string | undefined;
  readonly env: NodeJS.ProcessEnv;
}

export interface Limits {
  /** Infinite for no limit. */
  readonly timeoutMs: number;
  readonly startTimeoutMs: number;
  readonly maxLine: number;
  readonly maxDepth: number;
  readonly maxStderr: number;
  readonly onStderr: ((text: string) => void) | undefined;
  readonly signal: AbortSignal | undefined;
}

export function launchOf(subject: Subject, wire: Wire, options: ConnectOptions): Launch {
  const { command, cwd, url, refusalStatus } = subject;
  if (url === undefined && (!Array.isArray(command) || !command[0])) {
    throw new InvigilError("a subject's command must be a list: the program, then its arguments");
  }
  const env = { ...process.env, ...subject.env, INVIGIL_PROTOCOL: String(PROTOCOL), INVIGIL_RESOURCES: wire.resources };
  return { ...limitsOf(options), ...wire, command, cwd, env, url, refusalStatus };
}

export function limitsOf(options: ConnectOptions): Limits {
  const within = (
    name: Exclude<keyof ConnectOptions, "onStderr" | "signal">,
    least: number,
    most: number,
  ): number | undefined => {
    const value = options[name];
    if (value === undefined || (value >= least && value <= most)) return value;
    throw new InvigilError(`${name} must be between ${least} and ${most}, not ${value}`);
  };
  const milliseconds = (seconds: number): number => Math.min(seconds * 1000, LONGEST_MS) || Infinity;
  within("jobs", 1, 1024);
  const timeout = within("timeout", 0, Infinity) ?? 10;
  return {
    timeoutMs: milliseconds(timeout),
    startTimeoutMs: milliseconds(within("startTimeout", 0, Infinity) ?? (timeout && Math.max(60, timeout))),
    maxLine: within("maxLine", 1, 500 * MIB) ?? 32 * MIB,
    maxDepth: within("maxDepth", 1, HIGHEST_MAX_DEPTH) ?? DEFAULT_MAX_DEPTH,
    maxStderr: within("maxStderr", 0, 500 * MIB) ?? 64 * 1024,
    onStderr: options.onStderr,
    signal: options.signal,
  };
}

export const pastLineLimit = ({ maxLine }: Pick<Limits, "maxLine">): string =>
  `The answer is longer than the limit of ${maxLine / MIB} MiB. --max-line raises it.`;
