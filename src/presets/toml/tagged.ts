import {
  isArray,
  isObject,
  type Json,
  type Mismatch,
  type Path,
  printPointer,
  valueAt,
} from "../../suite/module-api.ts";
import { scalarKey } from "./scalars.ts";

type Scalar = { readonly type: string; readonly value: string };

const isScalar = (value: Json | undefined): value is Scalar =>
  isObject(value) &&
  Object.keys(value).length === 2 &&
  typeof value.type === "string" &&
  typeof value.value === "string";

export function withIntegersAsFloats(tagged: Json): Json {
  if (isScalar(tagged)) return tagged.type === "integer" ? { ...tagged, type: "float" } : tagged;
  if (isArray(tagged)) return tagged.map(withIntegersAsFloats);
  if (!isObject(tagged)) return tagged;
  return Object.fromEntries(Object.entries(tagged).map(([name, part]) => [name, withIntegersAsFloats(part)]));
}

/** The first place at which two documents in toml-test's tagged JSON differ in meaning. */
export function taggedMismatch(
  expected: Json | undefined,
  actual: Json | undefined,
  path: Path = [],
): Mismatch | undefined {
  const here = (message?: string): Mismatch => ({ message, pointer: printPointer(path) || undefined });
  if (isScalar(expected)) {
    if (!isScalar(actual) || actual.type !== expected.type) return here();
    const key = scalarKey(actual.type, actual.value);
    if (key === undefined) return here(`${JSON.stringify(actual.value)} is not a well-formed ${actual.type}.`);
    return key === scalarKey(expected.type, expected.value) ? undefined : here();
  }
  if (!(isArray(expected) && isArray(actual)) && !(isObject(expected) && isObject(actual))) return here();
  for (const step of new Set([...Object.keys(expected), ...Object.keys(actual)])) {
    const mismatch = taggedMismatch(valueAt(expected, [step]), valueAt(actual, [step]), [...path, step]);
    if (mismatch) return mismatch;
  }
  return undefined;
}
