import { Option } from "commander";
import { diffFiles } from "../../commands/diff.ts";
import { diffJsonChunks } from "../../render/diff/json.ts";
import { printDiffMarkdown } from "../../render/diff/markdown.ts";
import { printDiffText } from "../../render/diff/text.ts";
import { hasRegressed } from "../../report/diff.ts";
import type { ReadReportOptions } from "../../report/read.ts";
import type { Definer } from "../main.ts";
import { wholeNumber } from "../options.ts";
import { paint, print, warn } from "../print.ts";
import { addReportOptions } from "../report-options.ts";

interface Flags extends ReadReportOptions {
  readonly format: "text" | "markdown" | "json";
  readonly show?: number;
  readonly common?: boolean;
  readonly strict?: boolean;
}

export const define: Definer = (command) => {
  command
    .description("say what changed between two reports; exit 1 on a regression")
    .argument("<old>", "a report, or a folder of them")
    .argument("<new>", "a report, or a folder of them")
    .addOption(new Option("--format <format>").choices(["text", "markdown", "json"]).default("text"))
    .option("--show <n>", "cases to list for each kind of change (20)", wholeNumber(0))
    .option("--common", "compare only the cases that both reports hold")
    .option("--strict", "also exit 1 if a change to the suite or the gaps file loses a pass or adds a failure");
  addReportOptions(command).action((old: string, next: string, flags: Flags) => {
    const { format, show = 20, strict = false } = flags;
    const comparison = diffFiles(old, next, flags);
    for (const [a, b] of comparison.diffs.map((diff) => [diff.old.suite.name, diff.new.suite.name])) {
      if (a !== b)
        warn(`these are reports of different suites, "${a}" and "${b}". Only --strict fails on what that changes`);
    }
    if (format === "json") for (const chunk of diffJsonChunks(comparison, strict)) process.stdout.write(chunk);
    else if (format === "markdown") print(printDiffMarkdown(comparison, show, strict).trimEnd());
    else print(printDiffText(comparison, paint, show, strict));
    process.exitCode = hasRegressed(comparison, strict) ? 1 : 0;
  });
};
