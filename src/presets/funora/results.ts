import * as z from "zod/mini";
import { isNumber, type Json, type Path, printJson, valueAt } from "../../suite/module-api.ts";

/** The start of a value, for a message. The mark of the cut lets a secret before it be masked. */
export const valueExcerpt = (value: Json): string => printJson(value).replace(/^(.{60}).+/su, "$1…");

const isTime = (value: unknown): boolean => isNumber(value) && +value >= 0 && +value < Infinity;

// Each message says what is wanted.
const text = z.string("text");
const flag = z.boolean("true or false");
const count = z.custom((value) => isTime(value) && Number.isSafeInteger(Number(value)), "a whole number, 0 or more");
const duration = z.custom(isTime, "a number, 0 or more");
const sendTime = z.custom((value) => value === null || isTime(value), "null or a number, 0 or more");
const listOf = (item: z.ZodMiniType): z.ZodMiniType => z.array(item, "a list");
const mapOf = (fields: z.core.$ZodLooseShape): z.ZodMiniType => z.strictObject(fields, "an object");

const attempt = mapOf({ attempt: count, classified_as: text, retried: flag, delay_ms: duration, reason_code: text });

const PASSES: Readonly<Record<string, z.ZodMiniType>> = {
  resume: mapOf({ steps: listOf(listOf(text)) }),
  rate_budget: mapOf({ sent: listOf(sendTime), served: z.optional(listOf(count)) }),
  outbound_governor: mapOf({ decisions: listOf(text) }),
  retries: mapOf({ retry_trace: listOf(attempt), requests: count, waited_ms: duration }),
};
const [OTHER_PASS, SKIP] = [mapOf({ value: text }), mapOf({ not_implemented: z.optional(text) })];

/** Throws unless these are exactly the result fields of a `pass` of that kind, or of a `skip`. */
export function checkResult(outcome: "pass" | "skip", kind: string, fields: Json): void {
  const [issue] = z.safeParse(outcome === "skip" ? SKIP : (PASSES[kind] ?? OTHER_PASS), fields).error?.issues ?? [];
  if (issue === undefined) return;
  const extra = issue.code === "unrecognized_keys" ? issue.keys[0] : undefined;
  const steps = issue.path
    .concat(extra ?? [])
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`));
  const name = steps.join("").slice(1, 61);
  if (extra !== undefined) throw new Error(`The answer has ${name}, which does not belong in it.`);
  const value = valueAt(fields, issue.path as Path);
  const found = value === undefined ? "missing" : valueExcerpt(value);
  throw new Error(`The answer's ${name} is ${found}, and must be ${issue.message}.`);
}
