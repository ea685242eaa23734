import { isArray, type Json, leadsTo, patternsOf, quote } from "../json/index.ts";
import { type Case, oraclesOf } from "../judge/case.ts";
import { kindOf } from "../judge/oracle.ts";
import type { Answer } from "../subject/answer.ts";

const OPTIONS = ["unordered", "ignore"] as const;
type Option = (typeof OPTIONS)[number];

/**
 * Finds the pointers under `compare` that lead nowhere, which are likely typos. That takes a run, since an ignored part
 * is often in the answers alone.
 */
export class UnusedPointers {
  /** For each pointer that has met a value, whether it is known to be of use. */
  private readonly used = { unordered: new Map<string, boolean>(), ignore: new Map<string, boolean>() };

  observe({ compare }: Case, answers: readonly Answer[]): void {
    if (compare === undefined) return;
    for (const option of OPTIONS) {
      for (const pointer of compare[option] ?? []) {
        for (const answer of answers) {
          if (answer.type === "value" && !this.used[option].get(pointer))
            this.used[option].set(pointer, fits(option, pointer, answer.value));
        }
      }
    }
  }

  /** A pointer that a case outside the selection has too may be meant for that case's answer. */
  warnings(cases: readonly Case[], isLeftOut: (testCase: Case) => boolean): string[] {
    return OPTIONS.flatMap((option) => {
      const unused = new Set([...this.used[option]].flatMap(([pointer, isUsed]) => (isUsed ? [] : pointer)));
      if (unused.size === 0) return [];
      const firstCases = new Map<string, string>();
      for (const testCase of cases) {
        for (const pointer of testCase.compare?.[option] ?? []) {
          if (!unused.has(pointer)) continue;
          if (isLeftOut(testCase) || expectedValuesOf(testCase).some((value) => fits(option, pointer, value)))
            unused.delete(pointer);
          else if (!firstCases.has(pointer)) firstCases.set(pointer, testCase.id);
        }
      }
      const what = option === "unordered" ? "array" : "part";
      return [...firstCases]
        .filter(([pointer]) => unused.has(pointer))
        .map(
          ([pointer, id]) =>
            `The pointer ${quote(pointer)} in compare.${option} fits no ${what} of any answer or expected value, so it does nothing. The first case that has it is ${quote(id)}.`,
        );
    });
  }
}

const fits = (option: Option, pointer: string, value: Json): boolean =>
  leadsTo(patternsOf([pointer]), value, (part) => option === "ignore" || isArray(part));

const expectedValuesOf = (testCase: Case): Json[] =>
  oraclesOf(testCase)
    .map(kindOf)
    .map(([kind, argument]) => kind?.expectedValue?.(argument, undefined))
    .filter((value) => value !== undefined);
