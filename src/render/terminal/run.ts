import { printPlace } from "../../errors.ts";
import { PINNED_OTHERWISE } from "../../judge/evidence/failure-key.ts";
import { isFailing, type Result, VERDICTS, type Verdict } from "../../judge/result.ts";
import type { List } from "../../list.ts";
import { type FailureCause, findCauses } from "../../report/causes/causes.ts";
import { adviceIn, type Counts, conforms, countFailing, countOf, countsOf, type Report } from "../../report/report.ts";
import { clipped, counted, grouped, visible, visibleLines } from "../../text/visible.ts";
import { describeRest, pickExamples, pickVaried } from "../causes.ts";
import { headline } from "../explain/explain.ts";
import { printRows, type Row } from "../explain/row.ts";
import {
  type CutShortView,
  describeSelection,
  detailRows,
  rowsOf,
  subjectTitle,
  type View,
  warningsOf,
} from "../view.ts";
import type { Paint, Style } from "./colour.ts";

const MIN_CAUSES = 12;
const WIDTH = 120;
const MAX_ADVISORIES = 5;
const WIDE = { width: 4000, detailLines: 200, parts: Infinity };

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
  const { failing, hints } = surveyFailures(report);
  const lines = isPicked(report)
    ? failureLines(view, report.results.filter(isWorthShowing), paint, most, report.results.length <= most ? WIDE : {})
    : [
        ...failureLines(view, failing, paint, most),
        ...adviceLines(adviceIn(report), paint, Math.min(most, MAX_ADVISORIES)),
      ];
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
  if (problems.some(({ reason }) => reason === "gaps"))
    lines.push("If the gaps file is another suite's, give this suite its own. If not, run invigil gaps update.");
  else if (report.counts.stale > 0) lines.push("The gaps file is out of date: invigil gaps update fixes it.");
  return [...lines, ...hints, printVerdict(report, paint)].join("\n");
}

/** Whether a refusal came under another name. After wrong requests, it is more likely a different error. */
const mayHaveOwnErrorName = ({ expect, answer, failedParts, http }: Result): boolean =>
  http?.failedParts === undefined &&
  (typeof expect?.error === "string"
    ? answer?.error?.name !== undefined
    : expect?.error !== undefined && failedParts?.some(({ pointer }) => pointer === "/name") === true);

/** Each hint is printed once if any failure calls for it. */
const HINTS: readonly (readonly [applies: (failure: Result) => boolean, text: string])[] = [
  [
    ({ reason, expect }) => reason === "fault" && expect?.error !== undefined,
    'A refusal was expected. If the fault is how the subject refuses, add its error to "refuses" in the adapter.',
  ],
  [
    ({ note }) => note?.includes(PINNED_OTHERWISE) === true,
    "A known failure has changed. If that is intended, invigil gaps update accepts it.",
  ],
  [
    mayHaveOwnErrorName,
    'If the subject has its own names for errors, "errors" in invigil.yaml maps them to the suite\'s.',
  ],
];

/** The failures of the cases that were run, and the hints that they call for. A large report is read from disk, so in one pass. */
function surveyFailures(report: Report): { failing: List<Result>; hints: string[] } {
  const due = new Set<string>();
  const results: List<Result> = countFailing(report) > 0 ? report.results : [];
  const failing = results.filter((result) => {
    if (!isFailing(result.verdict, report.strict) || result.reason === "not-run") return false;
    for (const [applies, text] of HINTS) if (!due.has(text) && applies(result)) due.add(text);
    return true;
  });
  return { failing, hints: HINTS.map(([, text]) => text).filter((text) => due.has(text)) };
}

/** Whether the user has picked out each case, and so wants to see even a failure that is known. */
function isPicked({ results, selection }: Report): boolean {
  const named = new Set(selection?.case);
  return results.length === 1 || (named.size > 0 && results.every(({ id }) => named.has(id)));
}

const isWorthShowing = ({ verdict, reason }: Result): boolean =>
  verdict === "stale" || (reason !== undefined && reason !== "not-run");

/** A line for each of a few advisories that fail no run. */
function adviceLines(advice: List<Result>, paint: Paint, most: number): string[] {
  const lines = Array.from(pickVaried(advice, most), (result) => printHeading(result, paint));
  if (advice.length > lines.length && most > 0)
    lines.push(`${counted(advice.length - lines.length, "more advisory case")} (--strict explains them).`);
  return lines;
}

const fullLines = (view: Omit<View, "report">, shown: List<Result>, paint: Paint, limits = {}): string[] => {
  const lines = Array.from(shown, (result) => [
    printHeading(result, paint),
    ...(result.verdict === "stale" ? [] : [...paintedRows(rowsOf(view, result, limits), paint), ""]),
  ]).flat();
  return lines.length > 0 && lines.at(-1) !== "" ? [...lines, ""] : lines;
};

/** At most `most` failures in full. If some are left, those are examples of the largest causes, and the causes follow. */
function failureLines(
  view: View | CutShortView,
  failing: List<Result>,
  paint: Paint,
  most: number,
  limits = {},
): string[] {
  if (failing.length <= most) return fullLines(view, failing, paint, limits);
  const causes = findCauses(failing, view.caseOf, "report" in view ? view.report.results : view.results);
  return [
    ...fullLines(view, pickExamples(failing, causes, most), paint, limits),
    `${grouped(failing.length - most)} more not shown (--show N shows more). All of them by cause, with its smallest case:`,
    ...causeLines(causes, Math.max(MIN_CAUSES, 2 * most), paint),
    "",
  ];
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
    ...failureLines(view, failing, paint, most),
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

/** A line for each of the largest causes, with its smallest case. */
function causeLines(causes: readonly FailureCause[], most: number, paint: Paint): string[] {
  const width = grouped(causes[0]?.cases.length ?? 0).length;
  const lines = causes.slice(0, most).map(({ title, cases, exampleId }) => {
    const example = paint("dim", visible(clipped(exampleId, WIDTH)));
    return `    ${grouped(cases.length).padStart(width)}  ${visible(clipped(title, WIDTH))}  ${example}`;
  });
  if (causes.length > most) lines.push(`    and ${describeRest(causes.slice(most))} (--causes FILE lists them all)`);
  return lines;
}
