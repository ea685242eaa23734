import { printPlace } from "../../errors.ts";
import { isArray, isObject, type Json } from "../../json/index.ts";
import { placesIn } from "../document.ts";
import { entryAt, offsetOf, parseAt } from "./json.ts";
import type { Parser } from "./table.ts";

/** JSON Lines, as a list. */
export const parse: Parser = (file, text, options) => {
  const placeOf = placesIn(file, text);
  const value: Json[] = [];
  const starts: number[] = [];
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    if ((options.exact ? /^\s*$/ : /^\s*(?:$|\/\/)/).test(line)) continue;
    value.push(parseAt(line, index, placeOf, options, text));
    starts.push(index);
  }
  const [only] = value;
  const isOneList = value.length === 1 && isArray(only) && only.length > 0 && only.every(isObject);
  const warnings = isOneList
    ? [`${printPlace(placeOf(starts[0] ?? 0))}  this JSON array is one line, and so one item. Name the file .json`]
    : [];
  return {
    value,
    warnings,
    at: ([item, ...rest]) => placeOf(offsetOf(entryAt(text, starts[Number(item)] ?? 0), rest)),
  };
};
