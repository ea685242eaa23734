import { DEFAULT_MAX_DEPTH } from "./parse.ts";
import { printPointer } from "./pointer.ts";
import { printJson } from "./print.ts";
import type { Json, JsonObject, Member } from "./value.ts";
import { irregularMembers, JsonNumber, numberFrom, objectFrom } from "./value.ts";

/** The value as `JSON.parse` would give it: each number becomes the nearest double. */
export const toNative = (value: Json): unknown => JSON.parse(printJson(value));

/**
 * Turns a program's data into JSON. Bigints keep their digits and undefined members are left out.
 * What `JSON.stringify` would quietly alter (NaN, an invalid date, a Map, a hole in an array) is an error,
 * unless `nonFinite` asks for NaN and the infinities as strings.
 */
export function toJson(data: unknown, maxDepth: number = DEFAULT_MAX_DEPTH, nonFinite?: "fault" | "strings"): Json {
  const path: (string | number)[] = [];
  const refuse = (what: string): never => {
    const where = path.length > 0 ? ` (at ${printPointer(path.slice(0, 12))})` : "";
    throw new TypeError(`JSON cannot hold ${what}${where}`);
  };
  const convert = (value: unknown): Json => {
    if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    if (typeof value === "bigint") return numberFrom(String(value));
    if (typeof value === "number") {
      if (!Number.isFinite(value)) return nonFinite === "strings" ? String(value) : refuse(String(value));
      return Object.is(value, -0) ? new JsonNumber("-0") : value;
    }
    if (typeof value !== "object") return refuse(value === undefined ? "undefined" : `a ${typeof value}`);
    if (value instanceof JsonNumber) return numberFrom(value.text);
    if (path.length >= maxDepth) refuse(`a value that contains itself or nests past ${maxDepth} levels`);
    if (Array.isArray(value)) {
      const items: Json[] = [];
      for (let at = 0; at < value.length; at++) {
        path.push(at);
        items.push(convert(value[at]));
        path.pop();
      }
      return items;
    }
    if (ArrayBuffer.isView(value)) refuse("bytes inside a value");
    if ("toJSON" in value && typeof value.toJSON === "function") {
      const plain = value.toJSON();
      // The date libraries follow Date: an invalid one has NaN for its time, and null for its JSON.
      if (plain === null && Number.isNaN(value.valueOf?.())) refuse("an invalid date");
      return convert(plain);
    }
    const tag = Object.prototype.toString.call(value).slice(8, -1);
    if (tag !== "Object") refuse(`a value of type ${tag}`);
    const members: Member[] = [];
    for (const [name, item] of currentMembers(value as JsonObject)) {
      path.push(name);
      if (item !== undefined) members.push([name, convert(item)]);
      path.pop();
    }
    if (members.length === 0 && hidesContent(value)) refuse(`the hidden content of a ${value.constructor?.name}`);
    return objectFrom(members);
  };
  return convert(data);
}

/** Whether an object keeps its data behind getters or an iterator, where it would pass for `{}`. */
function hidesContent(object: object): boolean {
  if (Symbol.iterator in object || Symbol.asyncIterator in object) return true;
  const parent = Object.getPrototypeOf(object);
  if (parent === null || Object.getPrototypeOf(parent) === null) return false;
  return Object.values(Object.getOwnPropertyDescriptors(parent)).some(({ get }) => get) || hidesContent(parent);
}

/** The members as written, unless a program has changed the object since it was parsed. */
function currentMembers(object: JsonObject): readonly Member[] {
  const [written, current] = [irregularMembers(object), Object.entries(object)];
  if (written === undefined) return current;
  const parsed = new Map(written);
  const unchanged = parsed.size === current.length && current.every(([name, item]) => parsed.get(name) === item);
  return unchanged ? written : current;
}
