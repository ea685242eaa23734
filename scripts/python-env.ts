import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** Where tests, examples and benchmarks keep what they install or compile. */
export const CACHE: string = fileURLToPath(new URL("../.cache", import.meta.url));

const WINDOWS = process.platform === "win32";
export const PYTHON: string = WINDOWS ? "python" : "python3";

/**
 * The interpreter of a virtual environment that holds a requirements file's packages, made on first use.
 * The environment is moved into place when complete, so start its programs with `python -m`.
 */
export function pythonEnv(requirements: string, python: string = PYTHON): string {
  const digest = createHash("sha256").update(readFileSync(requirements)).digest("hex").slice(0, 12);
  const folder = join(CACHE, `python-${basename(dirname(resolve(requirements)))}-${digest}`);
  const interpreter = WINDOWS ? "Scripts/python.exe" : "bin/python";
  if (!existsSync(folder)) {
    const draft = `${folder}.${process.pid}`;
    mkdirSync(CACHE, { recursive: true });
    try {
      execFileSync(python, ["-m", "venv", draft]);
      execFileSync(join(draft, interpreter), [
        "-m",
        "pip",
        "install",
        "-q",
        "--disable-pip-version-check",
        "-r",
        requirements,
      ]);
      renameSync(draft, folder);
    } catch (error) {
      // Another process may have finished the same environment first.
      if (!existsSync(folder)) throw error;
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }
  return join(folder, interpreter);
}
