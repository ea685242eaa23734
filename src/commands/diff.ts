import { InvigilError } from "../errors.ts";
import { statOf } from "../files/read.ts";
import { diffOf, type ReportComparison, type ReportDiff } from "../report/diff.ts";
import { isMainReport } from "../report/file-names.ts";
import { maskedReport } from "../report/masked.ts";
import { byPair, type ReadReportOptions, readReportFile, readReports } from "../report/read.ts";
import type { Report } from "../report/report.ts";

export interface DiffFilesOptions extends ReadReportOptions {
  readonly common?: boolean | undefined;
}

/** Two files are always compared. Reports in folders are paired by the names of suite and subject. */
export function diffFiles(old: string, next: string, options: DiffFilesOptions): ReportComparison {
  const diff = (a: Report, b: Report): ReportDiff => diffOf(a, b, options.common ?? false);
  const read = (file: string): Report => maskedReport(readReportFile(file, options).report);
  if (![old, next].some((path) => statOf(path)?.isDirectory()))
    return {
      diffs: [diff(read(old), read(next))],
      dropped: [],
      fresh: [],
    };
  const [before, after] = [reportsIn(old, options), reportsIn(next, options)];
  const only = (these: Map<string, Report>, those: Map<string, Report>): Report[] =>
    [...these].flatMap(([key, report]) => (those.has(key) ? [] : report));
  return {
    diffs: [...after].flatMap(([key, report]) => (before.has(key) ? diff(before.get(key) as Report, report) : [])),
    dropped: only(before, after),
    fresh: only(after, before),
  };
}

function reportsIn(path: string, options: DiffFilesOptions): Map<string, Report> {
  const all = readReports([path], options).map(({ file, report }) => ({ file, report: maskedReport(report) }));
  const entries = Array.from(byPair(all), ([key, stored]) => {
    // Some cases may have been run again into the same folder.
    const [first, second] = (stored.some(isMainReport) ? stored.filter(isMainReport) : stored) as typeof stored;
    if (second === undefined) return [key, first.report] as const;
    const hint = "Merge shards first, or name two files.";
    throw new InvigilError(`is of the same suite and subject as ${first.file}`, { place: { file: second.file }, hint });
  });
  return new Map(entries);
}
