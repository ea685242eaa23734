// An update makes any run green, so it must not take a broken subject's answers for its known failures.

import { InvigilError } from "../../errors.ts";
import type { Case } from "../../judge/case.ts";
import type { Result } from "../../judge/result.ts";
import { isRight } from "../../report/diff.ts";
import { countFailing } from "../../report/report.ts";
import { ONLY_FAILURES } from "../../report/warnings.ts";
import type { Run } from "../../run/run.ts";
import { isReply, isValue } from "../../subject/answer.ts";
import { grouped } from "../../text/visible.ts";

/** `hasAdapter` is false where a program that cannot even start looks like one that refuses. */
export function refuseBrokenSubject({ report, suite, problems, answersOf }: Run, hasAdapter: boolean): void {
  const { results, counts, selection } = report;
  const refuse = (what: string, hint: string | undefined): never => {
    throw new InvigilError(`${what}, so the gaps file is left as it is`, { hint });
  };
  if (results.some(({ reason }) => reason === "not-run"))
    refuse("some cases were not run", problems.find(({ reason }) => reason === "not-run")?.message);

  const caseOf = ({ id }: Result): Case => suite.byId.get(id) as Case;
  const gaveValue = (result: Result): boolean => {
    if (!isRight(result)) return answersOf(caseOf(result)).some(isValue);
    // A pass keeps its answers only where the oracle does not imply them.
    const stored = result.answer ?? result.answers?.[0];
    return (stored ? stored.error : caseOf(result).expect?.error) === undefined;
  };
  const onlyFailed = report.warnings?.some(({ reason }) => reason === ONLY_FAILURES.reason);
  if (!onlyFailed && results.some(gaveValue)) return;
  const widen = selection ? " If it works, also select a case that it gives a value for." : "";
  const hint = `Fix the subject first: invigil run shows how it fails.${widen}`;
  if (onlyFailed) refuse("the subject never exited with status 0, and a broken program fails too", hint);
  if (!results.some((result) => isRight(result) || answersOf(caseOf(result)).some(isReply)))
    refuse("the subject answered no case", hint);
  if (!hasAdapter || (selection === undefined && countFailing(report) > counts.stale))
    refuse("the subject never gave a value, and a broken program refuses too", hint);
}

/** A warning if a subject passes fewer cases than one that always gives the same answer would. */
export async function belowConstant({ report, suite }: Run): Promise<string | undefined> {
  const { pass, stale, fail, gap } = report.counts;
  if (fail + gap === 0) return undefined;
  const { scoreBaselines } = await import("../audit/baselines.ts");
  const asked = report.results.filter((result) => isRight(result) || result.reason !== undefined);
  const baselines = scoreBaselines(
    suite,
    asked.map(({ id }) => suite.byId.get(id) as Case),
  );
  const best = Math.max(...baselines.map(({ name, passed }) => (name === "echo" ? 0 : passed.length)));
  if (pass + stale >= best) return undefined;
  return (
    `${report.subject.name} passes ${grouped(pass + stale)} of ${grouped(asked.length)} cases of ${suite.name}, and a constant ` +
    `answer would pass ${grouped(best)}. Check that it works before you commit these gaps.`
  );
}
