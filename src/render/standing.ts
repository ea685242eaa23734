import { type Counts, conforms, type Report } from "../report/report.ts";

/** A report's overall status. `incomplete` has gaps, unclaimed cases or warnings, and `partial` covers only a selection. */
export type Standing = "full" | "incomplete" | "partial" | "failing";

export function standingOf(report: Report): Standing {
  if (!conforms(report)) return "failing";
  if (report.selection) return "partial";
  return report.counts.gap + report.counts.unclaimed > 0 || report.warnings?.length ? "incomplete" : "full";
}

export function describeStanding(report: Report): string {
  const standing = standingOf(report);
  if (standing === "failing") return "does not conform";
  const { gap, unclaimed } = report.counts;
  const reservations = [gap > 0 && standing !== "partial" && "gaps", report.warnings?.length && "warnings"].filter(
    Boolean,
  );
  const words = [
    standing === "partial" ? "conforms on a part" : "conforms",
    standing === "incomplete" && gap === 0 && unclaimed > 0 && "where claimed",
    reservations.length > 0 && `with ${reservations.join(" and ")}`,
  ];
  return words.filter(Boolean).join(", ");
}

/** The cases that could have passed: all but those that the suite disables. */
export const enabledCount = ({ pass, fail, gap, stale, unclaimed }: Counts): number =>
  pass + fail + gap + stale + unclaimed;

/** Rounded down, so that nothing short of all is shown as 100%. */
export function percentPassed(counts: Counts): string {
  const tenths = Math.floor((1000 * counts.pass) / Math.max(1, enabledCount(counts)));
  return tenths === 1000 ? "100%" : `${(tenths / 10).toFixed(1)}%`;
}
