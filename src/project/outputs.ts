import { join } from "node:path";
import { causeOf } from "../documents/files.ts";
import { InvigilError } from "../errors.ts";
import type { Unrun, View } from "../render/view.ts";
import { printReport } from "../report/seal.ts";
import type { Run } from "../run/run.ts";
import type { Project } from "./project.ts";

/** The output files to write for a set of reports. */
export interface Outputs {
  readonly report?: string | undefined;
  /** A folder, for a report of each suite and subject. */
  readonly out?: string | undefined;
  readonly junit?: string | undefined;
  readonly markdown?: string | undefined;
  /** A file that the Markdown is added to. */
  readonly summaryFile?: string | undefined;
  readonly html?: string | undefined;
  readonly title?: string | undefined;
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
  { files, listener }: Project,
  views: readonly View[],
  { report, out, junit, markdown, html, title, summaryFile }: Outputs,
  unrun: readonly Unrun[] = [],
): Promise<void> {
  const failures: unknown[] = [];
  const write = (file: string, content: string): void => {
    try {
      files.write(file, content);
    } catch (error) {
      if (!(error instanceof InvigilError)) throw error;
      failures.push(error);
    }
  };
  if (report !== undefined && views[0]) write(report, printReport(views[0].report));
  if (out !== undefined) {
    // Remove the earlier report of a subject that could not start, or it would be read as part of this run.
    for (const { suite, subject } of unrun) files.remove(join(out, `${stemOf(suite, subject)}.json`));
    for (const [at, name] of reportNames(views).entries())
      write(join(out, name), printReport((views[at] as View).report));
  }
  if (junit !== undefined) write(junit, (await import("../render/ci/junit.ts")).printJUnit(views, unrun));
  if ((markdown ?? summaryFile) !== undefined) {
    const text = (await import("../render/ci/markdown.ts")).printMarkdown(views, unrun);
    if (markdown !== undefined) write(markdown, text);
    try {
      if (summaryFile !== undefined) files.append(summaryFile, `${text}\n`);
    } catch (error) {
      // The summary is written by default, so a failure to write it is only a warning.
      listener.warn(`the job's summary ${summaryFile} cannot be written: ${causeOf(error)}`);
    }
  }
  if (html !== undefined) write(html, (await import("../render/page/html.ts")).printPage(views, { title, unrun }));
  if (failures.length > 0) throw failures[0];
}

export function writeNativeReport({ files, listener }: Project, run: Run, file: string): void {
  const text = run.nativeReport();
  if (text !== undefined) {
    files.write(file, text);
  } else {
    files.remove(file);
    listener.warn(`there is no ${file} for this run: its format cannot hold the run's problems`);
  }
}
