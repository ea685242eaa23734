import { isInvigilError } from "../errors.ts";
import { withoutParts } from "../json/index.ts";
import type { Case } from "../judge/case.ts";
import { type Failure, findFailures } from "../judge/failures.ts";
import { describeFailure, normalize } from "../judge/normalizers/normalize.ts";
import type { Oracle } from "../judge/oracle.ts";
import type { OracleContext } from "../judge/oracles/kind.ts";
import { type Answer, isSuccess, type Reply } from "../subject/answer.ts";
import type { Suite } from "../suite/suite.ts";

export type Answers = readonly Answer[];

export const hasValue = (answers: Answers): boolean => answers.some(isSuccess);

/** The strictest oracle that a reply satisfies, without the parts that the suite does not compare. */
export function oracleFor(reply: Reply, compare: Case["compare"]): Oracle {
  if (reply.type === "refusal") return { error: reply.name?.trim() ? reply.name : true };
  if (reply.type === "bytes") return { valueBase64: reply.base64 };
  return { value: withoutParts(reply.value, compare?.ignore) };
}

/** Why a reply cannot be recorded: if a normalizer fails on it, the suite would no longer load. */
export function normalizerObstacle(reply: Answer | undefined, compare: Case["compare"]): string | undefined {
  if (reply?.type !== "value") return undefined;
  const failure =
    normalize(reply.value, compare).failure ?? normalize(withoutParts(reply.value, compare?.ignore), compare).failure;
  return failure && `the ${describeFailure(failure, "the answer")}`;
}

/** Whether these answers would pass in a run. If a suite's judge throws at generated answers, they fail. */
export function passes(
  { judge }: Suite,
  testCase: Case,
  answers: Answers,
  answerOf: OracleContext["answerOf"] = () => undefined,
  isExcused: (failure: Failure) => boolean = () => false,
): boolean {
  const asked = answers[0]?.type === "refusal" ? answers.slice(0, 1) : answers;
  try {
    return findFailures(testCase, { answers: asked, answerOf }, judge).every(isExcused);
  } catch (error) {
    if (isInvigilError(error)) return false;
    throw error;
  }
}
