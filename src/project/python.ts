import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { InvigilError } from "../errors.ts";
import { causeOf } from "../files/read.ts";
import { packageFile } from "../package.ts";
import { NO_SECRETS, type Secrets } from "../secrets/secrets.ts";
import { passLines } from "../subject/process/whole-lines.ts";

const WINDOWS = process.platform === "win32";
const FORWARDED: readonly NodeJS.Signals[] = WINDOWS ? [] : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR2"];

export type PythonExit = { readonly status: number } | { readonly signal: NodeJS.Signals };

/** Runs the launcher of our Python package on this process's streams, and passes signals on to it. */
export async function launchPython(
  python: string,
  args: readonly string[],
  secrets: Secrets = NO_SECRETS,
): Promise<PythonExit> {
  const output = secrets === NO_SECRETS ? "inherit" : "pipe";
  // It stays in this process group, so that a runner that kills the group kills it too.
  const child = spawn(python, [packageFile("adapters/python/lib/launch_invigil.py"), ...args], {
    stdio: ["inherit", output, output],
  });
  for (const name of ["stdout", "stderr"] as const)
    if (child[name]) passLines(child[name], (text) => process[name].write(secrets.text(text)));
  const closed = new Promise((resolve) => child.on("close", resolve));
  const forward = (signal: NodeJS.Signals): boolean => child.kill(signal);
  for (const signal of FORWARDED) process.on(signal, forward);
  try {
    const [status, signal] = await once(child, "exit");
    // A process that it left behind may hold the pipes open.
    await Promise.race([closed, setTimeout(1000, undefined, { ref: false })]);
    for (const stream of child.stdio) stream?.destroy();
    return signal === null ? { status } : { signal };
  } catch (error) {
    const hint = "Name the interpreter with --python PROGRAM.";
    throw new InvigilError(`cannot start ${JSON.stringify(python)}: ${causeOf(error)}`, { hint });
  } finally {
    for (const signal of FORWARDED) process.off(signal, forward);
  }
}

/** The interpreter for the code in a folder. */
export function findPython(folder: string): string {
  const environment = process.env.VIRTUAL_ENV || environmentAbove(resolve(folder)) || environmentAbove(resolve());
  if (environment) return join(environment, WINDOWS ? "Scripts/python.exe" : "bin/python");
  return WINDOWS ? "python" : "python3";
}

/** The nearest virtual environment. One that lies outside the repository is another project's. */
function environmentAbove(folder: string): string | undefined {
  const found = [".venv", "venv"].map((name) => join(folder, name)).find((at) => existsSync(join(at, "pyvenv.cfg")));
  const isTop = dirname(folder) === folder || existsSync(join(folder, ".git"));
  return found ?? (isTop ? undefined : environmentAbove(dirname(folder)));
}
