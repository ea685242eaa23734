// The public forms of the JSON functions that take options, for suite modules, which may have no types.

import * as z from "zod/mini";
import { type CompareOptions, jsonEqual as equal } from "../json/compare.ts";
import { type ParseOptions, parseJson as parse } from "../json/parse.ts";
import { isNumber, type Json } from "../json/value.ts";
import { CALLBACK, oneOf, SWITCH } from "../settings/argument-schemas.ts";
import { checkedOptions } from "../settings/arguments.ts";
import { numberSchema } from "../settings/schemas.ts";

const PARSE_OPTIONS = {
  maxDepth: numberSchema({ min: 0 }),
  repeats: oneOf("keep", "refuse"),
  lenient: SWITCH,
  onItem: CALLBACK,
  onGrowth: CALLBACK,
};

const TOLERANCE = z.custom((value) => isNumber(value as Json) && Number(value) >= 0, "a number, 0 or more");
const POINTERS = z.array(z.string("text"), "a list of pointers");

const COMPARE_OPTIONS = {
  normalize: z.array(z.unknown(), "a list"),
  numbers: oneOf("value", "typed", "text", "double"),
  tolerance: TOLERANCE,
  relativeTolerance: TOLERANCE,
  signedZero: SWITCH,
  memberOrder: SWITCH,
  javascriptDates: SWITCH,
  unordered: POINTERS,
  ordered: POINTERS,
  ignore: POINTERS,
};

/** Reads JSON text without losing a number's spelling, the order of members or a repeated member. */
export function parseJson(text: string, options?: ParseOptions): Json {
  // `lines.map(parseJson)` passes an index.
  if (options === undefined || typeof options === "number") return parse(text);
  return parse(text, checkedOptions("parseJson()", options, PARSE_OPTIONS));
}

/** Whether two values are equal under a case's `compare`. It applies no normalizer. */
export const jsonEqual = (a: Json, b: Json, options?: CompareOptions): boolean =>
  equal(a, b, options && checkedOptions("jsonEqual()", options, COMPARE_OPTIONS));
