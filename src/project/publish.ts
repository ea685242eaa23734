import { mergeShards } from "../report/merge.ts";
import { byPair, type ReadReportOptions, readReports } from "../report/read.ts";
import type { Report } from "../report/report.ts";
import { reportChunks } from "../report/seal.ts";
import { pairOf, reportFilesIn } from "./outputs.ts";
import type { Project } from "./project.ts";

export type MergeOptions = ReadReportOptions & { readonly out?: string; readonly outDir?: string };

/** Merges the shards in `paths` into one report at `out`, or into one for each suite and subject in `outDir`. */
export function writeMerged({ files }: Project, paths: readonly string[], options: MergeOptions): Report[] {
  const { out, outDir = "" } = options;
  const stored = readReports(paths, { ...options, onRead: files.onRead });
  const merged = (out === undefined ? [...byPair(stored).values()] : [stored]).map(mergeShards);
  const names = out === undefined ? reportFilesIn(outDir, merged.map(pairOf)) : [out];
  files.refuseOverwriting({ report: names });
  for (const [at, report] of merged.entries()) files.write(names[at] as string, reportChunks(report), "report");
  return merged;
}
