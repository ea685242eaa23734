import { InvigilError } from "../../errors.ts";
import { type Json, JsonSyntaxError, Reader } from "../../json/index.ts";
import { placesIn } from "../document.ts";
import { entryAt, offsetOf, syntaxOf } from "./json.ts";
import { jsonHint } from "./json-mistakes.ts";
import type { Parser } from "./table.ts";

/** Zero or more JSON values one after another, as jq writes them, as a list. */
export const parse: Parser = (file, text, options) => {
  const placeOf = placesIn(file, text);
  const reader = new Reader(text, syntaxOf(options));
  const value: Json[] = [];
  const starts: number[] = [];
  try {
    while (reader.skipSpace() >= 0) {
      // Otherwise 007 would be three numbers, and 2025-12 two.
      if (reader.at > 0 && /^\w[\w-]/.test(text.slice(reader.at - 1, reader.at + 1))) {
        reader.unexpected("a space between two values");
      }
      starts.push(reader.at);
      value.push(reader.value(0));
    }
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    throw new InvigilError(error.message, { place: placeOf(error.offset), hint: jsonHint(error, text) });
  }
  return { value, at: ([item, ...rest]) => placeOf(offsetOf(entryAt(text, starts[Number(item)] ?? 0), rest)) };
};
