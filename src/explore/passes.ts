import { isInvigilError } from "../errors.ts";
import type { Case } from "../judge/case.ts";
import { judgeCase } from "../judge/judge.ts";
import type { OracleContext } from "../judge/oracles/kind.ts";
import type { Suite } from "../suite/suite.ts";
import type { Answers } from "./answers.ts";

const NO_GAPS = (): [] => [];

/** Whether these answers would pass in a run. If a suite's judge throws at generated answers, they fail. */
export function passes(
  { judge }: Suite,
  testCase: Case,
  answers: Answers,
  answerOf: OracleContext["answerOf"] = () => undefined,
): boolean {
  const asked = answers[0]?.type === "refusal" ? answers.slice(0, 1) : answers;
  try {
    return judgeCase(testCase, asked, { judge, answerOf, covering: NO_GAPS }).verdict === "pass";
  } catch (error) {
    if (isInvigilError(error)) return false;
    throw error;
  }
}
