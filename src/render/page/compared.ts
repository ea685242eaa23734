import {
  firstDifference,
  isArray,
  isNumber,
  isObject,
  type Json,
  memberOf,
  membersOf,
  objectFrom,
  parsePointer,
  prettyJson,
  printJson,
  printPointer,
  typeOf,
  valueAt,
} from "../../json/index.ts";
import { afterNormalizing, type Result } from "../../judge/result.ts";
import { hexOf } from "../explain/byte-diff.ts";
import { closestSidesOf, sidesOf } from "../explain/sides.ts";

/** Past this many characters, only the parts of two nested values that differ are compared. */
const MAX_NESTED = 200_000;
/** A diff of values with fewer lines than this is seen at a glance, wherever the wrong part lies. */
const FEW_LINES = 24;
/** Shorter numbers can be compared by eye. */
const LONG_NUMBER = 20;

/** The two texts of a diff. */
export interface Compared {
  readonly form: "text" | "number" | "json" | "hex";
  readonly expected: string;
  readonly got: string;
  /** It holds all of the answer, and not just the part at the result's pointer. */
  readonly isWhole: boolean;
}

export const isNested = (value: Json | undefined): boolean => isArray(value) || isObject(value);

/** Undefined where a diff would not help. */
export function comparedIn(result: Result): Compared | undefined {
  const compared = result.reason === "mismatch" ? textsOf(afterNormalizing(result)) : undefined;
  return compared?.expected === compared?.got ? undefined : compared;
}

function textsOf(result: Result): Compared | undefined {
  const { expect, pointer = "" } = result;
  const sides = sidesOf(result) ?? closestSidesOf(result);
  if (sides === undefined) return undefined;
  if (sides.type === "bytes") {
    const [expected = "", got = ""] = sides.items.map(hexOf);
    return { form: "hex", expected, got, isWhole: true };
  }
  // Under `includes`, a diff of the whole would mark all the members that the oracle leaves open.
  const whole = expect?.includes === undefined && !hidesWrongPart(sides.items as [Json, Json], pointer);
  const path = whole ? [] : (parsePointer(pointer) ?? []);
  const [expected, got] = sides.items.map((value) => valueAt(value, path));
  if (expected === undefined || got === undefined || typeOf(expected) !== typeOf(got)) return undefined;
  const isWhole = path.length === 0;
  if (typeof got === "string") return { form: "text", expected: expected as string, got, isWhole };
  const ordered = result.compare?.memberOrder ? got : orderedLike(expected, got);
  const texts = { expected: prettyJson(expected), got: prettyJson(ordered), isWhole };
  if (isNested(got)) return { form: "json", ...texts };
  const isLong = Math.max(texts.expected.length, texts.got.length) > LONG_NUMBER;
  return isNumber(got) && isLong ? { form: "number", ...texts } : undefined;
}

/** Whether a diff of the whole is too large, or would bury the wrong part under differences that are allowed. */
function hidesWrongPart([expected, got]: [Json, Json], pointer: string): boolean {
  if (printJson([expected, got]).length > MAX_NESTED) return true;
  const first = firstDifference(expected, got, { numbers: "text" });
  return printPointer(first?.path ?? []) !== pointer && prettyJson(got).split("\n").length >= FEW_LINES;
}

/** A value with its members in the order of a model's, for when their order is not what is wrong. */
function orderedLike(model: Json | undefined, value: Json): Json {
  if (isArray(model) && isArray(value)) return value.map((item, at) => orderedLike(model[at], item));
  if (!isObject(model) || !isObject(value)) return value;
  const ranks = new Map(membersOf(model).map(([name], at) => [name, at]));
  const rank = (name: string): number => ranks.get(name) ?? Number.MAX_SAFE_INTEGER;
  return objectFrom(
    membersOf(value)
      .toSorted(([a], [b]) => rank(a) - rank(b))
      .map(([name, item]) => [name, orderedLike(memberOf(model, name), item)]),
  );
}
