// The work is done in adapters/python/lib/invigil/, by _capture.py and _trial.py.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { InvigilError } from "../../errors.ts";
import { hasContent } from "../../files/output-kinds.ts";
import { readBytes } from "../../files/read.ts";
import { findPython, launchPython, pythonLauncher } from "../../project/python.ts";
import type { OriginalLibrary, SeenInTests } from "./original.ts";

const RUNNER_HINT = 'After "--" comes what would follow "python -m", or a script: -- pytest tests';

export function pythonOriginal(module: string, runner: readonly string[], python = findPython(".")): OriginalLibrary {
  checkNames(module, runner[0]);
  return {
    hint: "Only calls of public names in the runner's own process are seen. Turn off workers, such as those of pytest -n.",
    async runTests(scratch, secrets) {
      const file = join(scratch, "tested.json");
      const exit = await launchPython(python, ["--capture", file, module, ...runner], secrets);
      if (hasContent(file)) return { exit, findings: readFindings(file) };
      if ("signal" in exit) return { exit };
      throw new InvigilError(`Python exited with status ${exit.status} before it could hand over any calls`);
    },
    openTrials() {
      const child = spawn(python, [pythonLauncher(), "--try", module], { stdio: ["pipe", "pipe", "ignore"] });
      // The end of its output reports that it is gone.
      child.on("error", () => {}).stdin.on("error", () => {});
      const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
      return {
        // Python forks only on Linux.
        processes: process.platform === "linux" ? 1000 : 50,
        async tryCalls(calls) {
          child.stdin.write(`${JSON.stringify(calls.map(({ kind, line }) => [kind, line]))}\n`);
          const { value, done } = await lines.next();
          if (done) throw new InvigilError("Python exited before it could try the calls without their tests");
          return JSON.parse(value);
        },
        close: () => child.stdin.end(),
      };
    },
  };
}

function readFindings(file: string): SeenInTests {
  // The inputs are text inside it, so their numbers keep their digits.
  const result: SeenInTests | { failure: string } = JSON.parse(readFileSync(file, "utf8"));
  if (!("failure" in result)) return result;
  const hint = "Name the interpreter that runs the tests with --python, or the library's folder in PYTHONPATH.";
  throw new InvigilError(result.failure, { hint });
}

function checkNames(module: string, runner: string | undefined): void {
  if (!/^[\p{ID_Continue}-]+(?:\.[\p{ID_Continue}-]+)*$/u.test(module) || /\.py$/i.test(module)) {
    const hint = 'Name a Python module as "import" would, such as packaging.version, and a JavaScript one by its file.';
    throw new InvigilError(`${JSON.stringify(module)} is not the name of a module`, { hint });
  }
  if (runner === undefined) throw new InvigilError("capture needs a test runner", { hint: RUNNER_HINT });
  if (/\.py$/i.test(runner)) readBytes(runner);
  else if (/[/\\]|^-|^python[\d.]*$/.test(runner)) {
    throw new InvigilError(`${JSON.stringify(runner)} is not a module that runs tests`, { hint: RUNNER_HINT });
  }
}
