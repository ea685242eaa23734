import type { Command } from "commander";
import { destinationOf } from "../files/destination.ts";
import { shownPath } from "../files/read.ts";
import type { Outputs } from "../outputs/outputs.ts";
import { describeUnrun, type Unrun, type View } from "../render/view.ts";
import { visible } from "../text/visible.ts";
import { paint, print } from "./print.ts";

export interface OutputFlags extends Outputs {
  readonly annotations?: boolean | undefined;
  readonly summary?: boolean | undefined;
}

export function addViewOptions(command: Command): Command {
  return command
    .option("--junit <file>", "write JUnit XML")
    .option("--markdown <file>", "write a summary in Markdown")
    .option("--causes <file>", "write a line of JSON for each cause of failure, the largest first")
    .option("--html <file>", "write a page that works from disk")
    .option("--title <text>", "the page's title")
    .option("--annotations", "print a GitHub annotation at each failing case's line");
}

export function addOutputOptions(command: Command): Command {
  command
    .option("--report <file>", "write the report, as JSON")
    .option("--out <folder>", "write a report for each suite and subject");
  return addViewOptions(command)
    .option("--no-annotations", "print none, even on GitHub Actions")
    .option("--no-summary", "add nothing to the job's summary on GitHub Actions");
}

/** On GitHub Actions a run annotates its failures and adds to the job's summary, unless it is told not to. */
export function onGitHub<Flags extends OutputFlags>(flags: Flags): Flags {
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY: file } = process.env;
  if (GITHUB_ACTIONS !== "true") return addingToSummary(flags);
  return addingToSummary({
    annotations: true,
    ...flags,
    summaryFile: flags.summary === false || !file ? undefined : file,
  });
}

/** The job's summary may hold what earlier commands wrote, so `--markdown` adds to it. */
export function addingToSummary<Flags extends OutputFlags>(flags: Flags): Flags {
  const file = process.env.GITHUB_STEP_SUMMARY;
  const isNamed = file && flags.markdown !== undefined && destinationOf(file) === destinationOf(flags.markdown);
  return isNamed ? { ...flags, markdown: undefined, summaryFile: file } : flags;
}

export async function annotate(views: readonly View[], unrun: readonly Unrun[] = []): Promise<void> {
  const { printAnnotations } = await import("../render/ci/annotations.ts");
  // Not through `print`, which would escape these lines.
  process.stdout.write(printAnnotations(views, unrun, process.env.GITHUB_WORKSPACE || "."));
}

export function printWritten({ out, html }: Outputs): void {
  if (out !== undefined) print(`Reports: ${visible(shownPath(out))}`);
  if (html !== undefined && !html.startsWith("/dev/")) print(`Page: ${visible(shownPath(html))}`);
}

export function printUnrun(pair: Unrun): void {
  print(`${paint("red", "✗")} ${visible(`${pair.subject} on ${pair.suite}`)}: ${describeUnrun(pair)}`);
}
