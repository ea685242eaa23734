import { InvigilError } from "../errors.ts";
import { textOf } from "../text/bytes.ts";
import type { Document, ReadOptions } from "./document.ts";
import { decode, readBytes, shownPath } from "./files.ts";
import { type FormatName, formatOf, TEXT_FORMATS, type TextFormat } from "./formats/table.ts";

/** Reads a file without losing anything. The default format is that of its extension, or else YAML. */
export async function readDocument(
  file: string,
  options: ReadOptions = {},
  name: FormatName = formatOf(file) ?? "yaml",
): Promise<Document> {
  const bytes = readBytes(file, limitsFor(file, options, options.strict ? "json" : name));
  const { parse } = await TEXT_FORMATS[options.strict ? "json" : name].load();
  return parse(shownPath(file), options.strict ? strictText(file, bytes) : decode(file, bytes), options);
}

/** The options, with the format's own limit where they set none. */
export function limitsFor(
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
