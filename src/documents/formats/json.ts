import { InvigilError, type Place } from "../../errors.ts";
import type { Json, Path } from "../../json/index.ts";
import {
  HIGHEST_MAX_DEPTH,
  type ParseOptions as JsonOptions,
  JsonSyntaxError,
  parseJson,
  Reader,
} from "../../json/index.ts";
import { watchHeap } from "../../memory/heap.ts";
import { once } from "../../once.ts";
import { type Entry, type FormatOptions, type Outline, placesIn } from "../document.ts";
import { jsonHint } from "./json-mistakes.ts";
import type { Parser } from "./table.ts";

export const parse: Parser = (file, text, options) => {
  const placeOf = placesIn(file, text);
  const root = entryAt(text, 0);
  return {
    value: parseAt(text, 0, placeOf, options, () => text),
    at: (path) => placeOf(offsetOf(root, path)),
    outline: root.inside,
  };
};

/** `start` is the offset of `text` in its file's text, which `whole` gives. */
export function parseAt(
  text: string,
  start: number,
  placeOf: (offset: number) => Place,
  options: FormatOptions,
  whole: () => string,
): Json {
  try {
    return parseJson(text, syntaxOf(options));
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    throw new InvigilError(error.message, { place: placeOf(start + error.offset), hint: jsonHint(error, whole()) });
  }
}

/** @internal */
export const syntaxOf = ({ maxDepth, repeats, strictJson, exact, onGrowth }: FormatOptions): JsonOptions => ({
  maxDepth,
  repeats: strictJson ? "refuse" : repeats,
  lenient: !strictJson && !exact,
  // An answer is limited in size, and an error here would count against the subject.
  onGrowth,
  onItem: exact ? undefined : watchHeap,
});

/** Where the entry at a path starts, or the last one on the way that exists. */
export function offsetOf(root: Entry, path: Path): number {
  let entry = root;
  for (const step of path) {
    const next = entry.inside()?.entries.get(String(step));
    if (next === undefined) break;
    entry = next;
  }
  return entry.start;
}

/** The value that starts at or after an offset. Its text is read again on demand, so loading pays nothing for places. */
export function entryAt(text: string, from: number): Entry {
  const reader = new Reader(text, { lenient: true, maxDepth: HIGHEST_MAX_DEPTH });
  const peek = (): string => {
    reader.skipSpace();
    return text.charAt(reader.at);
  };
  const entry = (start: number, valueStart: number, end: number): Entry => {
    return { start, valueStart, end, inFlow: true, shared: false, inside: once(() => outlineAt(valueStart)) };
  };
  const outlineAt = (offset: number): Outline | undefined => {
    reader.at = offset;
    const opener = peek();
    if (opener !== "{" && opener !== "[") return undefined;
    const opened = reader.at++;
    const entries = new Map<string, Entry>();
    while (!"]}".includes(peek())) {
      const start = reader.at;
      const name = opener === "{" ? (reader.value(0) as string) : String(entries.size);
      if (opener === "{" && peek() === ":") reader.at++;
      const valueStart = reader.at;
      reader.value(0);
      entries.set(name, entry(start, valueStart, reader.at));
      if (peek() === ",") reader.at++;
    }
    return { style: "flow", start: opened, entries };
  };
  reader.at = from;
  peek();
  return entry(reader.at, reader.at, text.length);
}
