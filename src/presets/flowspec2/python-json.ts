// The CTK's digests and comparisons are defined by what Python does with JSON, which is not RFC 8785.
import type { Json, Path } from "../../suite/module-api.ts";
import { canonicalJson, isArray, isNumber, isObject, JsonNumber, sha256, valueAt } from "../../suite/module-api.ts";

export interface InvalidPart {
  readonly path: Path;
  readonly cause: string;
}

type CauseIn = (part: Json, depth: number) => string | undefined;

/** Python's `int` reads no more digits than this. */
const MAX_DIGITS = 4300;
/** Python's own limit depends on the stack that is left: it gives up at a little under 500 levels. */
const MAX_DEPTH = 400;

const isFloat = (spelling: string): boolean => /[.eE]/.test(spelling);

/** A finite double as Python's `repr` spells it: `1.0`, `-0.0`, `1e-05`, `1e+16`. */
export function floatRepr(double: number): string {
  if (double === 0) return Object.is(double, -0) ? "-0.0" : "0.0";
  const [mantissa, power] = double.toExponential().split("e") as [string, string];
  const exponent = Number(power);
  if (exponent < -4 || exponent >= 16) return `${mantissa}e${power[0]}${power.slice(1).padStart(2, "0")}`;
  return Number.isInteger(double) ? `${double}.0` : String(double);
}

function withPythonNumbers(value: Json): Json {
  if (isNumber(value)) {
    const spelling = String(value);
    if (isFloat(spelling)) return new JsonNumber(floatRepr(Number(spelling)));
    return spelling === "-0" ? 0 : value;
  }
  if (isArray(value)) return value.map(withPythonNumbers);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, withPythonNumbers(item)]));
}

/** Compact JSON with sorted names, as Python writes it. The value must have no `unwritable` part. */
export const pythonJson = (value: Json): string => canonicalJson(withPythonNumbers(value));

export const pythonDigest = (value: Json): string => sha256(pythonJson(value));

/** The first place where Python's `==` finds two values unequal. For it `true`, `1` and `1.0` are equal. */
export function pythonDifference(a: Json | undefined, b: Json | undefined): Path | undefined {
  const inside = (steps: Iterable<string | number>): Path | undefined => {
    for (const step of steps) {
      const below = pythonDifference(valueAt(a, [step]), valueAt(b, [step]));
      if (below) return [step, ...below];
    }
    return undefined;
  };
  if (isArray(a) && isArray(b)) return inside((a.length > b.length ? a : b).keys());
  if (isObject(a) && isObject(b)) return inside(new Set([...Object.keys(a), ...Object.keys(b)]));
  return comparable(a) === comparable(b) ? undefined : [];
}

/** An integer equals a float only if it is the very number that the double holds: 10²² does, 10²³ doesn't. */
function comparable(value: Json | undefined): unknown {
  if (typeof value === "boolean") return BigInt(value);
  if (!isNumber(value)) return value;
  const spelling = String(value);
  if (!isFloat(spelling)) return BigInt(spelling);
  const double = Number(spelling);
  return Number.isInteger(double) ? BigInt(double) : double;
}

/** What stops Python from reading the value. */
export function unreadable(value: Json): InvalidPart | undefined {
  return findInvalid(value, [], (part, depth) => {
    if (depth > MAX_DEPTH) return `a value nested past the limit of ${MAX_DEPTH} levels`;
    const tooLong = isNumber(part) && !isFloat(String(part)) && String(part).replace("-", "").length > MAX_DIGITS;
    return tooLong ? `an integer of more than ${MAX_DIGITS} digits` : undefined;
  });
}

/** What stops Python from writing the value as UTF-8, and so from hashing it. */
export function unwritable(value: Json): InvalidPart | undefined {
  return findInvalid(value, [], (part) => {
    if (typeof part === "string") return part.isWellFormed() ? undefined : "a lone surrogate";
    const infinite = isNumber(part) && isFloat(String(part)) && !Number.isFinite(Number(part));
    return infinite ? "a float too large for a double" : undefined;
  });
}

function findInvalid(value: Json, path: Path, causeIn: CauseIn): InvalidPart | undefined {
  const cause = causeIn(value, path.length);
  if (cause !== undefined) return { path, cause };
  for (const [step, item] of isArray(value) ? value.entries() : isObject(value) ? Object.entries(value) : []) {
    const below = [...path, step];
    const invalid = findInvalid(step, below, causeIn) ?? findInvalid(item, below, causeIn);
    if (invalid) return invalid;
  }
  return undefined;
}
