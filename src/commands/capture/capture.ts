import { STRICT } from "../../adapter/captured/conditions.ts";
import { makerIn } from "../../adapter/captured/kinds-of.ts";
import { InvigilError } from "../../errors.ts";
import type { ProjectFiles } from "../../files/project-files.ts";
import { isObject, parseJson } from "../../json/index.ts";
import { nodesOf } from "../../json/nodes.ts";
import type { ProgramExit } from "../../project/foreground.ts";
import { type Secrets, secretsOf } from "../../secrets/secrets.ts";
import { makeScratch } from "../../subject/process/scratch.ts";
import { byKind, type Captured, type SeenCalls } from "./captured.ts";
import { addInputs, checkInputFolder } from "./input-folder.ts";
import { isJavaScriptFile, javaScriptOriginal } from "./javascript.ts";
import type { OriginalLibrary, SeenInTests } from "./original.ts";
import { pythonOriginal } from "./python.ts";
import { type CapturedCall, forEffect, Rehearsal, type Trials, withMembers } from "./rehearsal.ts";
import { carrySettings } from "./settings.ts";

export interface CaptureRequest {
  /** A JavaScript or TypeScript file, or a module as Python imports it. */
  readonly module: string;
  /** The command that runs the tests. For Python it is a module such as pytest, or a script, and its arguments. */
  readonly runner: readonly string[];
  readonly out: string;
  readonly python?: string | undefined;
}

export interface Capture {
  readonly exit: ProgramExit;
  /** Absent if a signal ended the tests before they could hand over their calls. */
  readonly captured?: Captured;
  readonly added: number;
  /** What to try if no call was captured. */
  readonly hint: string;
}

const SECRET = "an argument holds a secret of the environment or the command";
const ANOTHER_ANSWER = "without its tests it gives another answer, so it met a mock or a setting of theirs";

/** Runs a library's tests, and adds the arguments of their calls to a folder of inputs. */
export async function captureInto(files: ProjectFiles, request: CaptureRequest): Promise<Capture> {
  const original = originalFor(request);
  const { hint } = original;
  await checkInputFolder(files, request.out);
  const secrets = secretsOf([{ command: request.runner }]);
  const scratch = makeScratch();
  const { exit, findings } = await original.runTests(scratch.folder, secrets).finally(scratch.remove);
  if (findings === undefined) return { exit, added: 0, hint };
  const trials = original.openTrials();
  const rehearsed = await rehearse(findings, trials, secrets).finally(trials.close);
  const captured = { ...findings, kinds: byKind(findings.kinds, rehearsed) };
  return { exit, captured, added: await addInputs(files, request.out, captured.kinds), hint };
}

function originalFor({ module, runner, python }: CaptureRequest): OriginalLibrary {
  if (!isJavaScriptFile(module)) return pythonOriginal(module, runner, python);
  if (python !== undefined) throw new InvigilError("--python is for a Python module", { place: { file: module } });
  return javaScriptOriginal(module, runner);
}

/** Makes the calls again without their tests, and gives a reason to each further one that must be left out. */
async function rehearse({ calls: seen, orders }: SeenInTests, trials: Trials, secrets: Secrets): Promise<SeenCalls[]> {
  // `compare` and `mutate` vary inputs, so a harmless input of such a kind would lead to a harmful one.
  const effects = new Map(seen.flatMap(({ kind, effect }) => (effect ? [[kind, forEffect(effect)]] : [])));
  const distinct = new Map<string, CapturedCall>();
  const tested = seen.map((each) => {
    const { kind, line } = each;
    const why = each.why ?? effects.get(kind);
    if (why !== undefined || line === undefined) return { ...each, why };
    if (secrets.text(line) !== line) return { ...each, why: SECRET };
    const call = distinct.get(kind + line) ?? { kind, line };
    distinct.set(kind + line, call);
    return { ...each, call };
  });
  const rehearsal = new Rehearsal(trials);
  await rehearsal.sift([...distinct.values()]);
  const rehearsed = tested.map((each) => {
    if (!("call" in each)) return each;
    const differs = each.answer !== undefined && each.answer !== rehearsal.kept.get(each.call);
    return { ...each, why: rehearsal.leftOut.get(each.call) ?? (differs ? ANOTHER_ANSWER : undefined) };
  });
  // Other kinds do without the member, and so keep their ids and suit an adapter that passes each member on.
  const strict = new Set(rehearsal.kindsWithCollections);
  for (const { kind, line } of distinct.values()) if (holdsObject(line)) strict.add(kind);
  return (await carrySettings(rehearsed, orders, rehearsal, trials)).map((each) =>
    each.line && strict.has(each.kind) ? { ...each, line: withMembers(each.line, { [STRICT]: "true" }) } : each,
  );
}

const holdsObject = (line: string): boolean =>
  line.includes('{"$') && nodesOf(parseJson(line)).some(({ value }) => isObject(value) && makerIn(value) !== undefined);
