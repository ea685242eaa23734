import type { ReadOptions } from "../documents/document.ts";
import { InvigilError } from "../errors.ts";
import { shownPath } from "../files/read.ts";
import { quote } from "../json/index.ts";
import { readReports } from "../report/read.ts";
import { failingIn } from "../report/report.ts";
import { NothingSelected, type SelectOptions } from "../select/select.ts";

/** Gives the options' `case`, with the ids that failed in this suite. Throws if the options would then pick nothing. */
export type Failures = (options: SelectOptions, suiteName: string) => string[];

/** Reads what `--failed` names: a report, or a folder of them. Only a subject that is now strict has its advisories taken. */
export function readFailures(
  path: string,
  onRead: ReadOptions["onRead"],
  isStrict: (subject: string) => boolean,
): Failures {
  const reports = readReports([path], { onRead }).map(({ report }) => ({
    ...report,
    strict: isStrict(report.subject.name) || undefined,
  }));
  const failing = reports.flatMap((report) => failingIn(report).map(({ id }) => ({ suite: report.suite.name, id })));
  if (failing.length === 0) {
    const hasProblems = reports.some(({ problems }) => problems.length > 0);
    const advice = reports.some(({ counts }) => counts.advisory)
      ? "With --strict it selects the advisories."
      : undefined;
    const hint = hasProblems ? "It has problems that no single case caused: run the whole suite again." : advice;
    throw new InvigilError(`no case failed in ${shownPath(path)}, so --failed selects nothing`, { hint });
  }
  return ({ case: named = [], filter = [] }, suiteName) => {
    const ids = [...named, ...failing.flatMap(({ suite, id }) => (suite === suiteName ? id : []))];
    // To `select`, no id and no filter would mean every case.
    if (ids.length + filter.length > 0) return ids;
    const suites = [...new Set(failing.map(({ suite }) => quote(suite)))].join(", ");
    throw new NothingSelected(`${shownPath(path)} has no failure in the suite ${quote(suiteName)}`, {
      hint: `Its failures are in ${suites}.`,
    });
  };
}
