import { constants } from "node:os";

/** Ends this process as a child of it ended. */
export function dieOf(signal: NodeJS.Signals): void {
  process.exitCode = 128 + constants.signals[signal];
  // Removing the last listener restores the default action, even of a signal that Node.js ignores or uses itself.
  if (signal !== "SIGKILL") process.on(signal, () => {}).removeAllListeners(signal);
  process.kill(process.pid, signal);
}
