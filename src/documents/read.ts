import { extname } from "node:path";
import { InvigilError } from "../errors.ts";
import { textOf } from "../text/bytes.ts";
import type { Document, ReadOptions } from "./document.ts";
import { MIB, readBytes, readText, shownPath } from "./files.ts";
import { jsonDocument, jsonLinesDocument } from "./formats/json.ts";

/** YAML reads at about 1 MB a second, and takes a hundred times its size in memory. */
const DEFAULT_MAX_YAML = 8 * MIB;

export function syntaxOf(file: string): "json" | "lines" | "yaml" {
  const extension = extname(file).toLowerCase();
  if (extension === ".json" || extension === ".jsonc") return "json";
  return extension === ".jsonl" || extension === ".ndjson" ? "lines" : "yaml";
}

/** Reads JSON, JSON Lines (as a list) or YAML, by the file's extension, losing nothing. */
export async function readDocument(file: string, options: ReadOptions = {}): Promise<Document> {
  if (options.strict) return strictDocument(file, options);
  const syntax = syntaxOf(file);
  if (syntax === "yaml") {
    const text = readText(file, options.maxFile ?? DEFAULT_MAX_YAML);
    const { yamlDocument } = await import("./formats/yaml.ts");
    return yamlDocument(shownPath(file), text, options);
  }
  return (syntax === "json" ? jsonDocument : jsonLinesDocument)(
    shownPath(file),
    readText(file, options.maxFile),
    options,
  );
}

function strictDocument(file: string, options: ReadOptions): Document {
  const text = textOf(readBytes(file, options.maxFile));
  if (text !== undefined && !text.startsWith("\ufeff")) return jsonDocument(shownPath(file), text, options);
  throw new InvigilError(text === undefined ? "is not UTF-8 text" : "starts with a byte-order mark", {
    place: { file: shownPath(file), line: 1, column: 1 },
    hint: "This suite's own tools read only UTF-8 without a byte-order mark.",
  });
}
