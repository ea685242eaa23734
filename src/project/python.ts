import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { packageFile } from "../package.ts";
import { NO_SECRETS, type Secrets } from "../secrets/secrets.ts";
import { type ProgramExit, runInForeground } from "./foreground.ts";

const WINDOWS = process.platform === "win32";

export const pythonLauncher = (): string => packageFile("adapters/python/lib/launch_invigil.py");

/** Runs the launcher of our Python package on this process's streams. */
export const launchPython = (
  python: string,
  args: readonly string[],
  secrets: Secrets = NO_SECRETS,
): Promise<ProgramExit> =>
  runInForeground([python, pythonLauncher(), ...args], {
    secrets,
    hint: "Name the interpreter with --python PROGRAM.",
  });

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
