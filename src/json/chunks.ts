// Prints JSON that may be too long for one string.
import { LazyList } from "../list.ts";
import { printJson, quote } from "./print.ts";
import { isArray, isObject, type Json, membersOf } from "./value.ts";

const CHUNK = 32 * 1024;

/** Joins short texts, since each write or hash costs much the same whatever its length. */
export function* chunked(texts: Iterable<string>): Generator<string> {
  let chunk = "";
  for (const text of texts) {
    chunk += text;
    if (chunk.length < CHUNK) continue;
    yield chunk;
    chunk = "";
  }
  if (chunk !== "") yield chunk;
}

/** What `printJson` gives, for a value in which a `LazyList` may stand for an array. */
export function* jsonChunks(value: unknown): Generator<string> {
  if (value instanceof LazyList) {
    yield "[";
    yield* chunked(separated(value, printJson, ","));
    yield "]";
  } else if (!holdsList(value)) {
    yield printJson(value as Json);
  } else if (isArray(value)) {
    for (const [at, item] of value.entries()) {
      yield at === 0 ? "[" : ",";
      yield* jsonChunks(item);
    }
    yield "]";
  } else if (isObject(value)) {
    const members = membersOf(value).filter(([, item]) => item !== undefined);
    for (const [at, [name, item]] of members.entries()) {
      yield `${at === 0 ? "{" : ","}${quote(name)}:`;
      yield* jsonChunks(item);
    }
    yield "}";
  }
}

export function* separated<Item>(items: Iterable<Item>, print: (item: Item) => string, by: string): Generator<string> {
  let before = "";
  for (const item of items) {
    yield before + print(item);
    before = by;
  }
}

const holdsList = (value: unknown): boolean =>
  value instanceof LazyList || (typeof value === "object" && value !== null && Object.values(value).some(holdsList));
