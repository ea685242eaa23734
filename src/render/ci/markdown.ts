import { VERDICTS } from "../../judge/result.ts";
import { type FailureCause, findCauses } from "../../report/causes/causes.ts";
import { adviceIn, conforms, countOf, failingIn, type Report } from "../../report/report.ts";
import { code, fenced, folded, joinWithin, table } from "../../text/markdown.ts";
import { counted, grouped } from "../../text/visible.ts";
import { describeRest, pickExamples, pickVaried } from "../causes.ts";
import { headline } from "../explain/explain.ts";
import { printRows } from "../explain/row.ts";
import { describeStanding } from "../standing.ts";
import {
  allWarningsOf,
  describeSelection,
  describeUnrun,
  rowsOf,
  subjectTitle,
  type Unrun,
  type View,
} from "../view.ts";

const MAX_SHOWN = 10;
const MAX_GAPS = 30;
const MAX_CAUSES = 30;
/** A step's summary may have 1 MiB, and a step may run more than once. */
const MAX_BYTES = 400_000;

/** A table of every report, then the problems, failures and gaps of each. */
export function printMarkdown(views: readonly View[], unrun: readonly Unrun[]): string {
  const reports = views.map(({ report }) => report);
  const verdicts = VERDICTS.filter(
    (verdict) => verdict === "pass" || verdict === "fail" || reports.some(({ counts }) => countOf(counts, verdict) > 0),
  );
  const rows = reports.map((report) => [
    suiteTitle(report),
    code(subjectTitle(report)),
    `${conforms(report) ? "✅" : "❌"} ${describeStanding(report)}${problemCount(report)}`,
    ...verdicts.map((verdict) => grouped(countOf(report.counts, verdict))),
  ]);
  for (const pair of unrun)
    rows.push([code(pair.suite), code(pair.subject), `❌ ${describeUnrun(pair)}`, ...verdicts.map(() => "")]);
  return joinWithin(MAX_BYTES, [
    `## Conformance\n\n${table(["Suite", "Subject", "Result", ...verdicts], rows, 3)}`,
    ...views.flatMap(sectionOf),
  ]);
}

const problemCount = ({ problems }: Report): string =>
  problems.length > 0 ? ` (${counted(problems.length, "problem")})` : "";

export const markdownTitle = (report: Report): string => `${code(subjectTitle(report))} on ${suiteTitle(report)}`;

function suiteTitle(report: Report): string {
  const selection = describeSelection(report);
  return `${code(report.suite.name)}${selection ? ` (**only** ${code(selection)})` : ""}`;
}

function sectionOf(view: View): string[] {
  const { report } = view;
  const failing = failingIn(report);
  const causes = failing.length > MAX_SHOWN ? findCauses(failing, view.caseOf, report.results) : [];
  const shown = causes.length > 0 ? pickExamples(failing, causes, MAX_SHOWN) : failing;
  const blocks = [
    ...report.problems.slice(0, MAX_SHOWN).map(({ message }) => `**Problem:** ${code(message, 1000)}`),
    ...allWarningsOf(view).map((warning) => `**Warning:** ${code(warning, 1000)}`),
    ...causesTable(causes),
    ...Array.from(shown, (result) => {
      const title = `**${result.verdict.toUpperCase()}** ${code(result.id)}`;
      if (result.verdict === "stale") return `${title}: passes, but the gap ${code(result.gap ?? "")} still lists it`;
      const rows = printRows(rowsOf({ ...view, detailOf: undefined, requestsOf: undefined }, result));
      return [`${title}: ${headline(result)}`, ...(rows.length > 0 ? [fenced(rows)] : [])];
    }).flat(),
    ...(failing.length > shown.length ? [`And ${counted(failing.length - shown.length, "more failing case")}.`] : []),
    ...advisoriesOf(report),
    ...gapsOf(report),
  ];
  return blocks.length > 0 ? [`### ${markdownTitle(report)}`, ...blocks] : [];
}

function causesTable(causes: readonly FailureCause[]): string[] {
  if (causes.length === 0) return [];
  const rows = causes
    .slice(0, MAX_CAUSES)
    .map(({ title, exampleId, cases }) => [code(title), code(exampleId), grouped(cases.length)]);
  const rest = causes.length > MAX_CAUSES ? [`And ${describeRest(causes.slice(MAX_CAUSES))}.`] : [];
  return [table(["Cause", "Smallest case", "Cases"], rows, 2), ...rest];
}

function advisoriesOf(report: Report): string[] {
  const advice = adviceIn(report);
  if (advice.length === 0) return [];
  const items = Array.from(pickVaried(advice, MAX_GAPS), (result) => `- ${code(result.id)}: ${headline(result)}`);
  if (advice.length > items.length) items.push(`- and ${grouped(advice.length - items.length)} more`);
  return [folded(counted(advice.length, "advisory case"), items.join("\n"))];
}

function gapsOf({ gaps = [], results, counts }: Report): string[] {
  const sizes = new Map<string | undefined, number>();
  for (const { verdict, gap } of results) if (verdict === "gap") sizes.set(gap, (sizes.get(gap) ?? 0) + 1);
  if (sizes.size === 0) return [];
  const rows = gaps
    .filter(({ id }) => sizes.has(id))
    .sort((a, b) => (sizes.get(b.id) as number) - (sizes.get(a.id) as number))
    .slice(0, MAX_GAPS)
    .map(({ id, reason }) => [code(id), code(reason), grouped(sizes.get(id) as number)]);
  const summary = `${counted(counts.gap, "case")} under ${counted(sizes.size, "known gap")}`;
  const cut = sizes.size > MAX_GAPS ? `, of which these are the ${MAX_GAPS} largest` : "";
  return [folded(summary + cut, table(["Gap", "Reason", "Cases"], rows, 2))];
}
