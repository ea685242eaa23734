import { withoutParts } from "../json/pointer-patterns.ts";
import type { Case } from "../judge/case.ts";
import type { Oracle } from "../judge/oracle.ts";
import { type Answer, isValue, type Reply } from "../subject/answer.ts";

export type Answers = readonly Answer[];

export const hasValue = (answers: Answers): boolean => answers.some(isValue);

/** The strictest oracle that a reply satisfies, without the parts that the suite does not compare. */
export function oracleFor(reply: Reply, compare: Case["compare"]): Oracle {
  if (reply.type === "refusal") return { error: reply.name?.trim() ? reply.name : true };
  if (reply.type === "bytes") return { valueBase64: reply.base64 };
  return { value: withoutParts(reply.value, compare?.ignore) };
}
