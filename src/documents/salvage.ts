import { decode, headOf } from "./files.ts";

const HEAD = 256 * 1024;

/** The top-level texts of a YAML or JSON file that did not load, as far as they can still be made out. */
export async function salvageTexts(file: string): Promise<Partial<Record<string, string>>> {
  const { isMap, isScalar, parseDocument } = await import("yaml");
  const bytes = headOf(file, HEAD);
  let text: string;
  try {
    text = decode(file, bytes);
  } catch {
    text = bytes.toString();
  }
  const textsIn = (yaml: string): [unknown, string][] => {
    const { contents } = parseDocument(yaml, { uniqueKeys: false });
    return (isMap(contents) ? contents.items : []).flatMap(({ key, value }): [unknown, string][] =>
      isScalar(key) && isScalar(value) && typeof value.value === "string" ? [[key.value, value.value]] : [],
    );
  };
  // The parser goes on after an error, but may take the rest for part of the broken value. So lines are also read alone.
  const indent = /^\s*\{\r?\n([ \t]*)/.exec(text)?.[1] ?? "";
  const lines = text.match(new RegExp(`^${indent}"?\\w+"?:.*`, "gm")) ?? [];
  return Object.fromEntries([text, ...lines.map((line) => line.trim().replace(/",$/, '"'))].flatMap(textsIn));
}
