import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InvigilError } from "../src/errors.ts";
import { type Python, requirePython } from "./python.ts";

export { PYTHON } from "./python.ts";

/** Where tests, examples and benchmarks keep what they install or compile. */
export const CACHE: string = fileURLToPath(new URL("../.cache", import.meta.url));

const INTERPRETER = process.platform === "win32" ? "Scripts/python.exe" : "bin/python";

/**
 * The interpreter of a virtual environment that holds a requirements file's packages, or none, made on first use.
 * The environment is moved into place when complete, so start its programs with `python -m`.
 */
export function pythonEnv(requirements: string | undefined, python: Python = requirePython()): string {
  const pins = requirements === undefined ? "" : readFileSync(requirements);
  const digest = createHash("sha256").update(`${python.executable}\0`).update(pins).digest("hex").slice(0, 12);
  const name = requirements === undefined ? "empty" : basename(dirname(resolve(requirements)));
  const folder = join(CACHE, `python3.${python.minor}-${name}-${digest}`);
  if (existsSync(folder)) return join(folder, INTERPRETER);

  const draft = `${folder}.${process.pid}`;
  mkdirSync(CACHE, { recursive: true });
  try {
    const withPip = requirements === undefined ? ["--without-pip"] : [];
    if (requirements !== undefined)
      console.error(`Installing ${relative(".", requirements)} for Python 3.${python.minor}`);
    runAloud(python.executable, "venv", ...withPip, draft);
    if (requirements !== undefined)
      runAloud(join(draft, INTERPRETER), "pip", "install", "--disable-pip-version-check", "-r", requirements);
    renameSync(draft, folder);
  } catch (error) {
    // Another process may have finished the same environment first.
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return join(folder, INTERPRETER);
}

function runAloud(python: string, module: string, ...args: string[]): void {
  if (spawnSync(python, ["-m", module, ...args], { stdio: ["ignore", 2, 2] }).status === 0) return;
  throw new InvigilError(`${module} failed, as it says above. The variable PYTHON names another interpreter.`);
}
