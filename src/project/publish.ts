import { join } from "node:path";
import { printBadge } from "../render/ci/badge.ts";
import { printPage } from "../render/page/html.ts";
import type { View } from "../render/view.ts";
import { mergeShards } from "../report/merge.ts";
import { byPair, type ReadReportOptions, readReports } from "../report/read.ts";
import type { Report } from "../report/report.ts";
import { printReport } from "../report/seal.ts";
import { reportNames } from "./outputs.ts";
import type { Project } from "./project.ts";

export type MergeOptions = ReadReportOptions & { readonly out?: string; readonly outDir?: string };

/** Merges the shards in `paths` into one report at `out`, or into one for each suite and subject in `outDir`. */
export function writeMerged({ files }: Project, paths: readonly string[], options: MergeOptions): Report[] {
  const { out, outDir = "" } = options;
  const stored = readReports(paths, { ...options, onRead: files.onRead });
  const merged = (out === undefined ? [...byPair(stored).values()] : [stored]).map(mergeShards);
  const names = reportNames(merged.map((report) => ({ report }))).map((name) => out ?? join(outDir, name));
  files.refuseOverwriting({ report: names });
  for (const [at, report] of merged.entries()) files.write(names[at] as string, printReport(report));
  return merged;
}

export function writeSite({ files }: Project, views: readonly View[], out: string, title?: string): void {
  const stems = reportNames(views).map((name) => name.replace(/\.json$/, ""));
  const page = printPage(views, { title, stems });
  for (const [at, { report }] of views.entries()) {
    files.write(join(out, "reports", `${stems[at]}.json`), printReport(report));
    files.write(join(out, "badges", `${stems[at]}.svg`), printBadge(report));
  }
  files.write(join(out, "index.html"), page);
}
