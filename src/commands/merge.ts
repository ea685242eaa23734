import { resolve } from "node:path";
import {
  type EarlierOutput,
  earlierReports,
  loadAndRemove,
  noteInputs,
  outlineOfReport,
  reportsAt,
} from "../outputs/earlier-outputs.ts";
import { type LastPairs, lastPairs } from "../outputs/last-pairs.ts";
import { reportFilesIn, writeInFolder } from "../outputs/outputs.ts";
import type { Project } from "../project/project.ts";
import { isMainReport, labelOf, type Pair, partInName, type SelectedPart } from "../report/file-names.ts";
import { mergeShards } from "../report/merge.ts";
import { byPair, type ReadReportOptions, readReports } from "../report/read.ts";
import type { Report } from "../report/report.ts";
import { reportChunks } from "../report/seal.ts";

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
    (loaded) => earlierMerged(paths, options, loaded === undefined),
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
  if (out === undefined) lastMerged(paths, outDir).replace(labels);
  return merged;
}

const lastMerged = (paths: readonly string[], outDir: string): LastPairs =>
  lastPairs(outDir, ["merge", paths.map((path) => resolve(path))]);

/** What merging these shards replaces. When it is refused, some may be missing, so its last call counts too. */
export function earlierMerged(
  paths: readonly string[],
  { out, outDir }: MergeOptions,
  isRefused = true,
): EarlierOutput[] {
  // A merge writes no shard, so one after --out is a slip, as in `--out shards/*.json`.
  if (out !== undefined) return outlineOfReport(out)?.selection?.shard === undefined ? [[out, "report"]] : [];
  if (outDir === undefined) return [];
  const last = isRefused ? lastMerged(paths, outDir) : undefined;
  const shards = paths.flatMap(reportsAt).map((file) => ({ file, held: outlineOfReport(file) }));
  const isReplaced = (pair: Pair, { only, shard }: SelectedPart): boolean =>
    shard === undefined &&
    (last?.has(pair) ||
      shards.some(({ file, held }) => {
        // A shard that cannot be read is known by its name.
        const part = partInName(file, pair);
        const isOfPair = held ? held.suite === pair.suite && held.subject === pair.subject : part !== undefined;
        return isOfPair && (part?.only ?? only) === only;
      }));
  return earlierReports(outDir, isReplaced);
}
