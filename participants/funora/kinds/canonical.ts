import * as z from "zod";
import { valueAt } from "../../../src/json/pointer.ts";
import { isObject, type Json } from "../../../src/json/value.ts";
import { canonicalForm } from "../rules/canonical-form.ts";
import { EVENT_TYPES, fingerprint } from "../rules/fingerprint.ts";
import { canonicalInstant } from "../rules/instant.ts";
import { Refusal } from "../rules/refusal.ts";

const Event = z.object({
  account_id: z.string(),
  type: z.enum(EVENT_TYPES),
  entity_id: z.string(),
  entity_revision: z.string(),
});

export function serialized(vector: Json): string {
  const input = inputOf(vector);
  // JSON has no type for a moment, so a vector wraps one. Deeper down, the same object is ordinary data.
  const wrapsInstant = isObject(input) && Object.keys(input).length === 1 && "$instant" in input;
  return canonicalForm(wrapsInstant ? { observed_at: canonicalInstant(z.string().parse(input.$instant)) } : input);
}

export function fingerprinted(vector: Json): string {
  return fingerprint(Event.parse(inputOf(vector)));
}

/** The class of error with which a vector is refused. */
export function refusalName(compute: (vector: Json) => string, vector: Json): string {
  let result: string;
  try {
    result = compute(vector);
  } catch (error) {
    if (error instanceof Refusal) return error.name;
    throw error;
  }
  throw new Error(`the input was accepted, and gave ${result}`);
}

function inputOf(vector: Json): Json {
  const input = valueAt(vector, ["input"]);
  if (input === undefined) throw new Error("the vector has no input");
  return input;
}
