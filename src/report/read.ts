import { readdirSync } from "node:fs";
import { join } from "node:path";
import { checkedAsIs, checkFormat } from "../documents/check.ts";
import { type Document, placesIn, type ReadOptions } from "../documents/document.ts";
import { causeOf, decode, headOf, MIB, readBytes, shownPath, statOf } from "../documents/files.ts";
import { InvigilError } from "../errors.ts";
import { groupBy } from "../group-by.ts";
import { HIGHEST_MAX_DEPTH, isObject, type Json, JsonSyntaxError, parseJson } from "../json/index.ts";
import { reportFormat } from "./format.ts";
import type { StoredReport } from "./merge.ts";
import { REPORT_FORMAT, type Report } from "./report.ts";
import { findContradiction, isSealed } from "./verify.ts";

export const DEFAULT_MAX_REPORT = 256;
/** No string in Node.js is longer than 512 MiB. */
export const HIGHEST_MAX_REPORT = 500;
/** The levels of a report, a result and an oracle that lie around a value. */
const ENVELOPE = 32;

const NO_REPORT = "invigil run writes one with --report FILE or --out FOLDER.";

/** The file is, or once was, a report, and is not as a run wrote it. */
export class AlteredReport extends InvigilError {}

export interface ReadReportOptions {
  /** In MiB. */
  readonly maxReport?: number | undefined;
  /** @internal */
  readonly onRead?: ReadOptions["onRead"];
}

/** The files that paths name. A folder stands for the `.json` files directly in it. */
export function reportFiles(paths: readonly string[]): string[] {
  return paths.flatMap((path) => {
    if (!statOf(path)?.isDirectory()) return path;
    const place = { file: shownPath(path) };
    let names: string[];
    try {
      names = readdirSync(path).filter((name) => /^[^.].*\.json$/is.test(name));
    } catch (error) {
      throw new InvigilError(`cannot be read: ${causeOf(error)}`, { place });
    }
    if (names.length === 0) throw new InvigilError("holds no .json file, and so no report", { place, hint: NO_REPORT });
    return names.sort().map((name) => join(path, name));
  });
}

export const readReports = (paths: readonly string[], options: ReadReportOptions): StoredReport[] =>
  reportFiles(paths).map((file) => readReport(file, options));

/** Reads a report without losing anything, and refuses one whose digest or counts are not those of its content. */
export function readReport(path: string, options: ReadReportOptions): StoredReport {
  const file = shownPath(path);
  const place = { file };
  const value = jsonIn(path, options);
  const hasParts = isObject(value) && ["suite", "subject", "results"].every((name) => Object.hasOwn(value, name));
  const format = isObject(value) ? value.format : undefined;
  const ours = typeof format === "string" && format.startsWith("invigil/");
  if (isObject(value) && (format === REPORT_FORMAT || hasParts) && !isSealed(value))
    throw new AlteredReport("has been altered: its digest is not that of its content", { place });
  if (!ours) throw new InvigilError("is not an Invigil report", { place, hint: NO_REPORT });

  const document: Document = { value, at: () => place };
  checkFormat(document, REPORT_FORMAT);
  const report = checkedAsIs(document, reportFormat) as Report;
  const contradiction = findContradiction(report);
  if (contradiction) throw new AlteredReport(`has been altered: ${contradiction}`, { place });
  return { file, report };
}

function jsonIn(path: string, { maxReport = DEFAULT_MAX_REPORT, onRead }: ReadReportOptions): Json {
  const file = shownPath(path);
  if ((statOf(path)?.size ?? 0) > maxReport * MIB) {
    const hint = `Raise it with --max-report MIB, up to ${HIGHEST_MAX_REPORT}.`;
    throw new InvigilError(`is larger than the limit of ${maxReport} MiB`, { place: { file }, hint });
  }
  let text = "";
  try {
    text = decode(path, readBytes(path, { maxFile: Infinity, onRead }));
    return parseJson(text, { maxDepth: HIGHEST_MAX_DEPTH + ENVELOPE });
  } catch (error) {
    const damaged = startsAsReport(path);
    if (!(error instanceof JsonSyntaxError)) {
      throw damaged ? new AlteredReport("has been altered: it is not UTF-8 text", { place: { file } }) : error;
    }
    const place = placesIn(file, text)(error.offset);
    if (damaged) throw new AlteredReport(`has been altered or cut short: ${error.message}`, { place });
    const cause = text.trim() === "" ? "it is empty" : error.message;
    throw new InvigilError(`is not an Invigil report: ${cause}`, { place, hint: NO_REPORT });
  }
}

/** Recognises a report by either of its first two members, as the other may be damaged. */
const startsAsReport = (path: string): boolean =>
  /"invigil\/report@|"suite":\{"name":/.test(headOf(path, 256).toString("latin1"));

/** The reports of each pair of suite and subject, by their names. */
export const byPair = (stored: readonly StoredReport[]): Map<string, [StoredReport, ...StoredReport[]]> =>
  groupBy(stored, ({ report }) => JSON.stringify([report.suite.name, report.subject.name]));
