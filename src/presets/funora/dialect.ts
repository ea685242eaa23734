import * as z from "zod/mini";
import {
  type Answer,
  type Dialect,
  isNumber,
  type Json,
  type JsonObject,
  type Path,
  printJson,
  type Request,
  valueAt,
} from "../../suite/module-api.ts";

/** Version 1 of Funora's runner protocol. `files` are all that the participant finds in FUNORA_SPEC_DIR. */
export const dialectFor = (files: Readonly<Record<string, string>>): Dialect => ({
  files,
  env: (folder) => ({ FUNORA_SPEC_DIR: folder }),
  encode,
  decode,
});

/** The id is the runner's counter, and there is no `why`: a vector's name and comment often state its answer. */
function encode(id: number, { kind, input }: Request): JsonObject {
  const { control: _, ...fields } = input as JsonObject;
  return { id: String(id), kind, ...fields };
}

function decode({ id: _, outcome, detail, ...rest }: JsonObject, { kind, input }: Request): Answer {
  // A participant that prints one record type for every kind gives null for the fields that it does not use.
  const fields = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== null));
  if (outcome === "skip") {
    checkResult(outcome, kind, fields);
    return { type: "skip", gap: (fields.not_implemented ?? "") as string };
  }
  if (outcome !== "pass" && outcome !== "fail")
    throw new Error(`The answer's outcome is ${valueExcerpt(outcome ?? null)}, not pass, fail or skip.`);
  // The protocol has no word for "accepted" in a case that asks for a refusal. The Python package says `fail`.
  if ((input as JsonObject).control)
    return { type: "value", value: (outcome === "pass" && fields.value) || "accepted" };
  if (outcome === "fail") {
    const text = typeof detail === "string" ? detail : printJson(detail ?? null);
    return { type: "breakdown", reason: "fault", detail: text };
  }
  checkResult(outcome, kind, fields);
  if (kind.endsWith("_refuses")) return { type: "refusal", name: fields.value as string };
  return { type: "value", value: fields.value ?? fields.steps ?? fields.decisions ?? fields };
}

/** The start of a value, for a message. The mark of the cut lets a secret before it be masked. */
const valueExcerpt = (value: Json): string => printJson(value).replace(/^(.{60}).+/su, "$1…");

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
function checkResult(outcome: "pass" | "skip", kind: string, fields: Json): void {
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
