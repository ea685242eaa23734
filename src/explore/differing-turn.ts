import type { Case } from "../judge/case.ts";
import type { Reply } from "../subject/answer.ts";
import type { Suite } from "../suite/suite.ts";
import { type Answers, passes } from "./answers.ts";
import { expecting } from "./generated-cases.ts";
import { splitOf } from "./split.ts";

export interface Likeness {
  readonly suite: Suite;
  /** Whether two refusals differ if their names do. */
  readonly errorNames: boolean;
}

/** The first turn at which `actual` would fail a case that expects `expected`. Undefined if it would pass, or is missing. */
export function differingTurn(
  { suite, errorNames }: Likeness,
  testCase: Case,
  expected: readonly Reply[],
  actual: Answers | undefined,
): number | undefined {
  // A suite's judge may accept another spelling. It has no say if it rejects the very answers that it is told to expect.
  const judgedAlike = (): boolean => {
    if (!suite.judge || !actual?.every(({ type }, at) => type === expected[at]?.type)) return false;
    const written = { ...testCase, ...expecting(testCase, expected, errorNames) };
    return passes(suite, written, actual) && passes(suite, written, expected);
  };
  const { groups, turn } = splitOf(testCase, [expected, actual], { errorNames, judgedAlike });
  return groups.length > 1 ? turn : undefined;
}
