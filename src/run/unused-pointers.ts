import { isArray, type Json, leadsTo, patternsOf, quote } from "../json/index.ts";
import { type Case, oraclesOf } from "../judge/case.ts";
import { normalizedOrRaw } from "../judge/normalizers/normalize.ts";
import { kindOf } from "../judge/oracle.ts";
import type { Answer } from "../subject/answer.ts";

const OPTIONS = ["unordered", "ordered", "ignore", "normalize"] as const;
type Option = (typeof OPTIONS)[number];

const isForArrays = (option: Option): boolean => option === "unordered" || option === "ordered";

/**
 * Finds the pointers under `compare` that lead nowhere, which are likely typos. That takes a run, since an ignored part
 * is often in the answers alone.
 */
export class UnusedPointers {
  /** For each pointer that has met a value, whether it is known to be of use. */
  private readonly used = {
    unordered: new Map<string, boolean>(),
    ordered: new Map<string, boolean>(),
    ignore: new Map<string, boolean>(),
    normalize: new Map<string, boolean>(),
  };

  observe({ compare }: Case, answers: readonly Answer[]): void {
    if (compare === undefined) return;
    for (const option of OPTIONS) {
      for (const pointer of pointersIn(compare, option)) {
        for (const answer of answers) {
          if (answer.type === "value" && !this.used[option].get(pointer))
            this.used[option].set(pointer, fits(option, pointer, answer.value, compare));
        }
      }
    }
  }

  /** A pointer that a case outside the selection has too may be meant for that case's answer. */
  warnings(cases: Iterable<Case>, isLeftOut: (testCase: Case) => boolean): string[] {
    return OPTIONS.flatMap((option) => {
      const unused = new Set([...this.used[option]].flatMap(([pointer, isUsed]) => (isUsed ? [] : pointer)));
      if (unused.size === 0) return [];
      const firstCases = new Map<string, string>();
      for (const testCase of cases) {
        for (const pointer of pointersIn(testCase.compare, option)) {
          if (!unused.has(pointer)) continue;
          if (
            isLeftOut(testCase) ||
            expectedValuesOf(testCase).some((value) => fits(option, pointer, value, testCase.compare))
          )
            unused.delete(pointer);
          else if (!firstCases.has(pointer)) firstCases.set(pointer, testCase.id);
        }
      }
      const what = isForArrays(option) ? "array" : "part";
      return [...firstCases]
        .filter(([pointer]) => unused.has(pointer))
        .map(
          ([pointer, id]) =>
            `The pointer ${quote(pointer)} in compare.${option} fits no ${what} of any answer or expected value, so it does nothing. The first case that has it is ${quote(id)}.`,
        );
    });
  }
}

function pointersIn(compare: Case["compare"], option: Option): readonly string[] {
  if (option !== "normalize") return compare?.[option] ?? [];
  return compare?.normalize?.flatMap((step) => (typeof step === "string" ? [] : (step.at ?? []))) ?? [];
}

/** A pointer may lead into what a normalizer parses. */
const fits = (option: Option, pointer: string, value: Json, compare: Case["compare"]): boolean =>
  [value, normalizedOrRaw(value, compare)].some((form) =>
    leadsTo(patternsOf([pointer]), form, (part) => !isForArrays(option) || isArray(part)),
  );

const expectedValuesOf = (testCase: Case): Json[] =>
  oraclesOf(testCase)
    .map(kindOf)
    .map(([kind, argument]) => kind?.expectedValue?.(argument, undefined))
    .filter((value) => value !== undefined);
