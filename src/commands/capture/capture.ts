import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InvigilError } from "../../errors.ts";
import { hasContent } from "../../files/output-kinds.ts";
import type { ProjectFiles } from "../../files/project-files.ts";
import { readBytes } from "../../files/read.ts";
import { findPython, launchPython, type PythonExit } from "../../project/python.ts";
import { secretsOf } from "../../secrets/secrets.ts";
import { byKind, type Captured, type SeenCalls } from "./captured.ts";
import { addInputs, checkInputFolder } from "./input-folder.ts";

export interface CaptureRequest {
  /** The module or package, as Python imports it. */
  readonly module: string;
  /** A module such as pytest, or a script, and its arguments. */
  readonly runner: readonly string[];
  readonly out: string;
  readonly python?: string | undefined;
}

export type Capture =
  | { readonly exit: PythonExit; readonly captured: Captured; readonly added: number }
  | { readonly signal: NodeJS.Signals };

interface Findings extends Omit<Captured, "kinds"> {
  readonly kinds: readonly string[];
  readonly calls: readonly SeenCalls[];
}

const RUNNER_HINT = 'After "--" comes what would follow "python -m", or a script: -- pytest tests';

/** Runs a Python library's tests, and adds the arguments of their calls to a folder of inputs. */
export async function captureInto(files: ProjectFiles, request: CaptureRequest): Promise<Capture> {
  const { module, runner, out, python = findPython(".") } = request;
  checkNames(request);
  await checkInputFolder(files, out);
  const scratch = mkdtempSync(join(tmpdir(), "invigil-capture-"));
  try {
    const [testedFile, rehearsedFile] = [join(scratch, "tested.json"), join(scratch, "rehearsed.json")];
    const secrets = secretsOf([{ command: runner }]);
    const exit = await launchPython(python, ["--capture", testedFile, module, ...runner], secrets);
    if (!hasContent(testedFile)) return endedEarly(exit, "hand over any calls");
    const tested = readFindings(testedFile);
    const rehearsal = await launchPython(python, ["--rehearse", testedFile, rehearsedFile, module], secrets);
    if (!hasContent(rehearsedFile)) return endedEarly(rehearsal, "try the calls without their tests");
    const captured = { ...tested, kinds: byKind(tested.kinds, readFindings(rehearsedFile).calls, secrets) };
    return { captured, added: await addInputs(files, out, captured.kinds), exit };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function endedEarly(exit: PythonExit, work: string): Capture {
  if ("signal" in exit) return exit;
  throw new InvigilError(`Python exited with status ${exit.status} before it could ${work}`);
}

function readFindings(file: string): Findings {
  // The inputs are text inside it, so their numbers keep their digits.
  const result: Findings | { failure: string } = JSON.parse(readFileSync(file, "utf8"));
  if (!("failure" in result)) return result;
  const hint = "Name the interpreter that runs the tests with --python, or the library's folder in PYTHONPATH.";
  throw new InvigilError(result.failure, { hint });
}

function checkNames({ module, runner: [runner] }: CaptureRequest): void {
  if (!/^[\p{ID_Continue}-]+(?:\.[\p{ID_Continue}-]+)*$/u.test(module) || /\.py$/i.test(module)) {
    const hint = 'Name it as an "import" would, such as packaging or packaging.version.';
    throw new InvigilError(`${JSON.stringify(module)} is not the name of a module`, { hint });
  }
  if (runner === undefined) throw new InvigilError("capture needs a test runner", { hint: RUNNER_HINT });
  if (/\.py$/i.test(runner)) readBytes(runner);
  else if (/[/\\]|^-|^python[\d.]*$/.test(runner)) {
    throw new InvigilError(`${JSON.stringify(runner)} is not a module that runs tests`, { hint: RUNNER_HINT });
  }
}
