import type { Document, ReadOptions } from "../../documents/document.ts";
import { formatOf } from "../../documents/formats/table.ts";
import { jsonLines } from "../../documents/pieces/json-lines.ts";
import { isTable, readData, withoutComments } from "../../documents/read.ts";
import { decode } from "../../files/encoding.ts";
import { readBytes, shownPath, statOf } from "../../files/read.ts";
import { toJson } from "../../json/index.ts";
import type { LeftOut } from "../left-out.ts";
import { importFunction, userError } from "../user-module.ts";
import { placeIn } from "./record-lines.ts";
import type { Reading } from "./rule.ts";
import type { RulePath } from "./rule-path.ts";

/** What the reading of one suite's files shares. */
export interface Loading {
  readonly root: string;
  readonly options: ReadOptions;
  /** Collects the paths of the user's modules that are used. */
  readonly code: string[];
  readonly leftOut: LeftOut;
  warn(message: string): void;
}

/** A smaller file takes little memory, and its cases are quicker to run from there. */
const STREAM_FROM = 64 * 1024;

/** The lines of a large file of JSON Lines, which are read as they are asked for. Undefined for any other file. */
export function streamOf(file: string, reading: Reading, options: ReadOptions): Iterable<Document> | undefined {
  const { as = formatOf(file), comment, regex, read, columns, separator } = reading;
  const isJsonLines = as === "jsonl" && (regex ?? read ?? columns ?? separator) === undefined && !options.strictJson;
  return isJsonLines && (statOf(file)?.size ?? 0) >= STREAM_FROM ? jsonLines(file, { ...options, comment }) : undefined;
}

/** `file` is absolute, and `path` is the same under the root. */
export type DataReader = (file: string, path: string) => Promise<Document>;

export async function dataReader(reading: Reading, site: RulePath, loading: Loading): Promise<DataReader> {
  const { as, columns, separator, comment, regex, read } = reading;
  const { options } = loading;
  const [way, second] = (["as", "regex", "read"] as const).filter((key) => reading[key] !== undefined);
  if (second) throw site.below(second).error(`"${way}" and "${second}" are two ways to read a file. Keep one`);
  const tableKey = (["columns", "separator"] as const).find((key) => reading[key] !== undefined);
  if (tableKey && way && !isTable(as)) throw site.below(tableKey).error(`"${tableKey}" is only for csv and tsv`);
  if (separator !== undefined && /^\\t$|["\r\n]/.test(separator)) {
    throw site.below("separator").error(`${separator} cannot separate cells`, 'A tab is "\\t", in double quotes.');
  }
  const textOf = (file: string): string => decode(file, readBytes(file, options));

  if (regex !== undefined) {
    const { regexReader } = await import("./regex.ts");
    const match = regexReader(regex, comment, site.below("regex"));
    return async (file) => match(shownPath(file), textOf(file));
  }
  if (read !== undefined) {
    const convert = await moduleReader(read, site.below("read"), loading);
    return async (file, path) => convert(withoutComments(textOf(file), comment), path, file);
  }
  return (file) => {
    const implied = tableKey && formatOf(file) !== "tsv" ? "csv" : undefined;
    return readData(file, { ...options, columns, separator, comment }, as ?? implied);
  };
}

async function moduleReader(
  written: string,
  site: RulePath,
  { options, code }: Loading,
): Promise<(text: string, path: string, file: string) => Promise<Document>> {
  const named = { suiteFile: site.place.file, place: site.place, form: "(text, path) => DATA" };
  const { file: module, call: read } = await importFunction(written, named, options);
  code.push(module);
  return async (text, path, file) => {
    const place = { file: shownPath(file) };
    try {
      const value = toJson(await read(text, path), options.maxDepth);
      return { value, at: (part) => placeIn(value, part, place.file) };
    } catch (error) {
      throw userError(error, { file: shownPath(module) }, `cannot read ${place.file}`);
    }
  };
}
