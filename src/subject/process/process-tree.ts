import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";

const WINDOWS = process.platform === "win32";

const living = new Set<number>();
let guarding = false;

/** Starts a process whose descendants can be ended with it, and will be when the runner ends. */
export function spawnTree(
  [program, ...args]: readonly string[],
  options: { readonly cwd: string | undefined; readonly env: NodeJS.ProcessEnv },
): ChildProcessWithoutNullStreams {
  // On Windows, cross-spawn finds `.cmd` shims and quotes their arguments.
  const start = WINDOWS ? (createRequire(import.meta.url)("cross-spawn") as typeof spawn) : spawn;
  guard();
  const child = start(program as string, args, { ...options, detached: !WINDOWS, windowsHide: true });
  if (child.pid !== undefined) living.add(child.pid);
  return child;
}

/** Acts once for each process: later, its number may be another's. */
export function killTree(pid: number | undefined): void {
  if (pid === undefined || !living.delete(pid)) return;
  try {
    if (WINDOWS) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
    else process.kill(-pid, "SIGKILL");
  } catch {
    // The whole group had ended.
  }
}

// In a group of its own a subject doesn't get the terminal's Ctrl-C, so the runner must not die without ending it.
function guard(): void {
  if (guarding) return;
  guarding = true;
  process.on("exit", () => living.forEach(killTree));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      // A program that uses the library and handles the signal itself decides when to exit.
      if (process.listenerCount(signal) === 1) process.exit(128 + constants.signals[signal]);
    });
  }
}
