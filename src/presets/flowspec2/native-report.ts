import { type Answer, type Greeting, InvigilError, type JsonObject, valueAt } from "../../suite/module-api.ts";
import type { CtkCase } from "./ctk-case.ts";
import { CTK_CORPUS_FORMAT, CTK_REPORT_FORMAT, CTK_VERSION } from "./ctk-case.ts";
import { failuresOf } from "./failures.ts";
import { observe } from "./observation.ts";
import { pythonDigest, pythonJson } from "./python-json.ts";

/** The text of a `flowspec2/ctk-report`. `answers[i]` belongs to `cases[i]`. */
export function ctkReport(
  cases: readonly CtkCase[],
  answers: readonly (readonly Answer[])[],
  greeting: Greeting | undefined,
): string {
  const results = cases.map((ctkCase, at) => caseReport(ctkCase, answers[at] ?? []));
  const unsealed = {
    format: CTK_REPORT_FORMAT,
    version: CTK_VERSION,
    corpus_digest: pythonDigest(corpusJson(cases)),
    profile: profileIn(greeting),
    passed: results.every(({ passed }) => passed),
    cases: results,
  };
  return pythonJson({ ...unsealed, digest: pythonDigest(unsealed) });
}

function caseReport(ctkCase: CtkCase, answers: readonly Answer[]): JsonObject {
  const observation = observe(answers, ctkCase.turns.length);
  const failures = failuresOf(ctkCase, observation).map(({ line }) => line);
  const { check = {}, ir, traces } = observation;
  return {
    identifier: ctkCase.identifier,
    passed: failures.length === 0,
    check,
    ...(ir && { ir }),
    runtime_trace: traces,
    failures,
  };
}

/** What `CtkCorpus.to_dict()` gives, and a corpus's digest hashes. */
export function corpusJson(cases: readonly CtkCase[]): JsonObject {
  const written = cases.map(({ turns, ...rest }) => (turns.length > 0 ? { ...rest, turns } : rest) as JsonObject);
  return { format: CTK_CORPUS_FORMAT, version: CTK_VERSION, cases: written };
}

function profileIn(greeting: Greeting | undefined): string {
  const profile = valueAt(greeting?.info, ["profile"]);
  if (typeof profile === "string" && profile !== "" && profile.isWellFormed()) return profile;
  const hint = 'Add it to the greeting: "info": {"profile": "flowspec2/reference@2"}';
  throw new InvigilError("a ctk-report names the engine's profile, and the subject's greeting gave none", { hint });
}
