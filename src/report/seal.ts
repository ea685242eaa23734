import { InvigilError } from "../errors.ts";
import { digestOf } from "../json/digest.ts";
import { byCodePoint, printJson, quote } from "../json/index.ts";
import { type CitedGap, countsOf, REPORT_FORMAT, type Report } from "./report.ts";

export type ReportContent = Omit<Report, "format" | "counts" | "digest">;

/** Completes a report: counts the results, sorts the gaps, problems and warnings, and adds the digest. */
export function seal(content: ReportContent): Report {
  const { suite, subject, selection, gaps = [], results, problems, warnings = [] } = content;
  const citations = gaps.map(
    ({ id, reason, link, flaky }): CitedGap => ({ id, reason, link, ...(flaky && { flaky }) }),
  );
  const cited = distinct(citations, "id");
  const storedProblems = problems.map(({ reason, message }) => ({ reason, message }));
  const body: Omit<Report, "digest"> = {
    format: REPORT_FORMAT,
    suite,
    subject,
    ...(selection && { selection }),
    counts: countsOf(results),
    ...(cited.length > 0 && { gaps: cited }),
    results,
    problems: distinct(storedProblems, "message"),
    ...(warnings.length > 0 && { warnings: distinct(warnings, "message") }),
  };
  return { ...body, digest: digestOf(body) };
}

function distinct<Key extends string, T extends Record<Key, string>>(items: readonly T[], key: Key): T[] {
  const byKey = new Map(items.map((item) => [item[key], item]));
  return [...byKey].sort(([a], [b]) => byCodePoint(a, b)).map(([, item]) => item);
}

/** A report's file: a line for each result, so that two reports compare well in version control. */
export function printReport(report: Report): string {
  if (!Array.isArray(report?.results))
    throw new InvigilError("printReport takes a report, such as the `report` of what run() gives");
  const members = Object.entries(report).map(([name, value]) => {
    const text =
      Array.isArray(value) && value.length > 0 ? `[\n${value.map(printJson).join(",\n")}\n]` : printJson(value);
    return `${quote(name)}:${text}`;
  });
  return `{\n${members.join(",\n")}\n}\n`;
}
