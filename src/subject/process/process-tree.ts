import { type ChildProcess, type StdioOptions, spawn, spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { once } from "../../once.ts";
import { expectNoMoreProcesses, killAfterDeath, markProcess } from "./reaper.ts";
import { endSubjectsOnSignal } from "./signals.ts";

const WINDOWS = process.platform === "win32";

const running = new Map<number, ChildProcess>();
// A subject has its own process group and misses the terminal's Ctrl-C, so the runner kills it on exit.
const killAllOnExit = once(() => process.prependListener("exit", killAll));

/** Starts a process whose descendants can be ended with it, and will be when the runner ends. */
export function spawnTree(
  [program, ...args]: readonly string[],
  options: { readonly cwd: string | undefined; readonly env: NodeJS.ProcessEnv; readonly stdio: StdioOptions },
): ChildProcess {
  // On Windows, cross-spawn finds `.cmd` shims and quotes their arguments.
  const start = WINDOWS ? (createRequire(import.meta.url)("cross-spawn") as typeof spawn) : spawn;
  killAllOnExit();
  endSubjectsOnSignal();
  const env = markProcess(options.env);
  try {
    const child = start(program as string, args, { ...options, env, detached: !WINDOWS, windowsHide: true });
    if (child.pid !== undefined) running.set(child.pid, child);
    return child;
  } finally {
    killAfterDeath(running.keys());
  }
}

/** Kills a process and its descendants, only once: the pid may be reused later. */
export function killTree(pid: number | undefined): void {
  const child = pid === undefined ? undefined : running.get(pid);
  if (pid === undefined || child === undefined) return;
  running.delete(pid);
  try {
    if (!WINDOWS) process.kill(-pid, "SIGKILL");
    // Windows has no group to keep the id in use. Once Node.js has seen the exit, the id may be another process's.
    else if (child.exitCode === null && child.signalCode === null)
      spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
  } catch {
    // The whole group had ended.
  }
  // At once: a slow judge may be next, and the reaper must not keep a pid that is free.
  killAfterDeath(running.keys());
}

function killAll(): void {
  for (const pid of running.keys()) killTree(pid);
  expectNoMoreProcesses();
}
