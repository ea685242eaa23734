import { parsePointer } from "../json/pointer.ts";
import { isArray, isObject, type Json, type Member, membersOf, objectFrom } from "../json/value.ts";
import type { Case } from "../judge/case.ts";
import type { Oracle } from "../judge/oracle.ts";
import { type Answer, isValue, type Reply } from "../subject/answer.ts";

export type Answers = readonly Answer[];

export const hasValue = (answers: Answers): boolean => answers.some(isValue);

/** The strictest oracle that a reply satisfies, without the parts that the suite does not compare. */
export function oracleFor(reply: Reply, compare: Case["compare"]): Oracle {
  if (reply.type === "refusal") return { error: reply.name?.trim() ? reply.name : true };
  if (reply.type === "bytes") return { valueBase64: reply.base64 };
  const ignored = (compare?.ignore ?? []).map(parsePointer).filter((steps) => steps !== undefined);
  return { value: without(reply.value, ignored) ?? null };
}

/** Removes the ignored parts. An ignored array item becomes null, since the array's length is still compared. */
function without(value: Json, ignored: readonly (readonly string[])[]): Json | undefined {
  if (ignored.length === 0) return value;
  if (ignored.some((steps) => steps.length === 0)) return undefined;
  const below = (step: string): string[][] =>
    ignored.filter(([first]) => first === "*" || first === step).map((steps) => steps.slice(1));
  if (isArray(value)) return value.map((item, at) => without(item, below(String(at))) ?? null);
  if (!isObject(value)) return value;
  return objectFrom(
    membersOf(value).flatMap(([name, item]): Member[] => {
      const kept = without(item, below(name));
      return kept === undefined ? [] : [[name, kept]];
    }),
  );
}
