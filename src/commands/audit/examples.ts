import { groupBy } from "../../group-by.ts";
import { isObject, type Json, memberOf, membersOf, objectFrom } from "../../json/index.ts";
import { kindOf, type Oracle, withParts } from "../../judge/oracle.ts";
import type { Reply } from "../../subject/answer.ts";

export const valueReply = (value: Json): Reply => ({ type: "value", value });

/** Example replies that an oracle accepts. One made from `custom` is only a guess, which a judge must confirm. */
export function exampleReplies(oracle: Oracle | undefined): Reply[] {
  return withParts(oracle)
    .map(kindOf)
    .flatMap(([kind, argument]) => kind?.examples?.(argument) ?? []);
}

/** Merges values into one that includes them all, as far as they don't conflict. */
export function unionOf(values: readonly Json[]): Json {
  const maps = values.filter(isObject);
  if (maps.length < 2 || !isObject(values[0])) return values[0] ?? null;
  const members = maps.flatMap((map) => membersOf(map).map(([name]) => ({ name, value: memberOf(map, name) as Json })));
  const byName = groupBy(members, ({ name }) => name);
  return objectFrom(Array.from(byName, ([name, each]) => [name, unionOf(each.map(({ value }) => value))]));
}
