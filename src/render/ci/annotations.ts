import { relative, sep } from "node:path";
import type { Place } from "../../errors.ts";
import { isFailing } from "../../judge/judge.ts";
import { clipped, counted, visible } from "../../text/visible.ts";
import { headline } from "../explain.ts";
import { printRows } from "../row.ts";
import { pickVaried } from "../terminal/run.ts";
import { rowsOf, type Unrun, type View } from "../view.ts";

/** GitHub keeps no more than this many annotations for a job. */
const MAX_ANNOTATIONS = 50;

const percent = (character: string): string =>
  `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;

/** Workflow commands, a line each: an error for each problem and failing case. Paths are made relative to `workspace`. */
export function printAnnotations(views: readonly View[], unrun: readonly Unrun[], workspace: string): string {
  const command = (name: string, title: string, lines: readonly string[], place?: Place): string => {
    const file = place && relative(workspace, place.file).replaceAll(sep, "/");
    const properties = Object.entries({ file, line: place?.line, col: place?.column, title })
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => `${key}=${visible(String(value)).replace(/[%:,]/g, percent)}`);
    return `::${name} ${properties.join()}::${lines.join("\n").replace(/[%\r\n]/g, percent)}\n`;
  };

  const share = Math.max(1, Math.floor(MAX_ANNOTATIONS / views.length));
  const commands = unrun.map(({ suite, subject }) => command("error", `${subject} on ${suite}`, ["Could not run."]));
  for (const view of views) {
    const { subject, suite, results } = view.report;
    const pair = `${subject.name} on ${suite.name}`;
    const problems: NonNullable<View["problems"]> = view.problems ?? view.report.problems;
    for (const { message, place } of problems.slice(0, share))
      commands.push(command("error", pair, [visible(message)], place));
    for (const { message } of view.report.warnings ?? []) commands.push(command("warning", pair, [visible(message)]));
    const failing = results.filter(({ verdict }) => isFailing(verdict));
    const shown = pickVaried(failing, share);
    for (const result of shown) {
      const rows = printRows(rowsOf(view, result).filter(({ label }) => label !== "case"));
      const title = `${subject.name}: ${clipped(result.id, 200)}`;
      commands.push(command("error", title, [headline(result), ...rows], view.caseOf?.(result.id)?.place?.()));
    }
    const left = failing.length - shown.length + Math.max(0, problems.length - share);
    if (left > 0) commands.push(command("notice", pair, [`${counted(left, "more failure")} not annotated.`]));
  }
  return commands.join("");
}
