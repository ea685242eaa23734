import type { Cause } from "../commands/compare/causes.ts";
import type { Comparison } from "../commands/compare/compare.ts";
import type { Minimal } from "../commands/compare/minimise.ts";
import { type Json, toJson } from "../json/index.ts";
import type { Case, Turn } from "../judge/case.ts";
import type { Answer } from "../subject/answer.ts";

/** What `compare --json` prints. */
export function comparisonData(comparison: Comparison, seed: string): Json {
  const { names, own, varied, valued, refused, compared, disagreements, unshrunk, stopped, causes, findings } =
    comparison;
  return toJson({
    subjects: names,
    seed,
    counts: { cases: own, variations: varied, values: valued, refusals: refused, compared, disagreements, unshrunk },
    stopped,
    timedOutKinds: comparison.givenUp.variations > 0 ? [...comparison.givenUp.kinds] : undefined,
    causes: causes.map((cause) => causeData(cause, names)),
    problems: findings.flatMap(({ problems }, at) => problems.map(({ message }) => ({ subject: names[at], message }))),
  });
}

function causeData(cause: Cause, names: readonly string[]): object {
  const { id, gap, shownBy, source, minimal, disagreements } = cause;
  return {
    id,
    kind: minimal[0].testCase.kind,
    new: cause.isNew,
    shownBy,
    gap,
    inputs: disagreements.length,
    shrunkFrom: source && caseData(source.testCase),
    at: source?.difference.at || undefined,
    matchedGap: source?.other && { id: source.other.gap, differences: source.other.seen },
    minimal: minimal.map((each) => minimalData(each, names)),
  };
}

const inputData = ({ input, inputBase64 }: Turn): object => ({ input, inputBase64 });

const caseData = (testCase: Case): object => ({ ...inputData(testCase), turns: testCase.turns?.map(inputData) });

const minimalData = ({ testCase, split: { groups, turn }, caveat }: Minimal, names: readonly string[]): object => ({
  ...caseData(testCase),
  turn: testCase.turns && turn,
  answers: groups.map(({ subjects, answers }) => ({
    subjects: subjects.map((at) => names[at]),
    ...answerData(answers[turn]),
  })),
  caveat,
});

function answerData(answer: Answer | undefined): object {
  if (answer?.type === "value") return { value: answer.value };
  if (answer?.type === "bytes") return { valueBase64: answer.base64 };
  if (answer?.type === "refusal") return { error: { name: answer.name, message: answer.message } };
  return answer?.type === "breakdown" ? { breakdown: answer.reason, detail: answer.detail } : {};
}
