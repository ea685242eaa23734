import type { Json } from "../../json/index.ts";
import { placesIn } from "../document.ts";
import { entryAt, offsetOf, parseAt } from "./json.ts";
import type { Parser } from "./table.ts";

/** JSON Lines, as a list. */
export const parse: Parser = (file, text, options) => {
  const placeOf = placesIn(file, text);
  const value: Json[] = [];
  const starts: number[] = [];
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    if (/^\s*(?:$|\/\/)/.test(line)) continue;
    value.push(parseAt(line, index, placeOf, options));
    starts.push(index);
  }
  return { value, at: ([item, ...rest]) => placeOf(offsetOf(entryAt(text, starts[Number(item)] ?? 0), rest)) };
};
