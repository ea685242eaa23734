import { type Place, printPlace } from "../../errors.ts";
import { isArray, isObject, type Json } from "../../json/index.ts";
import { type ParseOptions, placesIn } from "../document.ts";
import { entryAt, offsetOf, parseAt } from "./json.ts";
import type { Parser } from "./table.ts";

/** JSON Lines, as a list. */
export const parse: Parser = (file, text, options) => {
  const placeOf = placesIn(file, text);
  const value: Json[] = [];
  const starts: number[] = [];
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    if (holdsNoItem(line, options)) continue;
    value.push(parseAt(line, index, placeOf, options, text));
    starts.push(index);
  }
  return {
    value,
    warnings: value.length === 1 ? oneListWarnings(value[0] as Json, placeOf(starts[0] as number)) : [],
    at: ([item, ...rest]) => placeOf(offsetOf(entryAt(text, starts[Number(item)] ?? 0), rest)),
  };
};

export const holdsNoItem = (line: string, { exact }: ParseOptions): boolean =>
  (exact ? /^\s*$/ : /^\s*(?:$|\/\/)/).test(line);

export const oneListWarnings = (only: Json, place: Place): string[] =>
  isArray(only) && only.length > 0 && only.every(isObject)
    ? [`${printPlace(place)}  this JSON array is one line, and so one item. Name the file .json`]
    : [];
