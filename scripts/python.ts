import { spawnSync } from "node:child_process";
import { InvigilError } from "../src/errors.ts";

/** The least and the greatest N of Python 3.N that will do. */
export interface Versions {
  readonly from?: number;
  readonly to?: number;
}

export interface Python {
  /** Its whole path. */
  readonly executable: string;
  readonly minor: number;
}

const [OLDEST, NEWEST] = [11, 14];

/** flowspec2 declares `Requires-Python: <3.14`. */
export const FOR_FLOWSPEC2: Versions = { to: 13 };

/** The interpreter that the variable PYTHON names, or else the usual one. */
export const PYTHON: string = process.env.PYTHON || (process.platform === "win32" ? "python" : "python3");

const PROBE = "import sys, ensurepip; print(sys.version_info.minor); print(sys.executable)";
const probed = new Map<string, Python | undefined>();

function probe(program: string): Python | undefined {
  if (!probed.has(program)) {
    const { status, stdout } = spawnSync(program, ["-c", PROBE], { encoding: "utf8" });
    const [minor, executable] = status === 0 ? stdout.split(/\r?\n/) : [];
    probed.set(program, executable ? { executable, minor: Number(minor) } : undefined);
  }
  return probed.get(program);
}

/** The interpreter that PYTHON names, or without that variable the first on PATH, if it has venv and a fitting version. */
export function findPython({ from = OLDEST, to = Infinity }: Versions = {}): Python | undefined {
  const numbered = Array.from({ length: NEWEST - OLDEST + 1 }, (_, at) => `python3.${NEWEST - at}`);
  for (const program of process.env.PYTHON ? [PYTHON] : [PYTHON, ...numbered]) {
    const python = probe(program);
    if (python && python.minor >= from && python.minor <= to) return python;
  }
  return undefined;
}

/** As `findPython`, but throws an error of one line. */
export function requirePython(versions: Versions = {}): Python {
  const found = findPython(versions);
  if (found) return found;
  const { from = OLDEST, to } = versions;
  const usual = probe(PYTHON);
  const problem = usual ? `is 3.${usual.minor}` : "does not start, or lacks the module venv";
  const wanted = `Python 3.${from} ${to === undefined ? "or later" : `to 3.${to}`}`;
  throw new InvigilError(
    `This needs ${wanted}, and ${PYTHON} ${problem}. Name another interpreter, as in PYTHON=python3.${to ?? NEWEST}.`,
  );
}
