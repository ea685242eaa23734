import { InvigilError } from "../errors.ts";
import { isStream } from "../files/destination.ts";
import { hasContent } from "../files/output-kinds.ts";
import { overwritten } from "../files/project-files.ts";
import { readBytes, statOf } from "../files/read.ts";
import { type Project, type SelectedSuite, selectsCases } from "../project/project.ts";
import type { Suite } from "../suite/suite.ts";
import type { EarlierOutput } from "./earlier-outputs.ts";

export function refuseBadNativeReport({ suite, selection }: SelectedSuite, file: string): void {
  if (!suite.nativeReport) throw new InvigilError(`the suite ${suite.name} has no report format of its own`);
  if (selectsCases(selection) || selection.shard !== undefined) {
    throw new InvigilError("--native-report needs the whole suite: its format cannot say that cases were left out");
  }
  refuseForeign(suite, file);
}

function refuseForeign({ name, isNativeReport }: Suite, file: string): void {
  if (isStream(file) || !hasContent(file)) return;
  if (!isNativeReport) {
    const hint = "Remove it first, or define isNativeReport(text) in the suite's module.";
    throw overwritten(file, `may not be a report in the format of ${name}`, hint);
  }
  if (!isNativeReport(readBytes(file).toString())) throw overwritten(file, `is not a report in the format of ${name}`);
}

/** The file, if the suite knows it for a report in its format. */
export function earlierNativeReport(
  { isNativeReport }: Pick<Suite, "isNativeReport">,
  file: string | undefined,
): EarlierOutput[] {
  if (file === undefined || !statOf(file)?.isFile()) return [];
  try {
    return isNativeReport?.(readBytes(file).toString()) ? [[file, "other"]] : [];
  } catch {
    // The check of the outputs reports this.
    return [];
  }
}

export function writeNativeReport(
  { files, listener }: Project,
  suite: Suite,
  file: string,
  text?: string,
  why = "its format cannot hold the run's problems",
): void {
  refuseForeign(suite, file);
  if (text !== undefined) {
    files.write(file, text, "other");
  } else {
    files.remove(file, "other");
    listener.warn(`there is no ${file} for this run: ${why}`);
  }
}
