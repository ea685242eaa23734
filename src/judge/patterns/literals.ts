import {
  isArray,
  isObject,
  type Json,
  memberOf,
  membersOf,
  objectFrom,
  type Path,
  printJson,
} from "../../json/index.ts";
import { isTestKey, literal, memberName } from "./syntax.ts";

/** Whether data holds a `{{NAME}}` or an escape, in a case where those are special. */
export const hasBraces = (data: Json): boolean => printJson(data).includes("{{");

/** The data that a part of a pattern spells out, if it has no test. A normalizer takes such a part as one value. */
export function dataIn(pattern: Json): Json | undefined {
  if (isArray(pattern)) {
    const items = pattern.map(dataIn);
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  if (!isObject(pattern)) return pattern;
  const members: [string, Json][] = [];
  for (const [key, part] of membersOf(pattern)) {
    const data = isTestKey(key) ? undefined : dataIn(part);
    if (data === undefined) return undefined;
    members.push([memberName(key), data]);
  }
  return objectFrom(members);
}

/** The pattern for normalized data. A map that was written as one stays open; one that was parsed from text is whole. */
export function patternLike(written: Json | undefined, data: Json): Json {
  if (isArray(written) && isArray(data)) return data.map((item, at) => patternLike(written[at], item));
  if (!isObject(written) || !isObject(data)) return literal(data);
  return objectFrom(
    membersOf(data).map(([name, part]) => [
      name.startsWith("$") ? `$${name}` : name,
      patternLike(memberOf(written, name), part),
    ]),
  );
}

export interface Literal {
  readonly data: Json;
  /** Where it lies in the pattern. */
  readonly written: Path;
  /** Where in a value it is compared. The first item stands for any. */
  readonly path: Path;
}

/** What a pattern compares for equality. `hasNames` leaves out what has no value until the case runs. */
export function literalsIn(pattern: Json, hasNames: boolean, written: Path = [], path: Path = []): Literal[] {
  const known = (data: Json | undefined, at: Path): Literal[] =>
    data === undefined || (hasNames && hasBraces(data)) ? [] : [{ data, written: at, path }];
  const whole = known(dataIn(pattern), written);
  if (whole.length > 0) return whole;
  if (isArray(pattern))
    return pattern.flatMap((item, at) => literalsIn(item, hasNames, [...written, at], [...path, at]));
  if (!isObject(pattern)) return [];
  return membersOf(pattern).flatMap(([key, part]) => {
    const at = [...written, key];
    if (!isTestKey(key)) return literalsIn(part, hasNames, at, [...path, memberName(key)]);
    if (key === "$equals") return known(part, at);
    if (key === "$not") return literalsIn(part, hasNames, at, path);
    if (key === "$firstItems")
      return (part as Json[]).flatMap((item, n) => literalsIn(item, hasNames, [...at, n], [...path, n]));
    if (key === "$anyOf" || key === "$allOf")
      return (part as Json[]).flatMap((choice, n) => literalsIn(choice, hasNames, [...at, n], path));
    // Text under $contains may be a fragment, and is not normalized.
    const isItem = key === "$each" || (key === "$contains" && typeof part !== "string");
    return isItem ? literalsIn(part, hasNames, at, [...path, 0]) : [];
  });
}
