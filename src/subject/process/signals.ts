// A listener for a signal runs only between two pieces of work, so Ctrl-C would wait for a slow judge. The runner therefore
// listens only while it waits. At other times a signal ends it at once, and the reaper ends its subjects.

import { constants } from "node:os";
import { ensureReaper } from "./reaper.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** The runner counts as waiting once it has had nothing to do for this long. */
const QUIET_MS = 5;
const DEFERRED = ["SIGINT", "SIGTERM"] as const;
/** A parent such as `npx` passes on a signal that its child has had already, so one so soon after is the same one. */
const ECHO_MS = 500;

const statusFor = (signal: NodeJS.Signals): number => 128 + constants.signals[signal];

let listening = false;
let hasSubjects = false;
let quiet: NodeJS.Timeout | undefined;

function exitOn(signal: NodeJS.Signals): void {
  // A program that uses the library and handles the signal itself decides when to exit.
  if (process.listenerCount(signal) === 1) process.exit(statusFor(signal));
}

/**
 * Has Ctrl-C or SIGTERM call `stop`, with the status to exit with, and not end the runner. A second one ends it. Returns
 * a function that undoes this, unless a signal has come.
 */
export function deferInterrupt(stop: (status: number) => void): () => void {
  let first: number | undefined;
  const onSignal = (signal: NodeJS.Signals): void => {
    if (first === undefined) stop(statusFor(signal));
    first ??= performance.now();
    if (performance.now() - first > ECHO_MS) process.exit(statusFor(signal));
  };
  for (const signal of DEFERRED) process.on(signal, onSignal);
  return () => {
    if (first === undefined) for (const signal of DEFERRED) process.off(signal, onSignal);
  };
}

function listen(wanted: boolean): void {
  if (wanted === listening) return;
  listening = wanted;
  // First in line, so that it still counts a program's listener that was added with `once`.
  for (const signal of SIGNALS) process[wanted ? "prependListener" : "off"](signal, exitOn);
}

/** Call it before work that may take long, such as reading and judging answers. */
export function allowInterrupt(): void {
  // The first process of a container gets only the signals that it listens for.
  if (process.pid === 1 || !ensureReaper()) {
    listen(true);
    return;
  }
  listen(false);
  quiet = quiet?.refresh() ?? setTimeout(() => listen(hasSubjects), QUIET_MS).unref();
}

/** Call it whenever a subject's process starts or ends. */
export function noteSubjects(count: number): void {
  hasSubjects = count > 0;
  allowInterrupt();
}
