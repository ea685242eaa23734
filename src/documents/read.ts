import { InvigilError, isInvigilError } from "../errors.ts";
import { decode } from "../files/encoding.ts";
import { readBytes, shownPath } from "../files/read.ts";
import { textOf } from "../text/bytes.ts";
import type { Document, FormatOptions, ReadOptions } from "./document.ts";
import { type FormatName, formatOf, TEXT_FORMATS, type TextFormat } from "./formats/table.ts";

/** Reads a file without losing anything. The default format is that of its extension, or else YAML. */
export async function readDocument(
  file: string,
  options: ReadOptions = {},
  name: FormatName = formatOf(file) ?? "yaml",
): Promise<Document> {
  const bytes = readBytes(file, withFormatLimit(file, options, options.strictJson ? "json" : name));
  const { parse } = await TEXT_FORMATS[options.strictJson ? "json" : name].load();
  return parse(shownPath(file), options.strictJson ? strictText(file, bytes) : decode(file, bytes), options);
}

const SAY_FORMAT =
  'Its extension is not that of a known format, so it was read as YAML. Say what it is with "as", or use "regex" or "read".';

/** Reads a suite's data. A file whose format is neither given nor told by its name must really be YAML. */
export async function readData(file: string, options: FormatOptions, as?: FormatName): Promise<Document> {
  if (options.strictJson) return readDocument(file, options);
  const known = as ?? formatOf(file);
  const name = known ?? "yaml";
  const whole = decode(file, readBytes(file, withFormatLimit(file, options, name)));
  // Only a table's parser can tell a comment from a line of a quoted cell.
  const text = isTable(name) ? whole : withoutComments(whole, options.comment);
  const { parse } = await TEXT_FORMATS[name].load();
  let document: Document;
  try {
    document = parse(shownPath(file), text, options);
  } catch (error) {
    if (known || !isInvigilError(error)) throw error;
    throw Object.assign(error, { hint: [error.hint, SAY_FORMAT].filter(Boolean).join(" ") });
  }
  // Nearly any text is valid YAML: one long scalar, with its lines run together.
  const { value } = document;
  if (known || typeof value !== "string" || text.includes(value) || isMarked(text, document)) return document;
  throw new InvigilError("is plain text, not YAML data", { place: document.at([]), hint: SAY_FORMAT });
}

/** Whether a YAML scalar is in quotes, is a block, or follows a document marker. */
function isMarked(text: string, document: Document): boolean {
  const { line = 1, column = 1 } = document.at([]);
  return /^(?:%YAML|---\s)/.test(text) || /["'|>]/.test(text.split(/\r\n?|\n/, line)[line - 1]?.[column - 1] ?? "");
}

export const isTable = (name: FormatName | undefined): boolean => name === "csv" || name === "tsv";

/** Comments become empty lines, so that the others keep their numbers. */
export const withoutComments = (text: string, prefix: string | undefined): string =>
  prefix === undefined ? text : text.replace(/[^\r\n]+/g, (line) => (line.startsWith(prefix) ? "" : line));

/** The options, with the format's own limit where they set none. */
export function withFormatLimit(
  file: string,
  options: ReadOptions,
  name: FormatName = formatOf(file) ?? "yaml",
): ReadOptions {
  return { ...options, maxFile: options.maxFile ?? (TEXT_FORMATS[name] as TextFormat).maxFile };
}

function strictText(file: string, bytes: Buffer): string {
  const text = textOf(bytes);
  if (text !== undefined && !text.startsWith("\ufeff")) return text;
  throw new InvigilError(text === undefined ? "is not UTF-8 text" : "starts with a byte-order mark", {
    place: { file: shownPath(file), line: 1, column: 1 },
    hint: "This suite's own tools read only UTF-8 without a byte-order mark.",
  });
}
