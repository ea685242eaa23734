// The public forms of the JSON functions that take options, for suite modules, which may have no types.

import { type CompareOptions, jsonEqual as equal } from "../json/compare.ts";
import { type ParseOptions, parseJson as parse } from "../json/parse.ts";
import { isNumber, type Json } from "../json/value.ts";
import { CALLBACK, checkedOptions, NUMBER, oneOf, type Rule, type Rules, rule, SWITCH, TEXTS } from "../options.ts";

const PARSE_RULES: Rules<ParseOptions> = {
  maxDepth: NUMBER,
  repeats: oneOf("keep", "refuse"),
  lenient: SWITCH,
  onItem: CALLBACK,
  onGrowth: CALLBACK,
};

const TOLERANCE: Rule = rule(NUMBER.wanted, (value) => isNumber(value as Json) && Number(value) >= 0);

const COMPARE_RULES: Rules<CompareOptions> = {
  normalize: rule("a list", Array.isArray),
  numbers: oneOf("value", "typed", "text", "double"),
  tolerance: TOLERANCE,
  relativeTolerance: TOLERANCE,
  signedZero: SWITCH,
  memberOrder: SWITCH,
  unordered: TEXTS,
  ignore: TEXTS,
};

/** Reads JSON text without losing a number's spelling, the order of members or a repeated member. */
export function parseJson(text: string, options?: ParseOptions): Json {
  // `lines.map(parseJson)` passes an index.
  if (options === undefined || typeof options === "number") return parse(text);
  return parse(text, checkedOptions("parseJson()", options, PARSE_RULES));
}

/** Whether two values are equal under a case's `compare`. It applies no normalizer. */
export const jsonEqual = (a: Json, b: Json, options?: CompareOptions): boolean =>
  equal(a, b, options && checkedOptions("jsonEqual()", options, COMPARE_RULES));
