import type { Case } from "../../judge/case.ts";
import type { Reason } from "../../judge/failures.ts";
import { failedTurnsOf, type Result } from "../../judge/result.ts";
import type { List } from "../../list.ts";
import { isRight } from "../../report/diff.ts";
import type { Run } from "../../run/run.ts";
import type { CaseIndex } from "../../suite/case-list.ts";
import type { Gap } from "../matching.ts";

/** What a gap must excuse of a case. Any gap excuses wrong turns, so a skip or breakdown after them is what counts. */
export interface CaseFailure {
  readonly id: string;
  readonly reason: Reason;
  /** The id that a skipping subject cited. */
  readonly skip?: string | undefined;
}

/** The results of a run that matter to a gaps file. */
export interface GapFindings {
  /** Every case of the suite, selected or not. */
  readonly ids: CaseIndex;
  readonly passing: ReadonlySet<string>;
  readonly stale: ReadonlySet<string>;
  /** The failures that no gap excuses, and those that one does. */
  readonly failures: readonly CaseFailure[];
  readonly excused: readonly CaseFailure[];
}

export function excuses(gap: Gap, { reason, skip }: CaseFailure): boolean {
  if (reason === "skip") return gap.id === skip;
  return reason === "mismatch" || (gap.fails?.some((listed) => listed === reason) ?? false);
}

export function findingsOf({ report, suite }: Run): GapFindings {
  const { results, strict } = report;
  const failureOf = (result: Result): CaseFailure[] => {
    const { id } = result;
    const isAllowed = (skip: string | undefined): boolean =>
      skip !== undefined && (suite.allowedSkips?.(suite.byId.get(id) as Case) ?? []).some((each) => each.id === skip);
    const last = failedTurnsOf(result).findLast(({ answer }) => !isAllowed(answer?.skip));
    return last ? [{ id, reason: last.reason as Reason, skip: last.answer?.skip }] : [];
  };
  const withVerdict = (wanted: Result["verdict"]): List<Result> => results.filter(({ verdict }) => verdict === wanted);
  return {
    ids: suite.byId,
    passing: new Set(results.filter(isRight).map(({ id }) => id)),
    stale: new Set(withVerdict("stale").map(({ id }) => id)),
    failures: [
      ...results.filter(({ verdict }) => verdict === "fail" || (strict === true && verdict === "advisory")),
    ].flatMap(failureOf),
    excused: [...withVerdict("gap")].flatMap(failureOf),
  };
}
