import { groupBy } from "../../group-by.ts";
import { VERDICTS } from "../../judge/judge.ts";
import { type Counts, countsOf, type Report } from "../../report/report.ts";
import { clipped, grouped, visible } from "../../text/visible.ts";
import { enabledCount } from "../standing.ts";
import { groupOf } from "../view.ts";
import type { Paint, Style } from "./colour.ts";
import { STYLES } from "./run.ts";

const MAX_GROUPS = 30;

type Cell = readonly [text: string, style?: Style];

/** A column for each report of one suite: the groups in which some case does not pass, then the totals. */
export function printSideBySide(reports: readonly Report[], paint: Paint): string {
  const tallies = reports.map(talliesOf);
  const lacking = (name: string): number => tallies.reduce((sum, tally) => sum + notPassed(tally.get(name)), 0);
  const names = [...new Set(tallies.flatMap((tally) => [...tally.keys()]))];
  const imperfect = names.length > 1 ? names.filter((name) => lacking(name) > 0) : [];
  const worst = new Set(imperfect.toSorted((a, b) => lacking(b) - lacking(a)).slice(0, MAX_GROUPS));

  const rowOf = (label: string, cell: (report: Report) => Cell): Cell[] => [[label, "bold"], ...reports.map(cell)];
  const head: Cell[][] = [
    rowOf(visible(reports[0]?.suite.name ?? ""), ({ subject }) => [visible(subject.name), "bold"]),
    [[""], ...reports.map(({ subject }): Cell => [visible(subject.version ?? ""), "dim"])],
  ];
  const groups = imperfect
    .filter((name) => worst.has(name))
    .map((name): Cell[] => [
      [visible(clipped(name, 48)) || "(no group)"],
      ...tallies.map((tally) => cellOf(tally.get(name))),
    ]);
  const verdicts = VERDICTS.filter((each) => each === "pass" || reports.some(({ counts }) => counts[each] > 0));
  const totals = verdicts.map((verdict) =>
    rowOf(verdict, ({ counts }) => [grouped(counts[verdict]), counts[verdict] > 0 ? STYLES[verdict] : "dim"]),
  );
  if (reports.some(({ problems }) => problems.length > 0)) {
    totals.push(rowOf("problems", ({ problems }) => [String(problems.length), problems.length > 0 ? "red" : "dim"]));
  }

  const widths = (head[0] as Cell[]).map((_, column) =>
    Math.max(...[...head, ...groups, ...totals].map((row) => row[column]?.[0].length ?? 0)),
  );
  const print = (row: readonly Cell[]): string =>
    row
      .map(([text, style], column) => {
        const padded = column === 0 ? text.padEnd(widths[0] as number) : text.padStart(widths[column] as number);
        return style ? paint(style, padded) : padded;
      })
      .join("   ");
  const rule = paint("dim", "─".repeat(widths.reduce((sum, width) => sum + width + 3, -3)));
  const middle = groups.map(print);
  const hidden = imperfect.length - worst.size;
  if (hidden > 0) middle.push(paint("dim", `and ${hidden} more groups with fewer failures`));
  if (groups.length > 0) middle.push(rule);
  return [...head.map(print), rule, ...middle, ...totals.map(print)].join("\n");
}

function talliesOf({ results }: Report): Map<string, Counts> {
  const enabled = results.filter(({ verdict }) => verdict !== "disabled");
  const groups = groupBy(enabled, ({ id }) => groupOf(id));
  return new Map(Array.from(groups, ([name, members]) => [name, countsOf(members)]));
}

const notPassed = (counts: Counts | undefined): number => (counts ? enabledCount(counts) - counts.pass : 0);

function cellOf(counts: Counts | undefined): Cell {
  if (counts === undefined) return ["-", "dim"];
  const style = notPassed(counts) === 0 ? "green" : counts.fail + counts.stale > 0 ? "red" : "yellow";
  return [`${counts.pass}/${enabledCount(counts)}`, style];
}
