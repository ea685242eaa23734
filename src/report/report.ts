import { InvigilError } from "../errors.ts";
import { groupBy } from "../group-by.ts";
import { quote } from "../json/print.ts";
import type { Level } from "../judge/level.ts";
import { isFailing, type Result, type Verdict } from "../judge/result.ts";
import type { List } from "../list.ts";
import type { Problem } from "../subject/answer.ts";
import type { Suite } from "../suite/suite.ts";

export const REPORT_FORMAT = "invigil/report@1";

/** `advisory` is absent if there is none. */
export type Counts = { readonly [verdict in Exclude<Verdict, "advisory">]: number } & { readonly advisory?: number };

export const countOf = (counts: Counts, verdict: Verdict): number => counts[verdict] ?? 0;

/** How a partial report's cases were selected. */
export type Selection = {
  readonly filter?: readonly string[];
  readonly case?: readonly string[];
  readonly tag?: readonly string[];
  readonly exclude?: readonly string[];
  readonly excludeTag?: readonly string[];
  /** `I/N`. */
  readonly shard?: string;
  /** How many cases were selected, in all shards together. */
  readonly total: number;
  /** In a shard, a digest of the levels and citations of all cases, which the suite's digest leaves out. */
  readonly levels?: string;
};

export type CitedGap = {
  readonly id: string;
  readonly reason: string;
  readonly link?: string;
  readonly flaky?: boolean;
};

/** A reason to doubt the passes. It fails no run. */
export type Warning = {
  /** `only-refusals`, `only-gaps`, `stack-trace`, `feature` or `left-out`. A later release may add others. */
  readonly reason: string;
  readonly message: string;
  /** The ids of the cases that it is about, sorted. */
  readonly cases?: readonly string[];
};

/** Programs get the results in an array. The command line reads them as it goes. */
export type Report<Results extends List<Result> = List<Result>> = {
  readonly format: typeof REPORT_FORMAT;
  /** `code` is a digest of the user's code that the verdicts rest on, such as a module's judge. */
  readonly suite: { readonly name: string; readonly digest: string; readonly code?: string };
  readonly subject: { readonly name: string; readonly version?: string; readonly features?: readonly string[] };
  /** Those of the suite, in the spec's order. Absent if it has none. */
  readonly requirements?: readonly { readonly id: string; readonly level: Level; readonly notTested?: true }[];
  readonly selection?: Selection;
  /** Its advisories failed the run. Absent if it has none. */
  readonly strict?: true;
  readonly counts: Counts;
  /** The gaps that results cite. Absent if none does. */
  readonly gaps?: readonly CitedGap[];
  readonly results: Results;
  readonly problems: readonly Problem[];
  /** Absent if there is none. */
  readonly warnings?: readonly Warning[];
  readonly digest: string;
};

/** A report that is in memory whole. */
export type WholeReport = Report<readonly Result[]>;

export const wholeReport = (report: Report): WholeReport => ({ ...report, results: [...report.results] });

export function countsOf(results: Iterable<Pick<Result, "verdict">>): Counts {
  const counts = { pass: 0, fail: 0, gap: 0, stale: 0, unclaimed: 0, disabled: 0, advisory: 0 };
  for (const { verdict } of results) counts[verdict]++;
  const { advisory, ...others } = counts;
  return advisory > 0 ? counts : others;
}

/** What a report holds of a suite's requirements. */
export const requirementsOf = ({ requirements }: Suite): Report["requirements"] =>
  requirements?.length
    ? requirements.map(({ id, level, notTested }) => ({
        id,
        level,
        ...(notTested !== undefined && { notTested: true }),
      }))
    : undefined;

/** How many results fail a run. */
export const countFailing = ({ counts, strict }: Pick<Report, "counts" | "strict">): number =>
  counts.fail + counts.stale + (strict ? countOf(counts, "advisory") : 0);

/** The results that fail a run. */
export const failingIn = (report: Report): List<Result> =>
  countFailing(report) > 0 ? report.results.filter(({ verdict }) => isFailing(verdict, report.strict)) : [];

/** The advisories that fail no run. */
export const adviceIn = ({ counts, strict, results }: Report): List<Result> =>
  counts.advisory && !strict ? results.filter(({ verdict }) => verdict === "advisory") : [];

/** Whether every case was set aside, or skipped under a gap. */
export const judgesNothing = (results: Report["results"]): boolean =>
  results.every(
    ({ verdict, reason }) =>
      verdict === "unclaimed" || verdict === "disabled" || (verdict === "gap" && reason === "skip"),
  );

/** A shard may judge nothing, since the others may. A whole run that does was stored by the first release. */
export function conforms(report: Report): boolean {
  const { counts, problems, selection, results } = report;
  const judged = counts.pass > 0 || selection?.shard !== undefined || !judgesNothing(results);
  return judged && countFailing(report) === 0 && problems.length === 0;
}

/** Whether other code made the verdicts. A report without `code` may be older than that member, so it does not count as a change. */
export const codeDiffers = (a: string | undefined, b: string | undefined): boolean =>
  a !== undefined && b !== undefined && a !== b;

/** Groups reports that can be set side by side: the same cases, judged by the same code as far as the reports tell. */
export function bySuiteVersion<Item>(items: readonly Item[], reportOf: (item: Item) => Report): Item[][] {
  const codeOf = (item: Item): string | undefined => reportOf(item).suite.code;
  const bySuite = groupBy(items, (item) => reportOf(item).suite.digest + reportOf(item).suite.name);
  return [...bySuite.values()].flatMap((set) => {
    const code = set.map(codeOf).find((each) => each !== undefined);
    return set.some((item) => codeDiffers(code, codeOf(item))) ? [...groupBy(set, codeOf).values()] : [set];
  });
}

/** Throws if the subject skipped every case that it was asked. Its gaps alone must not make a run green. */
export function requireJudged(results: List<Result>): void {
  if (!judgesNothing(results)) return;
  const skipped = results.find(({ gap }) => gap !== undefined);
  throw new InvigilError("nothing was judged: the subject skipped every case that it was asked", {
    hint: skipped && `It skipped the case ${quote(skipped.id)} under the gap ${quote(skipped.gap as string)}.`,
  });
}
