import { isArray, isObject, type Json, membersOf } from "../../json/index.ts";

interface Test {
  /** What editors show for it. */
  readonly help: string;
  /** What a suite writes after its name. */
  readonly takes: "pattern" | "patterns" | "value" | "type" | "regex" | "number" | "true" | "name";
}

export const TESTS = {
  $equals: { takes: "value", help: "Equals this as a whole." },
  $type: { takes: "type", help: "Has this JSON type." },
  $regex: { takes: "regex", help: "Is text or bytes in which this regular expression is found." },
  $min: { takes: "number", help: "Is a number no less than this." },
  $max: { takes: "number", help: "Is a number no greater than this." },
  $length: { takes: "pattern", help: "Is a list or text whose length matches this." },
  $each: { takes: "pattern", help: "Is a list whose every item matches this. It may be empty only beside $length." },
  $firstItems: { takes: "patterns", help: "Is a list whose first items match these, in order. More may follow." },
  $contains: { takes: "pattern", help: "Is text or bytes that holds this, or a list with an item that matches this." },
  $absent: { takes: "true", help: "Is not there." },
  $not: { takes: "pattern", help: "Is there, and does not match this. A test inside it that cannot apply fails." },
  $anyOf: { takes: "patterns", help: "Matches one of these." },
  $allOf: { takes: "patterns", help: "Matches all of these." },
  $save: { takes: "name", help: "Is there, and is kept as {{NAME}}." },
} as const satisfies Record<string, Test>;

export type TestName = keyof typeof TESTS;

export const JSON_TYPES = ["null", "boolean", "string", "number", "array", "object"] as const;

export const isTestName = (key: string): key is TestName => Object.hasOwn(TESTS, key);

/** Whether a key is written as a test, known or not. */
export const isTestKey = (key: string): boolean => key.startsWith("$") && !key.startsWith("$$");

/** The member that a key names: `$$ref` is `$ref`. */
export const memberName = (key: string): string => (key.startsWith("$$") ? key.slice(1) : key);

/** The pattern that only this value matches. */
export const literal = (value: Json): Json => (isArray(value) || isObject(value) ? { $equals: value } : value);

/** The names that a pattern saves. */
export function savesIn(pattern: Json): string[] {
  if (isArray(pattern)) return pattern.flatMap(savesIn);
  if (!isObject(pattern)) return [];
  return membersOf(pattern).flatMap(([key, part]) =>
    key === "$save" ? String(part) : key === "$equals" ? [] : savesIn(part),
  );
}

/** What is known of the values that a pattern is matched against. */
export interface Shape {
  /** The only members that it can have. */
  readonly members?: Readonly<Record<string, Shape>>;
  /** The only values that it can have. */
  readonly oneOf?: readonly Json[];
  /** It is a list of these. */
  readonly items?: Shape;
  /** Its members' names are in lower case, and a pattern may spell them in any. */
  readonly caseless?: boolean;
  /** It and its parts are text, so a number or a boolean in a pattern stands for its spelling. */
  readonly text?: boolean;
  /** In it, `{ base64 }` stands for bytes, as it does in place of text. With `only`, that is not even an object. */
  readonly bytes?: true | "only";
}

export const ANY: Shape = {};
const WITH_BYTES: Shape = { bytes: true };
const TEXT: Shape = { text: true };

export function shapeBelow({ members, items, text, bytes }: Shape, step: string | number): Shape {
  if (text) return TEXT;
  if (bytes) return WITH_BYTES;
  if (typeof step === "number") return items ?? ANY;
  return members && Object.hasOwn(members, step) ? (members[step] as Shape) : ANY;
}
