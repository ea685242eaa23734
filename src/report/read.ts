import { join } from "node:path";
import { checkedAsIs, checkFormat } from "../documents/check.ts";
import type { Document, ReadOptions } from "../documents/document.ts";
import { type LongList, parseInPieces } from "../documents/pieces/json-object.ts";
import { PlacedSyntaxError } from "../documents/pieces/json-window.ts";
import { InvigilError, isInvigilError } from "../errors.ts";
import { textOfHead } from "../files/encoding.ts";
import { inputNamesIn } from "../files/folders.ts";
import { shownPath, statOf } from "../files/read.ts";
import { textChunks } from "../files/text-chunks.ts";
import { groupBy } from "../group-by.ts";
import {
  HIGHEST_MAX_DEPTH,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  membersOf,
  objectFrom,
} from "../json/index.ts";
import type { Result } from "../judge/result.ts";
import { lazyMap } from "../list.ts";
import { SpooledList } from "../memory/spooled-list.ts";
import { MIB } from "../settings/setting.ts";
import { reportFormat, resultFormat } from "./format.ts";
import type { StoredReport } from "./merge.ts";
import { REPORT_FORMAT, type Report } from "./report.ts";
import { findContradiction, isSealed } from "./verify.ts";

/** In MiB. */
export const DEFAULT_MAX_REPORT = 2048;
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

export const jsonFilesIn = (folder: string): string[] =>
  inputNamesIn(folder).flatMap((name) => (/\.json$/i.test(name) ? join(folder, name) : []));

/** The files that paths name. A folder stands for the `.json` files directly in it. */
export function reportFiles(paths: readonly string[]): string[] {
  return paths.flatMap((path) => {
    if (!statOf(path)?.isDirectory()) return path;
    const files = jsonFilesIn(path);
    if (files.length > 0) return files;
    throw new InvigilError("holds no .json file, and so no report", {
      place: { file: shownPath(path) },
      hint: NO_REPORT,
    });
  });
}

export const readReports = (paths: readonly string[], options: ReadReportOptions): StoredReport[] =>
  reportFiles(paths).map((file) => readReportFile(file, options));

/** Reads a report without losing anything, and refuses one whose digest or counts are not those of its content. */
export function readReportFile(path: string, options: ReadReportOptions): StoredReport {
  const file = shownPath(path);
  const place = { file };
  const results = new SpooledList<Json>();
  const head = headIn(path, results, options);
  const value = isObject(head) && isArray(head.results) ? withResults(head, results) : head;
  const hasParts = isObject(value) && ["suite", "subject", "results"].every((name) => Object.hasOwn(value, name));
  const format = isObject(value) ? value.format : undefined;
  const ours = typeof format === "string" && format.startsWith("invigil/");
  if (isObject(value) && (format === REPORT_FORMAT || hasParts) && !isSealed(value))
    throw new AlteredReport("has been altered: its digest is not that of its content", { place });
  if (!ours) throw new InvigilError("is not an Invigil report", { place, hint: NO_REPORT });

  const documentOf = (part: Json): Document => ({ value: part, at: () => place });
  checkFormat(documentOf(head), REPORT_FORMAT);
  checkedAsIs(documentOf(head), reportFormat);
  const report = value as unknown as Report;
  // Each result's shape is checked as it is read for this, which saves a pass over the spool.
  const checkedResults = lazyMap(results, (result) => checkedAsIs(documentOf(result), resultFormat) as Result);
  const contradiction = findContradiction({ ...report, results: checkedResults });
  if (contradiction) throw new AlteredReport(`has been altered: ${contradiction}`, { place });
  return { file, report };
}

const withResults = (head: JsonObject, results: unknown): JsonObject =>
  objectFrom(membersOf(head).map(([name, part]) => [name, name === "results" ? (results as Json) : part]));

/** All of a file but its results, which go to the list. */
function headIn(path: string, results: SpooledList<Json>, options: ReadReportOptions): Json {
  const { maxReport = DEFAULT_MAX_REPORT, onRead } = options;
  const file = shownPath(path);
  if ((statOf(path)?.size ?? 0) > maxReport * MIB) {
    const hint = "Raise it with --max-report MIB.";
    throw new InvigilError(`is larger than the limit of ${maxReport} MiB`, { place: { file }, hint });
  }
  let isEmpty = true;
  function* chunks(): Generator<string> {
    for (const chunk of textChunks(path, { maxFile: Infinity, onRead })) {
      isEmpty &&= chunk.trim() === "";
      yield chunk;
    }
  }
  try {
    const list: LongList = { name: "results", onItem: ({ value, piece: [text] }) => results.push(value, text) };
    return parseInPieces(file, chunks(), list, { maxDepth: HIGHEST_MAX_DEPTH + ENVELOPE }).value;
  } catch (error) {
    const damaged = startsAsReport(path);
    if (!(error instanceof PlacedSyntaxError)) {
      const isNotText = isInvigilError(error) && error.place?.line !== undefined;
      throw damaged && isNotText
        ? new AlteredReport("has been altered: it is not UTF-8 text", { place: { file } })
        : error;
    }
    const { place, message } = error;
    if (damaged) throw new AlteredReport(`has been altered or cut short: ${message}`, { place });
    throw new InvigilError(`is not an Invigil report: ${isEmpty ? "it is empty" : message}`, {
      place,
      hint: NO_REPORT,
    });
  }
}

/** Recognises a report by either of its first two members, as the other may be damaged. */
const startsAsReport = (path: string): boolean => /"invigil\/report@|"suite":\{"name":/.test(textOfHead(path, 256));

/** The reports of each pair of suite and subject, by their names. */
export const byPair = (stored: readonly StoredReport[]): Map<string, [StoredReport, ...StoredReport[]]> =>
  groupBy(stored, ({ report }) => JSON.stringify([report.suite.name, report.subject.name]));
