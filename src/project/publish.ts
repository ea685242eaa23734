import { isMainReport, labelOf, type Pair, type Part, partInName } from "../report/file-names.ts";
import { mergeShards } from "../report/merge.ts";
import { byPair, type ReadReportOptions, readReports } from "../report/read.ts";
import type { Report } from "../report/report.ts";
import { reportChunks } from "../report/seal.ts";
import {
  type EarlierOutput,
  earlierReports,
  loadAndRemove,
  noteInputs,
  pairInReport,
  reportsAt,
} from "./earlier-outputs.ts";
import { reportFilesIn, writeInFolder } from "./outputs.ts";
import type { Project } from "./project.ts";

export type MergeOptions = ReadReportOptions & { readonly out?: string; readonly outDir?: string };

/** Merges the shards in `paths` into one report at `out`, or into one for each suite and subject in `outDir`. */
export async function writeMerged(
  project: Project,
  paths: readonly string[],
  options: MergeOptions,
): Promise<Report[]> {
  const { files } = project;
  const { out, outDir = "" } = options;
  noteInputs(project, paths);
  const stored = await loadAndRemove(
    project,
    () => readReports(paths, options),
    () => earlierMerged(paths, options),
  );
  const runs = out === undefined ? [...byPair(stored).values()] : [stored];
  const merged = runs.map(mergeShards);
  const labels = merged.map((report, at) => labelOf(report, runs[at]?.every(isMainReport) ?? false));
  const names = out === undefined ? reportFilesIn(outDir, labels) : [out];
  files.refuseOverwriting({ report: names });
  for (const [at, report] of merged.entries()) {
    if (out === undefined) writeInFolder(files, names[at] as string, report);
    else files.write(out, reportChunks(report), "report");
  }
  return merged;
}

/** What merging these shards replaces. Shards that are missing, or cannot be read, may be of any pair. */
export function earlierMerged(paths: readonly string[], { out, outDir }: MergeOptions): EarlierOutput[] {
  const shards = paths.flatMap(reportsAt).map((file) => {
    const pair = pairInReport(file);
    return pair && { ...pair, only: partInName(file, pair)?.only };
  });
  const isReplaced = ({ suite, subject }: Pair, { only, shard }: Part): boolean =>
    shard === undefined &&
    (shards.length === 0 ||
      shards.some(
        (each) => !each || (each.suite === suite && each.subject === subject && (each.only ?? only) === only),
      ));
  return [[out, "report"], ...(outDir === undefined ? [] : earlierReports(outDir, isReplaced))];
}
