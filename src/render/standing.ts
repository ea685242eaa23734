import { type Counts, conforms, type Report } from "../report/report.ts";

type Summary = Pick<Report, "counts" | "problems" | "selection">;

/** A report's overall status. `incomplete` has gaps or unclaimed cases, and `partial` covers only a selection. */
export type Standing = "full" | "incomplete" | "partial" | "failing";

export function standingOf(report: Summary): Standing {
  if (!conforms(report)) return "failing";
  if (report.selection) return "partial";
  return report.counts.gap + report.counts.unclaimed > 0 ? "incomplete" : "full";
}

export function describeStanding(report: Summary): string {
  const standing = standingOf(report);
  if (standing === "failing") return "does not conform";
  if (standing === "partial") return "conforms on a part";
  if (standing === "full") return "conforms";
  return report.counts.gap > 0 ? "conforms, with gaps" : "conforms, where claimed";
}

/** The cases that could have passed: all but those that the suite disables. */
export const enabledCount = ({ pass, fail, gap, stale, unclaimed }: Counts): number =>
  pass + fail + gap + stale + unclaimed;

/** Rounded down, so that nothing short of all is shown as 100%. */
export function percentPassed(counts: Counts): string {
  const tenths = Math.floor((1000 * counts.pass) / Math.max(1, enabledCount(counts)));
  return tenths === 1000 ? "100%" : `${(tenths / 10).toFixed(1)}%`;
}
