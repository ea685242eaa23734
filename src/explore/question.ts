import { sha256 } from "../json/digest.ts";
import { printJson } from "../json/print.ts";
import type { Json } from "../json/value.ts";
import { type Case, exchangeOf } from "../judge/case.ts";

/** A key for a case's requests. Two cases have the same key exactly when a subject cannot tell them apart. */
export const questionOf = (testCase: Case): string => printJson(exchangeOf(testCase) as Json);

/** An id derived only from a case's requests. 48 bits are enough for 100,000 cases not to collide. */
export const idFor = (testCase: Case): string => `${testCase.kind}/${sha256(questionOf(testCase)).slice(0, 12)}`;
