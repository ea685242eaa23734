import { join, resolve } from "node:path";
import { InvigilError } from "../errors.ts";
import type { OutputKind } from "../files/output-kinds.ts";
import { overwritten, type ProjectFiles } from "../files/project-files.ts";
import { causeOf, statOf } from "../files/read.ts";
import { cannotBeWritten, type FileContent } from "../files/write-atomically.ts";
import { type Project, selectsCases } from "../project/project.ts";
import type { Unrun, View } from "../render/view.ts";
import { type FileLabel, labelOf, stemsOf } from "../report/file-names.ts";
import type { Report } from "../report/report.ts";
import { reportChunks } from "../report/seal.ts";
import { type EarlierOutput, outlineOfReport } from "./earlier-outputs.ts";

/** The output files to write for a set of reports. */
export interface Outputs {
  readonly report?: string | undefined;
  /** A folder, for a report of each suite and subject. */
  readonly out?: string | undefined;
  readonly junit?: string | undefined;
  readonly markdown?: string | undefined;
  readonly causes?: string | undefined;
  /** A file that the Markdown is added to. */
  readonly summaryFile?: string | undefined;
  readonly html?: string | undefined;
  readonly nativeReport?: string | undefined;
  readonly title?: string | undefined;
}

export const earlierViews = ({ junit, markdown, causes, html }: Outputs): EarlierOutput[] => [
  [junit, "junit"],
  [markdown, "markdown"],
  [causes, "causes"],
  [html, "page"],
];

export const reportFilesIn = (folder: string, pairs: readonly FileLabel[]): string[] =>
  stemsOf(pairs).map((stem) => join(folder, `${stem}.json`));

/** Where letter case is ignored, the name may lead to the report of another pair. */
export function writeInFolder(files: ProjectFiles, file: string, report: Report): void {
  const held = outlineOfReport(file);
  if (held && (held.suite !== report.suite.name || held.subject !== report.subject.name))
    throw overwritten(
      file,
      `is the report of ${held.subject} on ${held.suite}`,
      "Rename a subject, or remove the file.",
    );
  files.write(file, reportChunks(report), "report");
}

/** Refuses outputs that would destroy a file. `pairs` name the reports in `out`. */
export function refuseBadOutputs(
  { files }: Project,
  { report, out, junit, markdown, causes, html, nativeReport }: Outputs,
  pairs: readonly FileLabel[] = [],
): void {
  if (out !== undefined && statOf(out)?.isDirectory() === false) throw cannotBeWritten(out, "it is not a folder");
  const inFolder = out === undefined ? [] : [...new Set(reportFilesIn(out, pairs))];
  files.refuseOverwriting({
    // --report may name the very file that --out writes, with the same content.
    report:
      report !== undefined && inFolder.some((file) => resolve(file) === resolve(report))
        ? inFolder
        : [report, ...inFolder],
    junit: [junit],
    markdown: [markdown],
    causes: [causes],
    page: [html],
    other: [nativeReport],
  });
}

/** Writes every file that is asked for, even if one of them fails. */
export async function writeOutputs(
  { files, listener, options }: Project,
  views: readonly View[],
  { report, out, junit, markdown, causes, html, title, summaryFile }: Outputs,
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
  const write = (file: string, content: FileContent, kind: OutputKind): void =>
    attempt(() => files.write(file, content, kind));

  if (report !== undefined && views[0]) write(report, reportChunks(views[0].report), "report");
  if (out !== undefined) {
    // Even with no report to put there, so that `site` finds the folder.
    attempt(() => files.makeFolder(out));
    const pairs = [
      ...views.map((view) => labelOf(view.report, !selectsCases(options))),
      ...unrun.map((pair) => ({ ...pair, shard: options.shard })),
    ];
    const names = reportFilesIn(out, pairs);
    for (const [at, view] of views.entries()) attempt(() => writeInFolder(files, names[at] as string, view.report));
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
  if (causes !== undefined)
    write(causes, (await import("../render/causes.ts")).printCauseLines(views, unrun), "causes");
  if (html !== undefined)
    write(html, (await import("../render/page/html.ts")).printPage(views, { title, unrun }), "page");
  if (failures.length > 0) throw failures[0];
}
