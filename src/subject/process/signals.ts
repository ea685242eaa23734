// The runner leaves Ctrl-C and SIGTERM to the system, which ends it at once, and the reaper then ends its subjects. A listener
// would have to wait for a slow judge, and one that is removed for such work loses a signal that has just come.

import { constants } from "node:os";
import { once } from "../../once.ts";
import { ensureReaper } from "./reaper.ts";

const DEFERRED = ["SIGINT", "SIGTERM"] as const;
/** A parent such as `npx` passes on a signal that its child has had already, so one so soon after is the same one. */
const ECHO_MS = 500;

const statusFor = (signal: NodeJS.Signals): number => 128 + constants.signals[signal];

function exitOn(signal: NodeJS.Signals): void {
  // A program that uses the library and handles the signal itself decides when to exit.
  if (process.listenerCount(signal) === 1) process.exit(statusFor(signal));
}

const exitOnSignals = once(() => {
  // First in line, so that it still counts a program's listener that was added with `once`.
  for (const signal of [...DEFERRED, "SIGHUP"] as const) process.prependListener(signal, exitOn);
});

/** Call it before a subject starts. */
export function endSubjectsOnSignal(): void {
  // The first process of a container gets only the signals that it listens for.
  if (process.pid === 1 || !ensureReaper()) exitOnSignals();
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
