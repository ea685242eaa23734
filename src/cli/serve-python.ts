import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import { dirname, join, resolve } from "node:path";
import { causeOf } from "../documents/files.ts";
import { InvigilError } from "../errors.ts";
import { packageFile } from "../package.ts";

const WINDOWS = process.platform === "win32";
const FORWARDED: readonly NodeJS.Signals[] = WINDOWS ? [] : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR2"];

/** Runs a Python adapter on this process's streams, and ends as it does. */
export async function servePython(
  file: string,
  requests: string | undefined,
  given: string | undefined,
): Promise<void> {
  try {
    readFileSync(file);
  } catch (error) {
    throw new InvigilError(`cannot be read: ${causeOf(error)}`, { place: { file } });
  }
  const python = given ?? findPython(file);
  const args = [packageFile("adapters/python/lib/launch_invigil.py"), file, ...(requests ? [requests] : [])];
  // It stays in this process group, so that a runner that kills the group kills it too.
  const child = spawn(python, args, { stdio: "inherit" });
  for (const signal of FORWARDED) process.on(signal, () => child.kill(signal));
  const [status, signal] = await once(child, "exit").catch((error: unknown) => {
    const hint = "Name the interpreter with --python PROGRAM.";
    throw new InvigilError(`cannot start ${JSON.stringify(python)}: ${causeOf(error)}`, { hint });
  });
  if (signal === null) process.exitCode = status;
  else dieOf(signal);
}

function findPython(file: string): string {
  const environment =
    process.env.VIRTUAL_ENV || environmentAbove(dirname(resolve(file))) || environmentAbove(resolve());
  if (environment) return join(environment, WINDOWS ? "Scripts/python.exe" : "bin/python");
  return WINDOWS ? "python" : "python3";
}

/** The nearest virtual environment. One that lies outside the repository is another project's. */
function environmentAbove(folder: string): string | undefined {
  const found = [".venv", "venv"].map((name) => join(folder, name)).find((at) => existsSync(join(at, "pyvenv.cfg")));
  const isTop = dirname(folder) === folder || existsSync(join(folder, ".git"));
  return found ?? (isTop ? undefined : environmentAbove(dirname(folder)));
}

function dieOf(signal: NodeJS.Signals): void {
  process.exitCode = 128 + constants.signals[signal];
  // Removing the last listener restores the default action, even of a signal that Node.js ignores or uses itself.
  if (signal !== "SIGKILL") process.on(signal, () => {}).removeAllListeners(signal);
  process.kill(process.pid, signal);
}
