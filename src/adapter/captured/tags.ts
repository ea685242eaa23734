// The tagged values of captured calls, for what JSON cannot hold. adapters/python/lib/invigil/_tags.py has the same ones.
// A test runner may have globals of its own, so no type here is told by `instanceof`.
import { isArray, isNumber, isObject, type Json, JsonNumber, printJson, toJson } from "../../json/index.ts";
import { BadInput } from "./faults.ts";

const PREFIX = "invigil.";
const TAG = /^invigil\.(bytes|date|duration|set|tuple|map|number|bigint|undefined|object|unbuilt)$/;
const DATE = /^(\d{4}-\d\d-\d\d)(?:(T(?:[01]\d|2[0-3]):\d\d:\d\d(?:\.\d{1,6})?)(Z|[+-]\d\d:\d\d)?)?$/;
const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;

/** A length of time, such as Python's `timedelta`. In arithmetic it is its milliseconds. */
export class Duration {
  readonly milliseconds: number;

  constructor(milliseconds: number) {
    this.milliseconds = milliseconds;
  }

  valueOf(): number {
    return this.milliseconds;
  }

  get [Symbol.toStringTag](): string {
    return "invigil.duration";
  }
}

export const typeNameOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);

export const tagged = (name: string, payload: unknown): object => ({ [PREFIX + name]: payload });

/** The name and the payload, if this is a tag. */
export function tagOf(value: object): readonly [name: string, payload: Json] | undefined {
  const [first, second] = Object.entries(value);
  const name = first && !second ? TAG.exec(first[0])?.[1] : undefined;
  return name === undefined ? undefined : [name, first?.[1]];
}

/** The tag of a value that holds no others, and has the same form in an input and in a result. */
export function scalarTag(value: unknown): object | undefined {
  if (typeof value === "number") return Number.isFinite(value) ? undefined : tagged("number", String(value));
  if (typeof value !== "object") return undefined;
  const type = typeNameOf(value);
  if (type === "Uint8Array") return tagged("bytes", Buffer.from(value as Uint8Array).toString("base64"));
  if (type === "invigil.duration") {
    const seconds = (Number(value) / 1000).toFixed(6).replace(/\.?0+$/, "");
    return /^-?[\d.]+$/.test(seconds) ? tagged("duration", new JsonNumber(seconds.replace(/^-0$/, "0"))) : undefined;
  }
  const year = type === "Date" ? (value as Date).getUTCFullYear() : 0;
  return year >= 1 && year <= 9999 ? tagged("date", (value as Date).toISOString()) : undefined;
}

/** Sorts the items of a set as Python's side does: by their JSON text, with all but printable ASCII escaped. */
export function sortByText(items: readonly unknown[]): unknown[] {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return items
    .map((item) => ({ item, text: printJson(toJson(item)).replace(/[^ -~]/g, escaped) }))
    .sort((a, b) => Number(a.text > b.text) - Number(a.text < b.text))
    .map(({ item }) => item);
}

export function readTag(name: string, payload: Json, read: (item: Json) => unknown): unknown {
  const isPair = (entry: Json): boolean => isArray(entry) && entry.length === 2;
  if (name === "undefined" && payload === null) return undefined;
  if (name === "duration" && isNumber(payload)) return new Duration(Math.round(Number(payload) * 1e6) / 1000);
  if (name === "object" && isObject(payload)) return mapMembers(payload, read);
  if (isArray(payload)) {
    if (name === "tuple") return payload.map(read);
    if (name === "set") return new Set(payload.map(read));
    if (name === "map" && payload.every(isPair)) return new Map(payload.map(read) as [unknown, unknown][]);
  } else if (typeof payload === "string") {
    if (name === "bytes" && payload.length % 4 === 0 && BASE64.test(payload)) return Buffer.from(payload, "base64");
    if (name === "number" && /^(?:NaN|-?Infinity)$/.test(payload)) return Number(payload);
    if (name === "bigint" && /^-?\d+$/.test(payload)) return BigInt(payload);
    const date = name === "date" && readDate(payload);
    if (date) return date;
  }
  throw new BadInput(`${printJson(tagged(name, payload) as Json).slice(0, 80)} is not a tagged value`);
}

function readDate(text: string): Date | undefined {
  const [, day, time = "T00:00:00", zone = "Z"] = DATE.exec(text) ?? [];
  const date = new Date(`${day}${time}${zone}`);
  if (day === undefined || day.startsWith("0000") || Number.isNaN(Number(date))) return undefined;
  // Date takes 30 February for a day in March.
  return new Date(day).toISOString().startsWith(day) ? date : undefined;
}

export const mapMembers = <Item, Made>(
  object: Readonly<Record<string, Item>>,
  convert: (item: Item) => Made,
): Record<string, Made> => Object.fromEntries(Object.entries(object).map(([name, item]) => [name, convert(item)]));
