import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { print, warn } from "../cli/print.ts";
import { causeOf, shownPath, writeAtomically } from "../documents/files.ts";
import { InvigilError } from "../errors.ts";
import type { Unrun, View } from "../render/view.ts";
import { printReport } from "../report/seal.ts";
import { visible } from "../text/visible.ts";

export interface ViewFlags {
  readonly junit?: string | undefined;
  readonly markdown?: string | undefined;
  readonly html?: string | undefined;
  readonly title?: string | undefined;
  readonly annotations?: boolean | undefined;
}

export interface OutputFlags extends ViewFlags {
  readonly report?: string | undefined;
  readonly out?: string | undefined;
  readonly summary?: boolean | undefined;
  /** A file that the Markdown is added to. */
  readonly summaryFile?: string | undefined;
}

export function addViewOptions(command: Command): Command {
  return command
    .option("--junit <file>", "write JUnit XML")
    .option("--markdown <file>", "write a summary in Markdown")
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
export function onGitHub(flags: OutputFlags): OutputFlags {
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY: file } = process.env;
  if (GITHUB_ACTIONS !== "true") return flags;
  const summaryFile = flags.summary === false || !file || file === flags.markdown ? undefined : file;
  return { annotations: true, ...flags, summaryFile };
}

const stemOf = (...parts: readonly string[]): string =>
  parts
    .map((part) =>
      part
        .replace(/[^\p{L}\p{N}@._-]+/gu, "-")
        .replace(/^[.-]+/, "")
        .slice(0, 80),
    )
    .join(".");

/** A file name for each pair of suite and subject, distinct even where letter case is not. */
export function reportNames(views: readonly View[]): string[] {
  const taken = new Set<string>();
  return views.map(({ report: { suite, subject, selection } }) => {
    const shard = selection?.shard === undefined ? [] : [selection.shard.replace("/", "-of-")];
    const stem = stemOf(suite.name, subject.name, ...shard);
    let name = stem;
    for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${stem}-${n}`;
    taken.add(name.toLowerCase());
    return `${name}.json`;
  });
}

/** Writes every file that is asked for, even if one of them fails. */
export async function writeOutputs(
  views: readonly View[],
  { report, out, junit, markdown, html, title, annotations, summaryFile }: OutputFlags,
  unrun: readonly Unrun[] = [],
): Promise<void> {
  const failures: unknown[] = [];
  const write = (file: string, content: string): void => {
    try {
      writeAtomically(file, content);
    } catch (error) {
      if (!(error instanceof InvigilError)) throw error;
      failures.push(error);
    }
  };
  if (report !== undefined && views[0]) write(report, printReport(views[0].report));
  if (out !== undefined) {
    // The folder is read as one run, and an earlier report would stand in for a subject that could not start.
    for (const { suite, subject } of unrun) rmSync(join(out, `${stemOf(suite, subject)}.json`), { force: true });
    for (const [at, name] of reportNames(views).entries())
      write(join(out, name), printReport((views[at] as View).report));
  }
  if (junit !== undefined) write(junit, (await import("../render/ci/junit.ts")).printJUnit(views, unrun));
  if ((markdown ?? summaryFile) !== undefined) {
    const text = (await import("../render/ci/markdown.ts")).printMarkdown(views, unrun);
    if (markdown !== undefined) write(markdown, text);
    if (summaryFile !== undefined) addToSummary(summaryFile, text);
  }
  if (html !== undefined) write(html, (await import("../render/page/html.ts")).printPage(views, { title, unrun }));
  if (annotations) {
    const { printAnnotations } = await import("../render/ci/annotations.ts");
    // Not through `print`, whose job it is to disarm such lines.
    process.stdout.write(printAnnotations(views, unrun, process.env.GITHUB_WORKSPACE || "."));
  }
  if (failures.length > 0) throw failures[0];
  if (out !== undefined) print(`Reports: ${visible(shownPath(out))}`);
  if (html !== undefined && !html.startsWith("/dev/")) print(`Page: ${visible(shownPath(html))}`);
}

/** Nobody asked for this file, so it cannot fail the run. */
function addToSummary(file: string, text: string): void {
  try {
    appendFileSync(file, `${text}\n`);
  } catch (error) {
    warn(`the job's summary ${file} cannot be written: ${causeOf(error)}`);
  }
}
