// The five validators, and how each is installed or compiled. Tests and benchmarks use this too.
import { createHash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import spawn from "cross-spawn";
import { findPython } from "../../scripts/python.ts";
import { CACHE, pythonEnv } from "../../scripts/python-env.ts";

export type Language = "typescript" | "python" | "go" | "rust" | "java";

export interface Validator {
  /** The subject's name in a report. */
  readonly name: string;
  /** What must be on the machine, in words. */
  readonly needs: string;
  installed(): boolean;
  /** Builds into .cache, unless that is done already, and gives the command that starts the subject. */
  build(): string[];
}

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const works = (program: string, ...args: string[]): boolean =>
  spawn.sync(program, args, { stdio: "ignore" }).status === 0;
const SERVE = [process.execPath, here("../../dist/invigil.cjs"), "serve"];
const EXE = process.platform === "win32" ? ".exe" : "";

export const VALIDATORS: Readonly<Record<Language, Validator>> = {
  typescript: {
    name: "ajv",
    needs: "Node.js",
    installed: () => true,
    build: () => [...SERVE, here("typescript/adapter.ts")],
  },
  python: {
    name: "python-jsonschema",
    needs: "Python 3.11 or later",
    installed: () => findPython() !== undefined,
    build: () => [...SERVE, "--python", pythonEnv(here("python/requirements.txt")), here("python/adapter.py")],
  },
  go: {
    name: "go-jsonschema",
    needs: "Go",
    installed: () => works("go", "version"),
    build: () => [
      compiled("go", `adapter${EXE}`, (run, output) => run("go", "build", "-buildvcs=false", "-o", output)),
    ],
  },
  rust: {
    name: "rust-jsonschema",
    needs: "Rust",
    installed: () => works("cargo", "--version"),
    build: () => [
      compiled("rust", `adapter${EXE}`, (run, output) => {
        const target = join(CACHE, "cargo");
        run("cargo", "build", "--quiet", "--locked", "--target-dir", target);
        copyFileSync(join(target, "debug", `json-schema-adapter${EXE}`), output);
      }),
    ],
  },
  java: {
    name: "java-networknt",
    needs: "a JDK and Maven",
    installed: () => works("javac", "-version") && works("mvn", "--version"),
    build: () => [
      "java",
      "-cp",
      compiled("java", "adapter.jar", (run, output) =>
        run("mvn", "--quiet", "--batch-mode", `-Dadapter.target=${dirname(output)}`, "package"),
      ),
      "Adapter",
    ],
  },
};

type Run = (program: string, ...args: string[]) => void;

/** The file that `compile` makes of a language's folder, kept under a digest of the sources. */
function compiled(language: Language, name: string, compile: (run: Run, output: string) => void): string {
  const sources = here(language);
  const hash = createHash("sha256");
  for (const entry of readdirSync(sources, { withFileTypes: true })) {
    if (entry.isFile()) hash.update(readFileSync(join(sources, entry.name)));
  }
  const kept = join(CACHE, `json-schema-${language}-${hash.digest("hex").slice(0, 12)}-${name}`);
  if (existsSync(kept)) return kept;

  const run: Run = (program, ...args) => {
    const { status, error } = spawn.sync(program, args, { cwd: sources, stdio: ["ignore", 2, 2] });
    if (status !== 0) throw new Error(`${program} could not build ${sources}`, { cause: error });
  };
  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(`${kept}.`);
  try {
    compile(run, join(draft, name));
    renameSync(join(draft, name), kept);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return kept;
}
