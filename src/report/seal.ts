import { digestOf } from "../json/digest.ts";
import { byCodePoint, printJson, quote } from "../json/print.ts";
import { type CitedGap, countsOf, REPORT_FORMAT, type Report } from "./report.ts";

export type ReportContent = Omit<Report, "format" | "counts" | "digest">;

/** Completes a report: counts the results, sorts the gaps and problems, and adds the digest. */
export function seal({ suite, subject, selection, gaps = [], results, problems }: ReportContent): Report {
  const cited = distinct(
    gaps.map(({ id, reason, link }): CitedGap => ({ id, reason, link })),
    ({ id }) => id,
  );
  const body: Omit<Report, "digest"> = {
    format: REPORT_FORMAT,
    suite,
    subject,
    ...(selection && { selection }),
    counts: countsOf(results),
    ...(cited.length > 0 && { gaps: cited }),
    results,
    problems: distinct(
      problems.map(({ reason, message }) => ({ reason, message })),
      ({ message }) => message,
    ),
  };
  return { ...body, digest: digestOf(body) };
}

function distinct<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  const byKey = new Map(items.map((item) => [keyOf(item), item]));
  return [...byKey].sort(([a], [b]) => byCodePoint(a, b)).map(([, item]) => item);
}

/** A report's file: a line for each result, so that two reports compare well in version control. */
export function printReport(report: Report): string {
  const members = Object.entries(report).map(([name, value]) => {
    const text =
      Array.isArray(value) && value.length > 0 ? `[\n${value.map(printJson).join(",\n")}\n]` : printJson(value);
    return `${quote(name)}:${text}`;
  });
  return `{\n${members.join(",\n")}\n}\n`;
}
