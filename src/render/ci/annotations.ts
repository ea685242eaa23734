import { relative, sep } from "node:path";
import type { Place } from "../../errors.ts";
import { groupBy } from "../../group-by.ts";
import { adviceIn, failingIn } from "../../report/report.ts";
import { clipped, counted, visible } from "../../text/visible.ts";
import { pickVaried } from "../causes.ts";
import { headline } from "../explain/explain.ts";
import { printRows } from "../explain/row.ts";
import { rowsOf, type Unrun, type View } from "../view.ts";

/** GitHub keeps no more than this many errors of a step. */
const MAX_ERRORS = 10;

/** What there is to say about one suite and subject. */
interface Failures {
  readonly subject: string;
  readonly count: number;
  /** The commands for the `most` failures that matter most. */
  print(most: number): string[];
}

const percent = (character: string): string =>
  `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;

/** Workflow commands, a line each: errors for problems and failing cases. Paths are made relative to `workspace`. */
export function printAnnotations(views: readonly View[], unrun: readonly Unrun[], workspace: string): string {
  const command = (name: string, title: string, lines: readonly string[], place?: Place): string => {
    const file = place && relative(workspace, place.file).replaceAll(sep, "/");
    const properties = Object.entries({ file, line: place?.line, col: place?.column, title })
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => `${key}=${visible(String(value)).replace(/[%:,]/g, percent)}`);
    return `::${name} ${properties.join()}::${lines.join("\n").replace(/[%\r\n]/g, percent)}\n`;
  };

  const failuresOf = (view: View): Failures => {
    const { subject, suite } = view.report;
    const problems: NonNullable<View["problems"]> = view.problems ?? view.report.problems;
    const failing = failingIn(view.report);
    const print = (most: number): string[] => [
      ...problems
        .slice(0, most)
        .map(({ message, place }) => command("error", `${subject.name} on ${suite.name}`, [visible(message)], place)),
      ...pickVaried(failing, Math.max(0, most - problems.length)).map((result) => {
        const rows = printRows(rowsOf(view, result).filter(({ label }) => label !== "case"));
        const title = `${subject.name}: ${clipped(result.id, 200)}`;
        return command("error", title, [headline(result), ...rows], view.caseOf?.(result.id)?.place?.());
      }),
    ];
    return { subject: subject.name, count: problems.length + failing.length, print };
  };

  const all = [
    ...unrun.map(({ suite, subject, cutShort }): Failures => {
      const why = cutShort ? "Stopped by --bail." : "Could not run.";
      return { subject, count: 1, print: () => [command("error", `${subject} on ${suite}`, [why])] };
    }),
    ...views.map(failuresOf),
  ];
  const shares = groupBy(takeTurns([...groupBy(all, ({ subject }) => subject).values()].map(turnsOf)), (each) => each);
  const commands = all.flatMap((each) => (shares.has(each) ? each.print(shares.get(each)?.length ?? 0) : []));
  const left = all.reduce((sum, { count }) => sum + count, -commands.length);
  if (left > 0) commands.push(command("notice", "Invigil", [`${counted(left, "more failure")} not annotated.`]));
  for (const { report } of views) {
    const advice = adviceIn(report);
    if (advice.length > 0) {
      const some = Array.from(
        pickVaried(advice, MAX_ERRORS),
        (result) => `${visible(clipped(result.id, 200))}: ${headline(result)}`,
      );
      const lines = [`${counted(advice.length, "advisory case")}:`, ...some];
      commands.push(command("warning", `${report.subject.name} on ${report.suite.name}`, lines));
    }
    for (const { message } of report.warnings ?? [])
      commands.push(command("warning", `${report.subject.name} on ${report.suite.name}`, [visible(message)]));
  }
  return commands.join("");
}

/** One subject's claims to an annotation, with its suites taking turns. */
const turnsOf = (pairs: readonly Failures[]): Failures[] =>
  takeTurns(pairs.map((each) => Array<Failures>(Math.min(each.count, MAX_ERRORS)).fill(each)));

/** The first of each queue, then the second of each, and so on, as far as GitHub keeps them. */
const takeTurns = (queues: readonly (readonly Failures[])[]): Failures[] =>
  Array.from({ length: MAX_ERRORS }, (_, turn) => queues.flatMap((queue) => queue[turn] ?? []))
    .flat()
    .slice(0, MAX_ERRORS);
