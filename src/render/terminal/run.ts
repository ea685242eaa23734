import { printPlace } from "../../errors.ts";
import { groupBy } from "../../group-by.ts";
import { isFailing, VERDICTS, type Verdict } from "../../judge/judge.ts";
import { type Counts, conforms, countsOf, type Report, type Result } from "../../report/report.ts";
import { counted, grouped, visible, visibleLines } from "../../text/visible.ts";
import { headline } from "../explain.ts";
import { printRows, type Row } from "../row.ts";
import {
  type CutShortView,
  describeSelection,
  detailRows,
  groupOf,
  rowsOf,
  subjectTitle,
  type View,
  warningsOf,
} from "../view.ts";
import type { Paint, Style } from "./colour.ts";

const MAX_GROUPS = 12;

export const STYLES: Readonly<Record<Verdict, Style>> = {
  pass: "green",
  fail: "red",
  gap: "yellow",
  stale: "red",
  unclaimed: "cyan",
  disabled: "dim",
};

export function printCounts(counts: Counts, paint: Paint): string {
  const shown = VERDICTS.filter((verdict) => counts[verdict] > 0 || verdict === "pass");
  return shown.map((verdict) => paint(STYLES[verdict], `${grouped(counts[verdict])} ${verdict}`)).join(", ");
}

export function paintedRows(rows: readonly Row[], paint: Paint): string[] {
  const painted = ({ label, text, tone }: Row): string => {
    if (tone) return paint(tone === "expected" ? "green" : "red", text);
    return label === "rerun" || label === "case" ? paint("dim", text) : text;
  };
  return printRows(rows, painted).map((line) => `    ${line}`);
}

/** One run: its failures, at most `most` of them in full, then what concerns the whole run, then the verdict. */
export function printRun(view: View, paint: Paint, most: number): string {
  const { report, problems = view.report.problems } = view;
  const failing = report.results.filter(
    ({ verdict, reason }) => verdict === "stale" || (verdict === "fail" && reason !== "not-run"),
  );
  const alone = report.results.length === 1 && report.counts.gap === 1;
  const shown = alone ? report.results : pickVaried(failing, most);
  const limits = report.results.length === 1 ? { width: 4000, detailLines: 200 } : {};
  const lines = failureLines(view, shown, failing, paint, limits);
  for (const problem of problems.slice(0, Math.max(most, 10)) as NonNullable<View["problems"]>) {
    const place = problem.place ? `${visible(printPlace(problem.place))}  ` : "";
    lines.push(
      `${paint("red", "PROBLEM")} ${place}${visible(problem.message)}`,
      ...paintedRows(detailRows(problem.detail, 12), paint),
    );
  }
  if (problems.length > Math.max(most, 10)) lines.push(`${counted(problems.length, "problem")} in all.`);
  for (const warning of warningsOf(view))
    lines.push(`${paint("yellow", "WARNING")} ${visibleLines(warning).join("\n    ")}`);
  if (report.counts.stale > 0 || problems.some(({ reason }) => reason === "gaps")) {
    lines.push("The gaps file is out of date: invigil gaps update fixes it.");
  }
  if (failing.some(mayHaveOwnErrorName)) {
    lines.push('If the subject has its own names for errors, "errors" in invigil.yaml maps them to the suite\'s.');
  }
  return [...lines, printVerdict(report, paint)].join("\n");
}

/** Whether a refusal came under another name. After wrong requests, it is more likely a different error. */
const mayHaveOwnErrorName = ({ expect, answer, failedParts, http }: View["report"]["results"][number]): boolean =>
  http?.failedParts === undefined &&
  (typeof expect?.error === "string"
    ? answer?.error?.name !== undefined
    : expect?.error !== undefined && failedParts?.some(({ pointer }) => pointer === "/name") === true);

/** The results to show in full, and then a count by group if some of the failing ones are left. */
function failureLines(
  view: Omit<View, "report">,
  shown: readonly Result[],
  failing: readonly Result[],
  paint: Paint,
  limits = {},
): string[] {
  const lines = shown.flatMap((result) => [
    printHeading(result, paint),
    ...(result.verdict === "stale" ? [] : [...paintedRows(rowsOf(view, result, limits), paint), ""]),
  ]);
  if (lines.length > 0 && lines.at(-1) !== "") lines.push("");
  if (shown.length < failing.length) {
    lines.push(
      `${grouped(failing.length - shown.length)} more not shown (--show N shows more). All of them, by group:`,
      ...byGroup(failing),
      "",
    );
  }
  return lines;
}

/** A result's verdict and id and, unless it passed, its cause. */
export function printHeading(result: Result, paint: Paint): string {
  const heading = `${paint(STYLES[result.verdict], result.verdict.toUpperCase())} ${paint("bold", visible(result.id))}`;
  return result.verdict === "pass" ? heading : `${heading}  ${headline(result)}`;
}

/** A run that `--bail` stopped: its failures, and how far it got. */
export function printCutShort(view: CutShortView, paint: Paint, most: number): string {
  const { suite, subject, results, unjudged } = view;
  const failing = results.filter(({ verdict }) => isFailing(verdict));
  return [
    ...failureLines(view, pickVaried(failing, most), failing, paint),
    `${paint("red", "✗")} ${paint("bold", visible(subject))} on ${visible(suite)}: stopped by --bail after ` +
      `${printCounts(countsOf(results), paint)}, with ${grouped(unjudged)} not judged. There is no report.`,
  ].join("\n");
}

/** A one-line summary of a report. */
export function printVerdict(report: Report, paint: Paint): string {
  const { problems, warnings = [] } = report;
  const selection = describeSelection(report);
  const notRun = report.results.filter(({ reason }) => reason === "not-run").length;
  return (
    `${conforms(report) ? paint("green", "✓") : paint("red", "✗")} ${paint("bold", subjectTitle(report))} on ${visible(report.suite.name)}` +
    `${selection ? ` (only ${selection})` : ""}: ${printCounts(report.counts, paint)}` +
    `${notRun > 0 ? ` (${grouped(notRun)} of the failures not run)` : ""}${problems.length > 0 ? `, ${paint("red", counted(problems.length, "problem"))}` : ""}` +
    `${warnings.length > 0 ? `, ${paint("yellow", counted(warnings.length, "warning"))}` : ""}`
  );
}

/** Picks results from each group and failure reason in turn, so that one cause cannot fill the screen. */
export function pickVaried(results: readonly Result[], most: number): Result[] {
  const groups = [...groupBy(results, ({ id, reason }) => `${reason} ${groupOf(id)}`).values()];
  const ranked = groups.flatMap((group) =>
    group.slice(0, most).map((result, rank) => ({ result, rank: rank + Number(result.verdict === "stale") / 2 })),
  );
  ranked.sort((a, b) => a.rank - b.rank);
  const chosen = new Set(ranked.slice(0, most).map(({ result }) => result));
  return results.filter((result) => chosen.has(result));
}

function byGroup(results: readonly Result[]): string[] {
  const groups = [...groupBy(results, ({ id }) => groupOf(id))].sort(([, a], [, b]) => b.length - a.length);
  const lines = groups.slice(0, MAX_GROUPS).map(([name, members]) => {
    const reasons = [...groupBy(members, ({ reason, verdict }) => reason ?? verdict)].map(
      ([reason, { length }]) => `${grouped(length)} ${reason}`,
    );
    return `    ${name === "" ? "(no group)" : visible(`${name}/**`)}: ${reasons.join(", ")}`;
  });
  if (groups.length > MAX_GROUPS) lines.push(`    and ${counted(groups.length - MAX_GROUPS, "smaller group")}`);
  return lines;
}
