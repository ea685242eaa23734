import { type Case, turnsOf } from "../../judge/case.ts";
import { isReply, type Reply } from "../../subject/answer.ts";
import type { Suite } from "../../suite/suite.ts";
import { type Answers, normalizerObstacle, oracleFor, passes } from "../answers.ts";
import { splitOf } from "../compare/split.ts";

export interface Likeness {
  readonly suite: Suite;
  /** Whether two refusals differ if their names do. */
  readonly errorNames: boolean;
}

/** Whether these answers can be written as a case's oracles. */
export const areOracles = (testCase: Case, answers: Answers | undefined): answers is readonly Reply[] =>
  answers?.length === turnsOf(testCase).length &&
  answers.every((answer) => isReply(answer) && !normalizerObstacle(answer, testCase.compare));

export function withOracles(testCase: Case, replies: readonly Reply[], errorNames: boolean): Case {
  const [opening, ...turns] = turnsOf(testCase).map((turn, at) => {
    const reply = replies[at] as Reply;
    const expected = reply.type === "refusal" && !errorNames ? { ...reply, name: undefined } : reply;
    return { ...turn, expect: oracleFor(expected, testCase.compare) };
  });
  return { ...testCase, ...opening, turns: testCase.turns && turns };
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
    const written = withOracles(testCase, expected, errorNames);
    return passes(suite, written, actual) && passes(suite, written, expected);
  };
  const { groups, turn } = splitOf(testCase, [expected, actual], { errorNames, judgedAlike });
  return groups.length > 1 ? turn : undefined;
}
