import { VERDICTS, type Verdict } from "../../judge/result.ts";
import { lazyMap } from "../../list.ts";
import { type Counts, countFailing, countOf, countsOf, type Report } from "../../report/report.ts";
import { groupOf } from "../../text/glob.ts";
import { clipped, counted, grouped, visible } from "../../text/visible.ts";
import { enabledCount } from "../standing.ts";
import type { Paint, Style } from "./colour.ts";
import { STYLES } from "./run.ts";

const MAX_ROWS = 30;

type Cell = readonly [text: string, style?: Style];

/** Some rows of the table, and a line for those that are left out. */
type Section = { readonly rows: readonly Cell[][]; readonly more: string | undefined };

/** A column for each report of one suite: the groups in which some case does not pass, single cases, then the totals. */
export async function printSideBySide(reports: readonly Report[], paint: Paint): Promise<string> {
  const rowOf = (label: string, cell: (report: Report) => Cell): Cell[] => [[label, "bold"], ...reports.map(cell)];
  const head = [rowOf(visible(reports[0]?.suite.name ?? ""), ({ subject }) => [visible(subject.name), "bold"])];
  if (reports.some(({ subject }) => subject.version))
    head.push([[""], ...reports.map(({ subject }): Cell => [visible(subject.version ?? ""), "dim"])]);
  const tallies = reports.map(talliesOf);
  const names = [...new Set(tallies.flatMap((tally) => [...tally.keys()]))];
  // One group says no more than the totals do, and a case without a group is found in none.
  const sections =
    names.length > 1
      ? [groupRows(names, tallies, reports), caseRows(reports, "")]
      : [caseRows(reports, names[0] ?? "")];
  const verdicts = VERDICTS.filter(
    (each) => each === "pass" || reports.some(({ counts }) => countOf(counts, each) > 0),
  );
  const totals = verdicts.map((verdict) =>
    rowOf(verdict, ({ counts }) => [
      grouped(countOf(counts, verdict)),
      countOf(counts, verdict) > 0 ? STYLES[verdict] : "dim",
    ]),
  );
  if (reports.some(({ problems }) => problems.length > 0)) {
    totals.push(rowOf("problems", ({ problems }) => [String(problems.length), problems.length > 0 ? "red" : "dim"]));
  }

  const rows = [...head, ...sections.flatMap((section) => section.rows), ...totals];
  const widthOf = await measureFor(rows.flat().map(([text]) => text));
  const widths = (head[0] as Cell[]).map((_, column) =>
    Math.max(...rows.map((row) => widthOf(row[column]?.[0] ?? ""))),
  );
  const print = (row: readonly Cell[]): string =>
    row
      .map(([text, style], column) => {
        const padding = " ".repeat((widths[column] as number) - widthOf(text));
        const padded = column === 0 ? text + padding : padding + text;
        return style ? paint(style, padded) : padded;
      })
      .join("   ");
  const rule = paint("dim", "─".repeat(widths.reduce((sum, width) => sum + width + 3, -3)));
  const middle = sections.flatMap(({ rows, more }) =>
    rows.length > 0 ? [...rows.map(print), ...(more ? [paint("dim", more)] : []), rule] : [],
  );
  return [...head.map(print), rule, ...middle, ...totals.map(print)].join("\n");
}

/** Measures a text in a terminal's columns. The library is slow to load, and ASCII does not need it. */
export async function measureFor(texts: readonly string[]): Promise<(text: string) => number> {
  return texts.some((text) => /[^ -~]/.test(text)) ? (await import("string-width")).default : (text) => text.length;
}

function groupRows(
  names: readonly string[],
  tallies: readonly Map<string, Counts>[],
  reports: readonly Report[],
): Section {
  const lacking = (name: string): number => tallies.reduce((sum, tally) => sum + notPassed(tally.get(name)), 0);
  const imperfect = names.filter((name) => lacking(name) > 0);
  const worst = new Set(imperfect.toSorted((a, b) => lacking(b) - lacking(a)).slice(0, MAX_ROWS));
  const rows = imperfect
    .filter((name) => worst.has(name))
    .map((name): Cell[] => [
      [visible(clipped(name, 48)) || "(no group)"],
      ...tallies.map((tally, at) => cellOf(tally.get(name), reports[at]?.strict)),
    ]);
  const hidden = imperfect.length - rows.length;
  return { rows, more: hidden > 0 ? `and ${counted(hidden, "more group")} with fewer failures` : undefined };
}

/** The cases of one group on which the verdicts differ. */
function caseRows(reports: readonly Report[], group: string): Section {
  const columns = reports.map(
    ({ results }) =>
      new Map(
        lazyMap(
          results.filter(({ id }) => groupOf(id) === group),
          ({ id, verdict }) => [id, verdict] as const,
        ),
      ),
  );
  const ids = new Set(columns.flatMap((column) => [...column.keys()]));
  const differing = [...ids].filter((id) => columns.some((column) => column.get(id) !== columns[0]?.get(id)));
  const rows = differing.slice(0, MAX_ROWS).map((id): Cell[] => [
    [visible(clipped(id, 48))],
    ...columns.map((column): Cell => {
      const verdict = column.get(id);
      return verdict ? [verdict, STYLES[verdict]] : ["-", "dim"];
    }),
  ]);
  const hidden = differing.length - rows.length;
  return { rows, more: hidden > 0 ? `and ${counted(hidden, "more case")} with different verdicts` : undefined };
}

function talliesOf({ results }: Report): Map<string, Counts> {
  const tallies = new Map<string, Record<Verdict, number>>();
  for (const { id, verdict } of results) {
    if (verdict === "disabled") continue;
    const counts = tallies.get(groupOf(id)) ?? { ...countsOf([]), advisory: 0 };
    counts[verdict]++;
    tallies.set(groupOf(id), counts);
  }
  return tallies;
}

const notPassed = (counts: Counts | undefined): number => (counts ? enabledCount(counts) - counts.pass : 0);

function cellOf(counts: Counts | undefined, strict: Report["strict"]): Cell {
  if (counts === undefined) return ["-", "dim"];
  const style = notPassed(counts) === 0 ? "green" : countFailing({ counts, strict }) > 0 ? "red" : "yellow";
  return [`${counts.pass}/${enabledCount(counts)}`, style];
}
