import { Option } from "commander";
import { statOf } from "../../documents/files.ts";
import { InvigilError } from "../../errors.ts";
import { printDiffJson } from "../../render/diff/json.ts";
import { printDiffMarkdown } from "../../render/diff/markdown.ts";
import { printDiffText } from "../../render/diff/text.ts";
import { type Comparison, diffReports, hasRegressed } from "../../report/diff.ts";
import type { StoredReport } from "../../report/merge.ts";
import { addReportOptions, byPair, type ReportFlags, readReport, readReports } from "../../report/read.ts";
import type { Report } from "../../report/report.ts";
import type { Definer } from "../main.ts";
import { wholeNumber } from "../options.ts";
import { paint, print, warn } from "../print.ts";

interface Flags extends ReportFlags {
  readonly format: "text" | "markdown" | "json";
  readonly show?: number;
  readonly common?: boolean;
  readonly strict?: boolean;
}

const define: Definer = (program) => {
  const command = program
    .command("diff")
    .description("say what changed between two reports; exit 1 on a regression")
    .argument("<old>", "a report, or a folder of them")
    .argument("<new>", "a report, or a folder of them")
    .addOption(new Option("--format <format>").choices(["text", "markdown", "json"]).default("text"))
    .option("--show <n>", "cases to list for each kind of change (20)", wholeNumber(0))
    .option("--common", "compare only the cases that both reports hold")
    .option("--strict", "also exit 1 if a change to the suite or the gaps file loses a pass or adds a failure");
  addReportOptions(command).action((old: string, next: string, flags: Flags) => {
    const { format, show = 20, strict = false } = flags;
    const comparison = compare(old, next, flags);
    if (format === "json") print(printDiffJson(comparison, strict));
    else if (format === "markdown") print(printDiffMarkdown(comparison, show, strict).trimEnd());
    else print(printDiffText(comparison, paint, show, strict));
    process.exitCode = hasRegressed(comparison, strict) ? 1 : 0;
  });
};
export default define;

/** Two files are compared whatever they are of. Reports in folders are paired by the names of suite and subject. */
function compare(old: string, next: string, flags: Flags): Comparison {
  const diff = (a: Report, b: Report): Comparison["diffs"][number] => {
    if (a.suite.name !== b.suite.name) {
      warn(
        `these are reports of different suites, "${a.suite.name}" and "${b.suite.name}". Only --strict fails on what that changes`,
      );
    }
    return diffReports(a, b, flags.common ?? false);
  };
  if (![old, next].some((path) => statOf(path)?.isDirectory()))
    return { diffs: [diff(readReport(old, flags).report, readReport(next, flags).report)], dropped: [], fresh: [] };
  const [before, after] = [reportsIn(old, flags), reportsIn(next, flags)];
  const only = (these: Map<string, Report>, those: Map<string, Report>): Report[] =>
    [...these].flatMap(([key, report]) => (those.has(key) ? [] : report));
  return {
    diffs: [...after].flatMap(([key, report]) => (before.has(key) ? diff(before.get(key) as Report, report) : [])),
    dropped: only(before, after),
    fresh: only(after, before),
  };
}

function reportsIn(path: string, flags: Flags): Map<string, Report> {
  const entries = Array.from(byPair(readReports([path], flags)), ([key, reports]): [string, Report] => {
    const [first, second] = reports as [StoredReport, StoredReport?];
    if (second === undefined) return [key, first.report];
    throw new InvigilError(`is of the same suite and subject as ${first.file}`, {
      place: { file: second.file },
      hint: "Merge shards first, or name two files.",
    });
  });
  return new Map(entries);
}
