import * as z from "zod/mini";
import { toJson } from "../json/native.ts";
import { isRecord, type OptionsShape, oneOf, TEXT } from "../settings/arguments.ts";

const recognizesErrors = (value: unknown): boolean =>
  typeof value === "function" || (isRecord(value) && Symbol.hasInstance in value);

/** A refinement, so that a union reports the faulty item and not the whole list. */
const RECOGNIZER = z
  .unknown()
  .check(z.refine(recognizesErrors, 'an error class, or a function such as (error) => error.name === "ParseError"'));

function isJson(value: unknown): boolean {
  try {
    toJson(value);
    return true;
  } catch {
    return false;
  }
}

export const HANDLER_OPTIONS: OptionsShape = {
  features: z.array(z.string("text"), "a list of texts"),
  numbers: oneOf("exact", "native"),
  nonFinite: oneOf("fault", "strings"),
  refuses: z.union([z.custom(recognizesErrors), z.array(RECOGNIZER)], "an error class, a list of them, or a function"),
};

export const SERVE_OPTIONS: OptionsShape = {
  ...HANDLER_OPTIONS,
  name: TEXT,
  version: z.string("text"),
  concurrency: z.custom(
    (value) => value === Infinity || (Number.isInteger(value) && Number(value) >= 1),
    "a whole number, 1 or more",
  ),
  info: z.custom(isJson, "a value that JSON can hold"),
  // A whole module will do, so members that are not functions are allowed until a case asks for one.
  kinds: z.custom(
    (value) => (typeof value === "function" ? Object.keys(value).length > 0 : isRecord(value)),
    "an object with a function for each kind",
  ),
};
