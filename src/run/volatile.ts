import { withoutParts } from "../json/index.ts";
import { type Case, turnsOf } from "../judge/case.ts";
import { patternsIn } from "../judge/oracle.ts";
import type { Answer } from "../subject/answer.ts";

const hasVolatile = (answer: Answer): boolean => answer.type === "value" && answer.volatile !== undefined;

/**
 * Drops what a transport knows to differ from run to run, such as the time of a response. A pattern may still test or
 * save it, since a report keeps only the parts that broke one.
 */
export function withoutVolatile(testCase: Case, answers: readonly Answer[]): readonly Answer[] {
  if (!answers.some(hasVolatile)) return answers;
  const turns = turnsOf(testCase);
  return answers.map((answer, turn) =>
    answer.type === "value" && patternsIn(turns[turn]?.expect).length === 0
      ? { ...answer, value: withoutParts(answer.value, answer.volatile) }
      : answer,
  );
}
