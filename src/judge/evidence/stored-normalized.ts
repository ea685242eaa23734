import { type CompareOptions, type Json, printJson, withoutParts } from "../../json/index.ts";
import type { Answer } from "../../subject/answer.ts";
import { normalize } from "../normalizers/normalize.ts";
import { kindOf, normalizedOracle, type Oracle } from "../oracle.ts";
import type { NormalizedSides, StoredAnswer } from "../result.ts";
import type { Mask } from "./mask.ts";
import { withoutUndefined } from "./stored-parts.ts";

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
