import { type Counts, conforms, countsOf, type Report } from "../report/report.ts";

/** A report's overall status. `incomplete` has gaps, advisories, unclaimed cases or warnings, and `partial` covers only a selection. */
export type Standing = "full" | "incomplete" | "partial" | "failing";

export function standingOf(report: Report): Standing {
  if (!conforms(report)) return "failing";
  if (report.selection) return "partial";
  const { gap, unclaimed, advisory = 0 } = report.counts;
  return gap + unclaimed + advisory > 0 || report.warnings?.length ? "incomplete" : "full";
}

export function describeStanding(report: Report): string {
  const standing = standingOf(report);
  if (standing === "failing") return `does not conform${report.strict ? " (strict)" : ""}`;
  const { gap, unclaimed, advisory } = report.counts;
  const reservations = [
    gap > 0 && standing !== "partial" && "gaps",
    advisory && "advisories",
    report.warnings?.length && "warnings",
  ].filter(Boolean);
  const words = [
    standing === "partial" ? "conforms on a part" : "conforms",
    standing === "incomplete" && gap === 0 && unclaimed > 0 && "where claimed",
    reservations.length > 0 && `with ${reservations.join(" and ")}`,
  ];
  return words.filter(Boolean).join(", ");
}

/** The cases that could have passed: all but those that the suite disables. */
export const enabledCount = ({ pass, fail, gap, stale, unclaimed, advisory = 0 }: Counts): number =>
  pass + fail + advisory + gap + stale + unclaimed;

/** The counts that a score is made of: those of the `must` cases, or of all if none is enabled. */
export function scoredCounts({ results, counts }: Report): Counts {
  const musts = countsOf(results.filter(({ level = "must" }) => level === "must"));
  return enabledCount(musts) > 0 ? musts : counts;
}

/** Rounded down, so that nothing short of all is shown as 100%. */
export function percentPassed(counts: Counts): string {
  const tenths = Math.floor((1000 * counts.pass) / Math.max(1, enabledCount(counts)));
  return tenths === 1000 ? "100%" : `${(tenths / 10).toFixed(1)}%`;
}
