import { type JsonSyntaxError, Reader } from "../../json/index.ts";

/** The likely cause of a syntax error in a file's text, where that is not at the place of the error. */
export function jsonHint(error: JsonSyntaxError, text: string): string | undefined {
  if (error.message.startsWith("nested")) return "Raise it with --max-depth N.";
  const fence = /^[ \t]*(?:```|~~~)/m.exec(text);
  if (fence) return `Line ${text.slice(0, fence.index).split("\n").length} is a Markdown code fence. Remove it.`;
  if (!/^expected the end|found the end/.test(error.message)) return undefined;
  const values = valuesIn(text);
  if (values.length === 0) return undefined;
  if (values.length === 1) {
    return "This is one JSON value over several lines, and JSON Lines has a value on each line. Name the file .json.";
  }
  if (values.length === text.match(/^[ \t]*\S/gm)?.length) {
    return "This is JSON Lines, with a value on each line. Name the file .jsonl.";
  }
  return `These are ${values.length} JSON values, one after another. An import rule reads them with "as: json-stream".`;
}

/** Empty unless the whole text is a series of JSON values. */
function valuesIn(text: string): unknown[] {
  const reader = new Reader(text, { lenient: true });
  const values = [];
  try {
    while (reader.skipSpace() >= 0) values.push(reader.value(0));
    return values;
  } catch {
    return [];
  }
}
