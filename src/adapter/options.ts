import { toJson } from "../json/native.ts";
import { type ArgumentSchema, holding, isRecord, type OptionsShape } from "../settings/arguments.ts";

const isText = (value: unknown): boolean => typeof value === "string";

const recognizesErrors = (value: unknown): boolean =>
  typeof value === "function" || (isRecord(value) && Symbol.hasInstance in value);

function isJson(value: unknown): boolean {
  try {
    toJson(value);
    return true;
  } catch {
    return false;
  }
}

const either = (one: string, other: string): ArgumentSchema =>
  holding((value) => value === one || value === other, `"${one}" or "${other}"`);

/** A list whose items pass a test, or else what `other` allows. The faulty item is reported, and not the whole list. */
const listOf = (test: (item: unknown) => boolean, message: string, other: ArgumentSchema): ArgumentSchema => ({
  safeParse(value, how) {
    if (!Array.isArray(value)) return other.safeParse(value, how);
    const at = value.findIndex((item) => !test(item));
    return at < 0 ? {} : { error: { issues: [{ path: [at], message, input: value[at] }] } };
  },
});

export const HANDLER_OPTIONS: OptionsShape = {
  features: listOf(isText, "text", holding(Array.isArray, "a list of texts")),
  numbers: either("exact", "native"),
  nonFinite: either("fault", "strings"),
  refuses: listOf(
    recognizesErrors,
    'an error class, or a function such as (error) => error.name === "ParseError"',
    holding(recognizesErrors, "an error class, a list of them, or a function"),
  ),
};

export const SERVE_OPTIONS: OptionsShape = {
  ...HANDLER_OPTIONS,
  name: holding((value) => isText(value) && value !== "", "text that is not empty"),
  version: holding(isText, "text"),
  concurrency: holding(
    (value) => value === Infinity || (Number.isInteger(value) && Number(value) >= 1),
    "a whole number, 1 or more",
  ),
  info: holding(isJson, "a value that JSON can hold"),
  // A whole module will do, so members that are not functions are allowed until a case asks for one.
  kinds: holding(
    (value) => (typeof value === "function" ? Object.keys(value).length > 0 : isRecord(value)),
    "an object with a function for each kind",
  ),
};
