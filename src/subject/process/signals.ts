// A listener for a signal runs only between two pieces of work, so Ctrl-C would wait for a slow judge. The runner therefore
// listens only while it waits. At other times a signal ends it at once, and the reaper ends its subjects.

import { constants } from "node:os";
import { ensureReaper } from "./reaper.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** The runner counts as waiting once it has had nothing to do for this long. */
const QUIET_MS = 5;

let listening = false;
let hasSubjects = false;
let quiet: NodeJS.Timeout | undefined;

function exitOn(signal: NodeJS.Signals): void {
  // A program that uses the library and handles the signal itself decides when to exit.
  if (process.listenerCount(signal) === 1) process.exit(128 + constants.signals[signal]);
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
