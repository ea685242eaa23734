// A result keeps only what Python and JavaScript can both tell apart, so that a port in either can give it.
import { JsonNumber } from "../../json/index.ts";
import { Fault } from "./faults.ts";
import { isPlain } from "./library.ts";
import { mapMembers, scalarTag, sortByText, tagged, tagOf, typeNameOf } from "./tags.ts";

/** An iterator may have no end. */
const MAX_ITEMS = 100_000;
const MAX_DEPTH = 500;

export const isIterator = (value: object): value is IterableIterator<unknown> =>
  Symbol.iterator in value && typeof (value as Partial<Iterator<unknown>>).next === "function";

/**
 * A result as data. What it cannot convert is left for `serve` to refuse. `standIn` gives the object whose methods are
 * called in place of a part of the result, since they may change it.
 */
export function resultAsData(result: unknown, standIn = <Part extends object>(part: Part): Part => part): unknown {
  const convert = (value: unknown, depth: number): unknown => {
    if (depth > MAX_DEPTH) throw new Fault(`the result contains itself, or nests past ${MAX_DEPTH} levels`);
    const inner = (item: unknown): unknown => convert(item, depth + 1);
    const tag = scalarTag(value);
    if (tag || typeof value !== "object" || value === null || value instanceof JsonNumber) return tag ?? value ?? null;
    if (Array.isArray(value)) return Array.from(value, inner);
    const type = typeNameOf(value);
    if (type === "Set") return tagged("set", sortByText(Array.from(value as Set<unknown>, inner)));
    // Its `toJSON` would give null, which the original may have returned.
    if (type === "Date") throw new Fault("the result has a date that is invalid, or not in the years 1 to 9999");
    if (type === "Map") {
      const entries = [...(value as Map<unknown, unknown>)];
      const isObject = entries.every(([key]) => typeof key === "string");
      return isObject ? inner(Object.fromEntries(entries)) : tagged("map", sortByText(entries.map(inner)));
    }
    if (isIterator(value)) return takeItems(standIn(value)).map(inner);
    if (type !== "Object" && !isPlain(value)) return value;
    if (!isPlain(value) && definesToString(value)) return standIn(value).toString();
    if ("toJSON" in value && typeof value.toJSON === "function") return inner(value.toJSON.call(standIn(value)));
    const isKept = ([name, item]: [string, unknown]): boolean =>
      item !== undefined && (isPlain(value) || !name.startsWith("_"));
    const members = mapMembers(Object.fromEntries(Object.entries(value).filter(isKept)), inner);
    return tagOf(members) ? tagged("object", members) : members;
  };
  // The protocol has its own place for a value that is all bytes.
  return typeNameOf(result) === "Uint8Array" ? Buffer.from(result as Uint8Array) : convert(result, 0);
}

function definesToString(value: object): boolean {
  const parent = Object.getPrototypeOf(value);
  return parent !== null && (Object.hasOwn(value, "toString") || definesToString(parent));
}

function takeItems(iterator: Iterable<unknown>): unknown[] {
  const items: unknown[] = [];
  for (const item of iterator) {
    if (items.push(item) > MAX_ITEMS) throw new Fault("the result has more than 100,000 items");
  }
  return items;
}
