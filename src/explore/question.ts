import { sha256 } from "../json/digest.ts";
import { printJson } from "../json/print.ts";
import type { Json } from "../json/value.ts";
import { type Case, exchangeOf } from "../judge/case.ts";

/** A text that two cases share exactly when a subject cannot tell them apart. */
export const questionOf = (testCase: Case): string => printJson(exchangeOf(testCase) as Json);

/** An id that depends on nothing but what is asked. 48 bits keep 100,000 cases apart. */
export const idFor = (testCase: Case): string => `${testCase.kind}/${sha256(questionOf(testCase)).slice(0, 12)}`;
