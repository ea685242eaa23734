import { isFailing, VERDICTS } from "../../judge/judge.ts";
import type { Report } from "../../report/report.ts";
import { clipped, grouped, visible } from "../../text/visible.ts";
import { groupOf } from "../view.ts";
import type { Paint, Style } from "./colour.ts";
import { STYLES } from "./run.ts";

const MAX_GROUPS = 30;

type Cell = readonly [text: string, style?: Style];

interface Tally {
  passed: number;
  total: number;
  failed: boolean;
}

/** A column for each report of one suite: the groups in which some case does not pass, then the totals. */
export function printSideBySide(reports: readonly Report[], paint: Paint): string {
  const tallies = reports.map(talliesOf);
  const lacking = (name: string): number =>
    tallies.reduce((sum, tally) => sum + (tally.get(name)?.total ?? 0) - (tally.get(name)?.passed ?? 0), 0);
  const names = [...new Set(tallies.flatMap((tally) => [...tally.keys()]))];
  const imperfect = names.length > 1 ? names.filter((name) => lacking(name) > 0) : [];
  const worst = new Set(imperfect.toSorted((a, b) => lacking(b) - lacking(a)).slice(0, MAX_GROUPS));

  const head: Cell[][] = [
    [
      [visible(reports[0]?.suite.name ?? ""), "bold"],
      ...reports.map(({ subject }): Cell => [visible(subject.name), "bold"]),
    ],
    [[""], ...reports.map(({ subject }): Cell => [visible(subject.version ?? ""), "dim"])],
  ];
  const groups = imperfect
    .filter((name) => worst.has(name))
    .map((name): Cell[] => [
      [visible(clipped(name, 48)) || "(no group)"],
      ...tallies.map((tally) => cellOf(tally.get(name))),
    ]);
  const totals = VERDICTS.filter(
    (verdict) => verdict === "pass" || reports.some(({ counts }) => counts[verdict] > 0),
  ).map((verdict): Cell[] => [
    [verdict, "bold"],
    ...reports.map(({ counts }): Cell => [grouped(counts[verdict]), counts[verdict] > 0 ? STYLES[verdict] : "dim"]),
  ]);
  if (reports.some(({ problems }) => problems.length > 0)) {
    totals.push([
      ["problems", "bold"],
      ...reports.map(({ problems }): Cell => [String(problems.length), problems.length > 0 ? "red" : "dim"]),
    ]);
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
  const rest =
    imperfect.length > worst.size
      ? [paint("dim", `and ${imperfect.length - worst.size} more groups with fewer failures`)]
      : [];
  return [
    ...head.map(print),
    rule,
    ...(groups.length > 0 ? [...groups.map(print), ...rest, rule] : []),
    ...totals.map(print),
  ].join("\n");
}

function talliesOf({ results }: Report): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  for (const { id, verdict } of results) {
    if (verdict === "disabled") continue;
    const tally = tallies.get(groupOf(id)) ?? { passed: 0, total: 0, failed: false };
    tally.total++;
    tally.passed += Number(verdict === "pass");
    tally.failed ||= isFailing(verdict);
    tallies.set(groupOf(id), tally);
  }
  return tallies;
}

function cellOf(tally: Tally | undefined): Cell {
  if (tally === undefined) return ["-", "dim"];
  return [`${tally.passed}/${tally.total}`, tally.passed === tally.total ? "green" : tally.failed ? "red" : "yellow"];
}
