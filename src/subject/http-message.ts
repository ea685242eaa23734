// The headers and body of a request or a response, as a value that oracles can judge.
import { groupBy } from "../group-by.ts";
import type { Json } from "../json/index.ts";
import { parseAnswer, TooLargeError } from "../memory/room.ts";
import { type TextOrBytes, textOrBytes } from "../text/bytes.ts";

/** What HTTP allows as a method, or as a header's name. */
export const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

type Pair<Value = string> = readonly [name: string, value: Value];

export function byName<Value, Joined>(
  pairs: Iterable<Pair<Value>>,
  join: (values: Value[], name: string) => Joined,
): Record<string, Joined> {
  const groups = groupBy([...pairs], ([name]) => name);
  const valuesOf = (group: readonly Pair<Value>[]): Value[] => group.map(([, value]) => value);
  return Object.fromEntries(Array.from(groups, ([name, group]) => [name, join(valuesOf(group), name)]));
}

/** From names and values in turn, as Node.js gives them. */
export function decodeHeaders(raw: readonly string[]): Record<string, string> {
  const lines = raw.flatMap((name, at) => (at % 2 ? [] : [[name.toLowerCase(), raw[at + 1]] as Pair]));
  // A comma is a part of a cookie, and cannot separate two. No header can hold a line feed.
  return byName(lines, (values, name) => values.join(name === "set-cookie" || name === "cookie" ? "\n" : ", "));
}

/** It throws a `TooLargeError`, since JSON that cannot be held must not pass for a body that is not JSON. */
export function decodeBody(bytes: Uint8Array, maxDepth?: number): { body: TextOrBytes; json?: Json } {
  const body = textOrBytes(bytes);
  if (typeof body !== "string" || body === "") return { body };
  try {
    return { body, json: parseAnswer(body, maxDepth) };
  } catch (error) {
    if (error instanceof TooLargeError) throw error;
    return { body };
  }
}
