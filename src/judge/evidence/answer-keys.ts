import type { Answer } from "../../subject/answer.ts";
import { type Case, turnsOf } from "../case.ts";
import { patternsIn } from "../oracle.ts";
import type { StoredAnswer } from "../result.ts";
import { turnKey } from "./failure-key.ts";
import type { Mask } from "./mask.ts";
import { shorten } from "./parts-key.ts";
import { storedNormalized } from "./stored-parts.ts";

/**
 * Every answer of a case that failed under a suite's own judge, which names one wrong turn or part and may have stopped
 * there. Undefined where the failure itself holds all that the judge was given.
 */
export function answerKeysOf(
  testCase: Case,
  answers: readonly Answer[],
  store: (answer: Answer) => StoredAnswer | undefined,
  mask: Mask,
): string[] | undefined {
  const { compare, expect, http } = testCase;
  const hasData = answers.some((answer) => answer.type === "refusal" && answer.data !== undefined);
  const isPartial = expect?.includes !== undefined || patternsIn(expect).length > 0;
  if (answers.length === 1 && !http && !isPartial && !hasData) return undefined;
  const turns = turnsOf(testCase);
  return answers.map((answer, at) => {
    if (answer.type === "breakdown") return answer.reason;
    const judged = { expect: turns[at]?.expect ?? { custom: null }, answer, other: undefined };
    const normalized = storedNormalized(judged, compare, mask);
    const key = turnKey({ expect: judged.expect, answer: store(answer), normalized }, compare, { shorten });
    if (answer.type !== "refusal" || answer.data === undefined) return key;
    return `${key} with ${turnKey({ answer: { value: mask.value(answer.data) } }, undefined, { shorten })}`;
  });
}
