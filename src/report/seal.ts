import { InvigilError } from "../errors.ts";
import { digestInChunks } from "../json/digest.ts";
import { byCodePoint, chunked, type Json, printJson, quote, separated } from "../json/index.ts";
import { LazyList } from "../list.ts";
import { type CitedGap, countsOf, REPORT_FORMAT, type Report, type WholeReport } from "./report.ts";

export type ReportContent = Omit<Report, "format" | "strict" | "counts" | "digest"> & {
  readonly strict?: boolean | undefined;
};

/** Completes a report: counts the results, sorts the gaps, problems and warnings, and adds the digest. */
export function seal(content: ReportContent): Report {
  const { suite, subject, requirements, selection, strict, gaps = [], results, problems, warnings = [] } = content;
  const citations = gaps.map(
    ({ id, reason, link, flaky }): CitedGap => ({ id, reason, link, ...(flaky && { flaky }) }),
  );
  const cited = distinct(citations, "id");
  const storedProblems = problems.map(({ reason, message }) => ({ reason, message }));
  const counts = countsOf(results);
  const body: Omit<Report, "digest"> = {
    format: REPORT_FORMAT,
    suite,
    subject,
    // It is looked for right after the subject, by code that reads only the start of a report.
    ...(selection && { selection }),
    ...(requirements && { requirements }),
    ...(strict && counts.advisory !== undefined && { strict }),
    counts,
    ...(cited.length > 0 && { gaps: cited }),
    results,
    problems: distinct(storedProblems, "message"),
    ...(warnings.length > 0 && { warnings: distinct(warnings, "message") }),
  };
  return { ...body, digest: digestInChunks(body) };
}

function distinct<Key extends string, T extends Record<Key, string>>(items: readonly T[], key: Key): T[] {
  const byKey = new Map(items.map((item) => [item[key], item]));
  return [...byKey].sort(([a], [b]) => byCodePoint(a, b)).map(([, item]) => item);
}

/** A report's file: a line for each result, so that two reports compare well in version control. */
export function* reportChunks(report: Report): Generator<string> {
  for (const [at, [name, value]] of Object.entries(report).entries()) {
    yield `${at === 0 ? "{" : ","}\n${quote(name)}:`;
    if (!(Array.isArray(value) || value instanceof LazyList) || value.length === 0) {
      yield printJson(value as Json);
      continue;
    }
    yield "[\n";
    yield* chunked(separated(value, printJson, ",\n"));
    yield "\n]";
  }
  yield "\n}\n";
}

/** The text of a report's file. */
export function printReport(report: WholeReport): string {
  if (!Array.isArray(report?.results))
    throw new InvigilError("printReport takes a report, such as the `report` of what run() gives");
  return [...reportChunks(report)].join("");
}
