import * as yaml from "yaml";
import { textOfHead } from "../files/encoding.ts";

const HEAD = 256 * 1024;

/** The top-level texts of a YAML or JSON file that did not load, as far as they can still be made out. */
export function salvageTexts(file: string): Partial<Record<string, string>> {
  const text = textOfHead(file, HEAD);
  // The parser goes on after an error, but may take the rest for part of the broken value. So lines are also read alone.
  const indent = /^\s*\{\r?\n([ \t]*)/.exec(text)?.[1] ?? "";
  const lines = text.match(new RegExp(`^${indent}"?\\w+"?:.*`, "gm")) ?? [];
  return Object.fromEntries([text, ...lines.map((line) => line.trim().replace(/",$/, '"'))].flatMap(textsIn));
}

function textsIn(text: string): [unknown, string][] {
  try {
    const { contents } = yaml.parseDocument(text, { uniqueKeys: false });
    return (yaml.isMap(contents) ? contents.items : []).flatMap(({ key, value }): [unknown, string][] =>
      yaml.isScalar(key) && yaml.isScalar(value) && typeof value.value === "string" ? [[key.value, value.value]] : [],
    );
  } catch {
    // Nesting too deep for the stack.
    return [];
  }
}
