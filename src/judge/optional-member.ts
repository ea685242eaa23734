import { isObject, type Json, printJson, withoutParts } from "../json/index.ts";
import type { Answer } from "../subject/answer.ts";
import { type Case, turnsOf } from "./case.ts";

/**
 * An answer without its optional member, unless the case names that in an input or an oracle. Such a member only says again
 * what the value holds, so other cases keep it out of their oracles, pins and reports.
 */
export function asCaseSees(testCase: Case, answer: Answer): Answer {
  if (answer.type !== "value" || answer.optional === undefined || namesMember(testCase, answer.optional)) return answer;
  const { value, forPatterns, optional } = answer;
  const without = (whole: Json): Json => withoutParts(whole, [`/${optional}`]);
  return { ...answer, value: without(value), forPatterns: forPatterns && without(forPatterns) };
}

const namesMember = (testCase: Case, member: string): boolean =>
  turnsOf(testCase).some(
    ({ input, expect = null, tolerate = null }) =>
      (isObject(input) && Object.hasOwn(input, member)) ||
      printJson([expect, tolerate] as Json).includes(printJson(member)),
  );
