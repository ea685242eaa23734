import { type Json, printPointer } from "../../json/index.ts";
import type { PatternFailure } from "../patterns/match.ts";
import type { FailedPart } from "../result.ts";
import type { Mask } from "./mask.ts";

export type KeptPart = Partial<PatternFailure> & { readonly raw?: Json };

export function failedPart({ path, expected, actual, raw, length, moreParts }: KeptPart, mask: Mask): FailedPart {
  const key = path?.findLast((step) => typeof step === "string");
  return withoutUndefined({
    pointer: printPointer((path ?? []).map((step) => (typeof step === "string" ? mask.text(step) : step))),
    expected: expected === undefined ? undefined : mask.secrets.value(expected),
    actual: actual === undefined ? undefined : mask.value(actual, key),
    raw: raw === undefined ? undefined : mask.value(raw, key),
    length,
    moreParts,
  });
}

export function withoutUndefined<T extends object>(record: T): T {
  const kept = {} as T;
  for (const key in record) if (record[key] !== undefined) kept[key] = record[key];
  return kept;
}
