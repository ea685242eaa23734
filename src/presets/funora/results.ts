import { isArray, isNumber, isObject, type Json, printJson } from "../../index.ts";

/** Throws unless a value, which may be absent, has the shape. */
type Shape = (value: Json | undefined, name: string) => void;

function shape(wanted: string, holds: (value: Json) => boolean): Shape {
  return (value, name) => {
    if (value !== undefined && holds(value)) return;
    const found = value === undefined ? "missing" : printJson(value).slice(0, 60);
    throw new Error(`The answer's ${name} is ${found}, and must be ${wanted}.`);
  };
}

const isTime = (value: Json): boolean => isNumber(value) && +value >= 0 && +value < Infinity;

const text = shape("text", (value) => typeof value === "string");
const flag = shape("true or false", (value) => typeof value === "boolean");
const count = shape("a whole number, 0 or more", (value) => isTime(value) && Number.isSafeInteger(Number(value)));
const duration = shape("a number, 0 or more", isTime);
const sendTime = shape("null or a number, 0 or more", (value) => value === null || isTime(value));

const optional =
  (inner: Shape): Shape =>
  (value, name) => {
    if (value !== undefined) inner(value, name);
  };

const listOf =
  (item: Shape): Shape =>
  (value, name) => {
    shape("a list", isArray)(value, name);
    for (const [at, entry] of (value as readonly Json[]).entries()) item(entry, `${name}[${at}]`);
  };

const mapOf =
  (fields: Readonly<Record<string, Shape>>): Shape =>
  (value, name) => {
    if (!isObject(value)) throw new Error(`The answer's ${name} must be an object.`);
    const within = (field: string): string => (name === "" ? field : `${name}.${field}`);
    for (const [field, inner] of Object.entries(fields)) inner(value[field], within(field));
    const extra = Object.keys(value).find((field) => !Object.hasOwn(fields, field));
    if (extra !== undefined)
      throw new Error(`The answer has ${within(extra).slice(0, 60)}, which does not belong in it.`);
  };

const attempt = mapOf({ attempt: count, classified_as: text, retried: flag, delay_ms: duration, reason_code: text });

const PASSES: Readonly<Record<string, Shape>> = {
  resume: mapOf({ steps: listOf(listOf(text)) }),
  rate_budget: mapOf({ sent: listOf(sendTime), served: optional(listOf(count)) }),
  outbound_governor: mapOf({ decisions: listOf(text) }),
  retries: mapOf({ retry_trace: listOf(attempt), requests: count, waited_ms: duration }),
};

/** Throws unless these are exactly the result fields of a `pass` of that kind. */
export function checkPass(kind: string, fields: Json): void {
  (PASSES[kind] ?? mapOf({ value: text }))(fields, "");
}

export function checkSkip(fields: Json): void {
  mapOf({ not_implemented: optional(text) })(fields, "");
}
