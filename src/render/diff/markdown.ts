import { VERDICTS } from "../../judge/result.ts";
import { hasRegressed, type ReportComparison, type ReportDiff } from "../../report/diff.ts";
import { countOf } from "../../report/report.ts";
import { code, fenced, joinWithin, table } from "../../text/markdown.ts";
import { grouped } from "../../text/visible.ts";
import { markdownTitle } from "../ci/markdown.ts";
import { printRows } from "../explain/row.ts";
import { conclusionOf, notesOn, sectionsOf, transitionOf } from "./outline.ts";
import { idsOf, MAX_EXPLAINED, whyOf } from "./text.ts";

/** Fits a comment on a pull request, which may have 65,536 characters. */
const MAX_BYTES = 60_000;

export function printDiffMarkdown(comparison: ReportComparison, most: number, strict: boolean): string {
  return joinWithin(MAX_BYTES, [
    `## ${hasRegressed(comparison, strict) ? "❌" : "✅"} ${conclusionOf(comparison, strict)}`,
    ...comparison.dropped.map((report) => `**Missing:** ${markdownTitle(report)} has no new report.`),
    ...comparison.fresh.map((report) => `**New:** ${markdownTitle(report)} has no old report.`),
    ...comparison.diffs.flatMap((diff) => blocksOf(diff, most)),
  ]);
}

function blocksOf(diff: ReportDiff, most: number): string[] {
  const verdicts = VERDICTS.filter(
    (verdict) => countOf(diff.old.counts, verdict) + countOf(diff.new.counts, verdict) > 0,
  );
  const rows = (["old", "new"] as const).map((side) => [
    side,
    markdownTitle(diff[side]),
    ...verdicts.map((verdict) => grouped(countOf(diff[side].counts, verdict))),
  ]);
  const blocks = [
    ...diff.problems.new.map(({ message }) => `**New problem:** ${code(message, 1000)}`),
    ...diff.problems.gone.map(({ message }) => `**Problem gone:** ${code(message, 1000)}`),
    ...notesOn(diff),
  ];
  for (const { cause, lists } of sectionsOf(diff)) {
    blocks.push(`#### ${cause}`);
    for (const { change, title, matches } of lists) {
      const items = matches.slice(0, most).map((match, at) => {
        const why = at < MAX_EXPLAINED ? printRows(whyOf(change, match)) : [];
        const ids = idsOf(match).map((id) => code(id));
        return `- ${ids.join(" → ")}: ${transitionOf(match)}${why.length > 0 ? `\n${fenced(why).replace(/^/gm, "  ")}` : ""}`;
      });
      if (matches.length > most) items.push(`- and ${grouped(matches.length - most)} more`);
      blocks.push(`**${title}**`, items.join("\n"));
    }
  }
  const head = [`### ${markdownTitle(diff.new)}`, table(["", "Report", ...verdicts], rows, 2)];
  return [...head, ...(blocks.length > 0 ? blocks : ["No case differs."])];
}
