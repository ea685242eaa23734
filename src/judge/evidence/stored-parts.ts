import { type CompareOptions, type Json, printJson, printPointer, withoutParts } from "../../json/index.ts";
import type { Answer } from "../../subject/answer.ts";
import { normalize } from "../normalizers/normalize.ts";
import { kindOf, normalizedOracle, type Oracle } from "../oracle.ts";
import type { PatternFailure } from "../patterns/site.ts";
import type { FailedPart, NormalizedSides, StoredAnswer } from "../result.ts";
import type { Mask } from "./mask.ts";
import { printerFor, shortDigest } from "./parts-key.ts";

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
  const print = printerFor(compare);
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

interface Judged {
  readonly expect: Oracle | undefined;
  readonly answer: Answer;
  readonly other: Answer | undefined;
}

/** What normalizing made of a wrong turn. A report keeps it, since its views have neither the suite nor its modules. */
export function storedNormalized(
  { expect, answer, other }: Judged,
  compare: CompareOptions | undefined,
  mask: Mask,
): NormalizedSides | undefined {
  if (!compare?.normalize || expect === undefined || answer.type !== "value") return undefined;
  const [kind] = kindOf(expect);
  if ((kind?.normalizes === "nothing" && !kind.parts) || normalize(answer.value, compare).failure) return undefined;
  const ifChanged = (given: Answer | undefined): StoredAnswer | undefined => {
    if (given?.type !== "value") return undefined;
    const { value } = normalize(given.value, compare);
    if (value === undefined || printJson(value) === printJson(given.value)) return undefined;
    return { value: mask.value(withoutParts(value, compare.ignore)) };
  };
  const oracle = normalizedOracle(expect, compare);
  const sides = withoutUndefined({
    expect:
      printJson(oracle as Json) === printJson(expect as Json)
        ? undefined
        : (mask.secrets.value(oracle as Json) as Oracle),
    answer: ifChanged(answer),
    other: ifChanged(other),
  });
  return Object.keys(sides).length > 0 ? sides : undefined;
}
