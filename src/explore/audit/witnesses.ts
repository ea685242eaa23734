import { valueAt } from "../../json/pointer.ts";
import { isArray, isObject, type Json, memberOf, membersOf, objectFrom } from "../../json/value.ts";
import type { Oracle } from "../../judge/case.ts";
import type { Reply } from "../../judge/judge.ts";
import { bytesAnswer } from "../../subject/answer.ts";

export const valued = (value: Json): Reply => ({ type: "value", value });
export const fromBase64 = (base64: string): Reply => bytesAnswer(Buffer.from(base64, "base64")) as Reply;

/** The replies that an oracle spells out. One made from `custom` is only a guess, which a judge must confirm. */
export function witnessesOf(oracle: Oracle | undefined): Reply[] {
  if (oracle === undefined) return [];
  const { anyOf, error, valueBase64, value, includes, custom, schema } = oracle;
  if (anyOf) return anyOf.flatMap(witnessesOf);
  if (error !== undefined) return [{ type: "refusal", name: error === true ? undefined : error }];
  if (valueBase64 !== undefined) return [fromBase64(valueBase64)];
  const choices = valueAt(schema, ["enum"]);
  return [value, includes, custom, valueAt(schema, ["const"]), ...(isArray(choices) ? choices : [])]
    .filter((each) => each !== undefined)
    .map(valued);
}

/** A value that includes all of these, as far as they leave room for each other. */
export function unionOf(values: readonly Json[]): Json {
  const maps = values.filter(isObject);
  if (maps.length < 2 || !isObject(values[0])) return values[0] ?? null;
  const parts = new Map<string, Json[]>();
  for (const map of maps) {
    for (const [name] of membersOf(map)) {
      if (!parts.has(name)) parts.set(name, []);
      parts.get(name)?.push(memberOf(map, name) as Json);
    }
  }
  return objectFrom(Array.from(parts, ([name, each]) => [name, unionOf(each)]));
}
