import { join, resolve } from "node:path";
import { causeOf, statOf } from "../documents/files.ts";
import { InvigilError } from "../errors.ts";
import type { Unrun, View } from "../render/view.ts";
import type { Report } from "../report/report.ts";
import { reportChunks } from "../report/seal.ts";
import type { OutputKind } from "./output-kinds.ts";
import type { Project } from "./project.ts";
import { type Content, cannotBeWritten } from "./write-atomically.ts";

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
  readonly nativeReport?: string | undefined;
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

/** What a report's file is named after. */
export interface Pair extends Unrun {
  readonly shard?: string | undefined;
}

export const pairOf = ({ suite, subject, selection }: Report): Pair => ({
  suite: suite.name,
  subject: subject.name,
  shard: selection?.shard,
});

/** A file name without an extension for each pair, distinct even where letter case is not. */
export function stemsOf(pairs: readonly Pair[]): string[] {
  const taken = new Set<string>();
  return pairs.map(({ suite, subject, shard }) => {
    const stem = stemOf(suite, subject, ...(shard === undefined ? [] : [shard.replace("/", "-of-")]));
    let name = stem;
    for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${stem}-${n}`;
    taken.add(name.toLowerCase());
    return name;
  });
}

export const reportFilesIn = (folder: string, pairs: readonly Pair[]): string[] =>
  stemsOf(pairs).map((stem) => join(folder, `${stem}.json`));

/** Refuses outputs that would destroy a file. `pairs` name the reports in `out`. */
export function refuseBadOutputs(
  { files }: Project,
  { report, out, junit, markdown, html, nativeReport }: Outputs,
  pairs: readonly Pair[] = [],
): void {
  if (out !== undefined && statOf(out)?.isDirectory() === false) throw cannotBeWritten(out, "it is not a folder");
  const inFolder = out === undefined ? [] : reportFilesIn(out, pairs);
  files.refuseOverwriting({
    // --report may name the very file that --out writes, with the same content.
    report:
      report !== undefined && inFolder.some((file) => resolve(file) === resolve(report))
        ? inFolder
        : [report, ...inFolder],
    junit: [junit],
    markdown: [markdown],
    page: [html],
    other: [nativeReport],
  });
}

/**
 * Writes every file that is asked for, even if one of them fails. The earlier report of a pair that could not run is
 * removed, or it would be read as part of this run.
 */
export async function writeOutputs(
  { files, listener, options: { shard } }: Project,
  views: readonly View[],
  { report, out, junit, markdown, html, title, summaryFile }: Outputs,
  unrun: readonly Unrun[] = [],
): Promise<void> {
  const failures: unknown[] = [];
  const attempt = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof InvigilError)) throw error;
      failures.push(error);
    }
  };
  const write = (file: string, content: Content, kind: OutputKind): void =>
    attempt(() => files.write(file, content, kind));
  const writeReport = (file: string, view: View | undefined): void =>
    view ? write(file, reportChunks(view.report), "report") : attempt(() => files.remove(file, "report"));

  if (report !== undefined) writeReport(report, views[0]);
  if (out !== undefined) {
    // Even with no report to put there, so that `site` finds the folder.
    attempt(() => files.makeFolder(out));
    const pairs = [...views.map((view) => pairOf(view.report)), ...unrun.map((pair) => ({ ...pair, shard }))];
    for (const [at, file] of reportFilesIn(out, pairs).entries()) writeReport(file, views[at]);
  }
  if (junit !== undefined) write(junit, (await import("../render/ci/junit.ts")).junitChunks(views, unrun), "junit");
  if ((markdown ?? summaryFile) !== undefined) {
    const text = (await import("../render/ci/markdown.ts")).printMarkdown(views, unrun);
    if (markdown !== undefined) write(markdown, text, "markdown");
    try {
      if (summaryFile !== undefined) files.append(summaryFile, `${text}\n`);
    } catch (error) {
      // The summary is written by default, so a failure to write it is only a warning.
      listener.warn(`the job's summary ${summaryFile} cannot be written: ${causeOf(error)}`);
    }
  }
  if (html !== undefined)
    write(html, (await import("../render/page/html.ts")).printPage(views, { title, unrun }), "page");
  if (failures.length > 0) throw failures[0];
}
