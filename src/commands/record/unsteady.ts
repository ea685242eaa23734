// An answer that depends on the cases before it, or on chance, would be an oracle that fails under --jobs or --filter.

import type { Answers } from "../../explore/answers.ts";
import { differingTurn } from "../../explore/differing-turn.ts";
import { groupBy } from "../../group-by.ts";
import type { Case } from "../../judge/case.ts";
import { hasVariables } from "../../judge/case-variables.ts";
import type { Attempt } from "../../judge/failures.ts";
import { execute, type Job } from "../../run/executor.ts";
import { isReply } from "../../subject/answer.ts";
import type { Subject } from "../../subject/subject.ts";
import type { Obstacle } from "./changes.ts";

export const UNSTEADY: Obstacle = {
  why: "its answer depends on earlier cases, or on chance; make it a conversation, or write a pattern with matches",
};

/** Those of the cases that a fresh process answers otherwise, when it is asked only their kind, and backwards. */
export async function unsteadyAmong(
  job: Job & { readonly subject: Subject },
  cases: readonly Case[],
  answers: ReadonlyMap<string, Answers>,
): Promise<Case[]> {
  // A server at a URL cannot be started afresh, and a case with variables has had its second attempt.
  if (job.subject.url !== undefined) return [];
  const plain = cases.filter((testCase) => !hasVariables(testCase));
  const likeness = { suite: job.suite, errorNames: true };
  const unsteady: Case[] = [];
  for (const ofKind of groupBy(plain, ({ kind }) => kind).values()) {
    const answered = (testCase: Case, { answers: again }: Attempt): void => {
      const first = answers.get(testCase.id)?.filter(isReply) ?? [];
      if (differingTurn(likeness, testCase, first, again) !== undefined) unsteady.push(testCase);
    };
    await execute({ ...job, cases: ofKind }, (executor) => executor.ask(ofKind.toReversed(), { answered }));
  }
  return unsteady;
}
