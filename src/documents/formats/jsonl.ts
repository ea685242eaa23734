import { type Place, printPlace } from "../../errors.ts";
import { isArray, isObject, type Json } from "../../json/index.ts";
import { type Entry, placesIn } from "../document.ts";
import { entryAt, offsetOf, parseAt } from "./json.ts";
import type { Parser } from "./table.ts";

export const IN_A_FILE = { lines: /[^\r\n]+/g, skipped: /^\s*(?:$|\/\/)/ };
/** Only LF ends a line, and only JSON's own white space makes one blank. */
const IN_A_VALUE = { lines: /[^\n]+/g, skipped: /^[ \t\r]*$/ };

/** JSON Lines, as a list. */
export const parse: Parser = (file, text, options) => {
  const placeOf = placesIn(file, text);
  const value: Json[] = [];
  const starts: number[] = [];
  const entries = new Map<number, Entry>();
  const { lines, skipped } = options.exact ? IN_A_VALUE : IN_A_FILE;
  for (const { 0: line, index } of text.matchAll(lines)) {
    if (skipped.test(line)) continue;
    value.push(parseAt(line, index, placeOf, options, () => text));
    starts.push(index);
  }
  return {
    value,
    warnings: value.length === 1 ? oneListWarnings(value[0] as Json, placeOf(starts[0] as number)) : [],
    at([item, ...rest]) {
      const start = starts[Number(item)] ?? 0;
      if (!entries.has(start)) entries.set(start, entryAt(text, start));
      return placeOf(offsetOf(entries.get(start) as Entry, rest));
    },
  };
};

export const oneListWarnings = (only: Json, place: Place): string[] =>
  isArray(only) && only.length > 0 && only.every(isObject)
    ? [`${printPlace(place)}  this JSON array is one line, and so one item. Name the file .json`]
    : [];
