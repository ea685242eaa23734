// A command that is refused, or cut off, must not leave the outputs of the last one to be taken for its own. So every
// command removes those as soon as it knows its inputs, which are never removed.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isInvigilError } from "../errors.ts";
import { namesIn } from "../files/folders.ts";
import type { Kind } from "../files/project-files.ts";
import { headOf, statOf } from "../files/read.ts";
import type { Project } from "../project/project.ts";
import { type Pair, partInName, type SelectedPart } from "../report/file-names.ts";
import type { Selection } from "../report/report.ts";

export type EarlierOutput = readonly [file: string | undefined, kind: Kind];

/** Loads a command's inputs and then removes `earlier`, however the loading ends. If it failed, `earlier` gets nothing. */
export async function loadAndRemove<Loaded>(
  project: Project,
  load: () => Loaded | Promise<Loaded>,
  earlier: (loaded?: Loaded) => readonly EarlierOutput[],
): Promise<Loaded> {
  const onFailure = (): void => removeAfterRefusal(project, earlier());
  // A suite module may end the process, or never settle.
  process.once("exit", onFailure);
  let loaded: Loaded;
  try {
    loaded = await load();
  } catch (error) {
    onFailure();
    throw error;
  } finally {
    process.off("exit", onFailure);
  }
  removeOutputs(project, earlier(loaded));
  return loaded;
}

/** Removes all that can be removed, and then throws the first failure. */
function removeOutputs({ files }: Project, outputs: readonly EarlierOutput[]): void {
  const failures: unknown[] = [];
  for (const [file, kind] of outputs) {
    try {
      if (file !== undefined) files.remove(file, kind);
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
}

/** The refusal is the error to report, so a failure here is only told. */
export function removeAfterRefusal(project: Project, outputs: readonly EarlierOutput[]): void {
  try {
    removeOutputs(project, outputs);
  } catch (error) {
    if (!isInvigilError(error)) throw error;
    project.listener.warn(error.message);
  }
}

export function filesIn(folder: string, extension: string): string[] {
  const names = namesIn(folder).filter((name) => name.toLowerCase().endsWith(extension));
  return names.map((name) => join(folder, name));
}

export const reportsAt = (path: string): string[] => (statOf(path)?.isDirectory() ? filesIn(path, ".json") : [path]);

/** Notes reports, or folders of them, as inputs before they are read, since the reading may stop at the first. */
export function noteInputs({ files }: Project, paths: readonly string[]): void {
  for (const file of paths.flatMap(reportsAt)) files.onRead(file);
}

/** The reports in a folder that a command named itself, and that `isReplaced` picks. */
export function earlierReports(
  folder: string,
  isReplaced: (pair: Pair, part: SelectedPart) => boolean,
): EarlierOutput[] {
  return filesIn(folder, ".json").flatMap((file): EarlierOutput[] => {
    const pair = outlineOfReport(file);
    const part = pair && partInName(file, pair);
    return pair && part && isReplaced(pair, part) ? [[file, "report"]] : [];
  });
}

export interface ReportOutline extends Pair {
  readonly selection?: Selection | undefined;
}

/** Reads no further than the names and the selection, where they come first: a report may have gigabytes. */
export function outlineOfReport(file: string): ReportOutline | undefined {
  const head = headOf(file, 64 * 1024).toString();
  if (!head.includes("invigil/report@")) return undefined;
  try {
    const start =
      /^(\{\s*"format":.*\s*"suite":.*\s*"subject":.*\}(?:,\s*"selection":.*\})?),\s*\n(?!\s*"selection")/.exec(
        head,
      )?.[1];
    const { suite, subject, selection } = JSON.parse(start ? `${start}}` : readFileSync(file, "utf8").trim());
    return typeof suite.name === "string" && typeof subject.name === "string"
      ? { suite: suite.name, subject: subject.name, selection }
      : undefined;
  } catch {
    return undefined;
  }
}
