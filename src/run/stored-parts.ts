import { type CompareOptions, canonicalJson, type Json, printJson, printPointer } from "../json/index.ts";
import type { PatternFailure } from "../judge/patterns/match.ts";
import { shortDigest } from "../report/parts-key.ts";
import type { FailedPart } from "../report/report.ts";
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

/** Each failure as `store` gives it. Those that were only counted are stored too, but only their digest is kept. */
export function storedParts(
  failures: readonly PatternFailure[],
  store: (failure: PatternFailure) => FailedPart,
  compare: CompareOptions | undefined,
): FailedPart[] {
  const print = compare?.memberOrder ? printJson : canonicalJson;
  return failures.map((failure) => {
    if (failure.eachMore === undefined) return store(failure);
    let moreDigest = "";
    failure.eachMore((more) => {
      const { expected: _, raw: __, ...found } = store(more);
      moreDigest = shortDigest(moreDigest + print(found));
    });
    return { ...store(failure), moreDigest };
  });
}

export function withoutUndefined<T extends object>(record: T): T {
  const kept = {} as T;
  for (const key in record) if (record[key] !== undefined) kept[key] = record[key];
  return kept;
}
