import { printPlace } from "../../errors.ts";
import { PINNED_OTHERWISE } from "../../judge/evidence/failure-key.ts";
import { isFailing, type Result, VERDICTS, type Verdict } from "../../judge/result.ts";
import { countBy, itemsAt, type List } from "../../list.ts";
import { adviceIn, type Counts, conforms, countOf, countsOf, failingIn, type Report } from "../../report/report.ts";
import { counted, grouped, visible, visibleLines } from "../../text/visible.ts";
import { headline } from "../explain/explain.ts";
import { printRows, type Row } from "../explain/row.ts";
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
const MAX_ADVISORIES = 5;

export const STYLES: Readonly<Record<Verdict, Style>> = {
  pass: "green",
  fail: "red",
  advisory: "yellow",
  gap: "yellow",
  stale: "red",
  unclaimed: "cyan",
  disabled: "dim",
};

export function printCounts(counts: Counts, paint: Paint): string {
  const shown = VERDICTS.filter((verdict) => countOf(counts, verdict) > 0 || verdict === "pass");
  return shown.map((verdict) => paint(STYLES[verdict], `${grouped(countOf(counts, verdict))} ${verdict}`)).join(", ");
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
  const failing = failingIn(report).filter(({ reason }) => reason !== "not-run");
  const alone = report.results.length === 1 && report.counts.gap + adviceIn(report).length === 1;
  const shown = alone ? [...report.results] : pickVaried(failing, most);
  const limits = report.results.length === 1 ? { width: 4000, detailLines: 200, parts: Infinity } : {};
  const lines = failureLines(view, shown, failing, paint, limits);
  if (!alone) lines.push(...adviceLines(adviceIn(report), paint, Math.min(most, MAX_ADVISORIES)));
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
  if (failing.some(({ note }) => note?.includes(PINNED_OTHERWISE) === true))
    lines.push("A known failure has changed. If that is intended, invigil gaps update accepts it.");
  if (failing.some(mayHaveOwnErrorName)) {
    lines.push('If the subject has its own names for errors, "errors" in invigil.yaml maps them to the suite\'s.');
  }
  return [...lines, printVerdict(report, paint)].join("\n");
}

/** A line for each of a few advisories that fail no run. */
function adviceLines(advice: List<Result>, paint: Paint, most: number): string[] {
  const lines = Array.from(pickVaried(advice, most), (result) => printHeading(result, paint));
  if (advice.length > lines.length && most > 0)
    lines.push(`${counted(advice.length - lines.length, "more advisory case")} (--strict explains them).`);
  return lines;
}

/** Whether a refusal came under another name. After wrong requests, it is more likely a different error. */
const mayHaveOwnErrorName = ({ expect, answer, failedParts, http }: Result): boolean =>
  http?.failedParts === undefined &&
  (typeof expect?.error === "string"
    ? answer?.error?.name !== undefined
    : expect?.error !== undefined && failedParts?.some(({ pointer }) => pointer === "/name") === true);

/** The results to show in full, and then a count by group if some of the failing ones are left. */
function failureLines(
  view: Omit<View, "report">,
  shown: List<Result>,
  failing: List<Result>,
  paint: Paint,
  limits = {},
): string[] {
  const lines = Array.from(shown, (result) => [
    printHeading(result, paint),
    ...(result.verdict === "stale" ? [] : [...paintedRows(rowsOf(view, result, limits), paint), ""]),
  ]).flat();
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
  const { suite, subject, results, unjudged, strict } = view;
  const failing = results.filter(({ verdict }) => isFailing(verdict, strict));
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
  const notRun = problems.length > 0 ? report.results.filter(({ reason }) => reason === "not-run").length : 0;
  return (
    `${conforms(report) ? paint("green", "✓") : paint("red", "✗")} ${paint("bold", subjectTitle(report))} on ${visible(report.suite.name)}` +
    `${selection ? ` (only ${selection})` : ""}: ${printCounts(report.counts, paint)}${report.strict ? " (strict)" : ""}` +
    `${notRun > 0 ? ` (${grouped(notRun)} of the failures not run)` : ""}${problems.length > 0 ? `, ${paint("red", counted(problems.length, "problem"))}` : ""}` +
    `${warnings.length > 0 ? `, ${paint("yellow", counted(warnings.length, "warning"))}` : ""}`
  );
}

/** Picks results from each group and failure reason in turn, so that one cause cannot fill the screen. */
export function pickVaried(results: List<Result>, most: number): List<Result> {
  const groups = new Map<string, { readonly order: number; size: number }>();
  const ranked: { readonly at: number; readonly rank: number; readonly order: number }[] = [];
  for (let at = 0; at < results.length; at++) {
    const { id, reason, verdict } = results.at(at) as Result;
    const key = `${reason} ${groupOf(id)}`;
    const group = groups.get(key) ?? { order: groups.size, size: 0 };
    groups.set(key, group);
    if (group.size < most)
      ranked.push({ at, rank: group.size++ + Number(verdict === "stale") / 2, order: group.order });
  }
  ranked.sort((a, b) => a.rank - b.rank || a.order - b.order);
  const chosen = ranked.slice(0, most).sort((a, b) => a.at - b.at);
  // Each may be as large as an answer, so they are not all held at once.
  return itemsAt(
    results,
    chosen.map(({ at }) => at),
  );
}

function byGroup(results: List<Result>): string[] {
  const groups = [...countBy(results, ({ id }) => groupOf(id))].sort(([, a], [, b]) => b - a);
  const largest = new Map(groups.slice(0, MAX_GROUPS).map(([name]) => [name, new Map<string, number>()]));
  for (const { id, verdict, reason = verdict } of results) {
    const counts = largest.get(groupOf(id));
    counts?.set(reason, (counts.get(reason) ?? 0) + 1);
  }
  const lines = Array.from(largest, ([name, counts]) => {
    const reasons = Array.from(counts, ([reason, count]) => `${grouped(count)} ${reason}`);
    return `    ${name === "" ? "(no group)" : visible(`${name}/**`)}: ${reasons.join(", ")}`;
  });
  if (groups.length > MAX_GROUPS) lines.push(`    and ${counted(groups.length - MAX_GROUPS, "smaller group")}`);
  return lines;
}
