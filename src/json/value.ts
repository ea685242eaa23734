/**
 * A lossless JSON value. A number is a plain `number` when JavaScript prints it as it was written, and a `JsonNumber`
 * otherwise (`1.0`, `-0`, `1e400`, `9007199254740993`).
 */
export type Json = null | boolean | string | number | JsonNumber | readonly Json[] | JsonObject;

export interface JsonObject {
  readonly [name: string]: Json;
}

export type Member = readonly [name: string, value: Json];

const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;

/** A number that keeps its source text. */
class SpeltNumber {
  readonly text: string;

  constructor(text: string) {
    if (!NUMBER.test(text)) throw new TypeError(`${text} is not a JSON number`);
    this.text = text;
  }

  /** The nearest double. */
  valueOf(): number {
    return Number(this.text);
  }

  toJSON(): number {
    return this.valueOf();
  }

  toString(): string {
    return this.text;
  }
}

// A suite module and the command line each have their own copy of this file, and hand each other values.
const SHARED: unique symbol = Symbol.for("invigil.json@1");
const own = {
  JsonNumber: SpeltNumber,
  // A plain object moves names such as "2" to the front and holds each name once.
  // Where that would lose something, the members as written are kept on the side.
  written: new WeakMap<JsonObject, readonly Member[]>(),
};
const scope = globalThis as { [SHARED]?: typeof own };
scope[SHARED] ??= own;
const { written } = scope[SHARED];

export type JsonNumber = SpeltNumber;
export const JsonNumber: typeof SpeltNumber = scope[SHARED].JsonNumber;

export function numberFrom(text: string): number | JsonNumber {
  const double = Number(text);
  return String(double) === text && Number.isFinite(double) ? double : new JsonNumber(text);
}

export const isNumber = (value: unknown): value is number | JsonNumber =>
  typeof value === "number" || value instanceof JsonNumber;

export const isArray = (value: unknown): value is readonly Json[] => Array.isArray(value);

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof JsonNumber);

export type JsonType = "null" | "boolean" | "string" | "number" | "array" | "object";

export function typeOf(value: Json): JsonType {
  if (value === null) return "null";
  if (isArray(value)) return "array";
  if (isNumber(value)) return "number";
  return typeof value as "boolean" | "string" | "object";
}

/** The member of that name, never one inherited from `Object.prototype`. */
export const memberOf = (object: JsonObject, name: string): Json | undefined =>
  Object.hasOwn(object, name) ? object[name] : undefined;

/** The members as written, only for the few objects whose keys lose their order or a repeat. */
export const irregularMembers = (object: JsonObject): readonly Member[] | undefined => written.get(object);

/** An object's members in the order written, repeats included. */
export const membersOf = (object: JsonObject): readonly Member[] => written.get(object) ?? Object.entries(object);

const ORDINARY = { enumerable: true, writable: true, configurable: true };

/** Adds a member of any name. */
export function setMember(object: Record<string, Json>, name: string, value: Json): void {
  if (name === "__proto__") Object.defineProperty(object, name, { value, ...ORDINARY });
  else object[name] = value;
}

export function objectFrom(members: readonly Member[]): JsonObject {
  // Several times faster than `Object.fromEntries`.
  const object: Record<string, Json> = {};
  for (const [name, value] of members) setMember(object, name, value);
  const names = Object.keys(object);
  if (members.some(([name], at) => name !== names[at])) written.set(object, members);
  return object;
}
