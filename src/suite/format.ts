import * as z from "zod/mini";
import { about, closed, optional, word } from "../documents/check.ts";
import { isArray, isObject, type Json, POINTER } from "../json/index.ts";
import { schemaOfSetting } from "../settings/schemas.ts";

export const SUITE_FORMAT = "invigil/suite@1";

export const words = z.array(word);
export const pointer = z.string().check(z.regex(POINTER, 'must be a JSON Pointer, such as "/items/0"'));

const normalizer = about(word, "line-ends, trim, lower-case, html, a text format such as json, or a module's path.");

export const compareFormat = closed({
  normalize: optional(
    z.array(z.union([normalizer, closed({ at: optional(pointer, "The parts that it is for."), with: normalizer })])),
    "Applied in order to the answer and to the expected value, before they are compared.",
  ),
  numbers: optional(z.enum(["value", "typed", "text", "double"]), "When two numbers are equal. The default is value."),
  tolerance: optional(z.number().check(z.gte(0)), "How far apart two numbers may be: absolute and inclusive."),
  relativeTolerance: optional(z.number().check(z.gte(0)), "The same, as a fraction of the expected number's size."),
  signedZero: optional(z.boolean(), "Whether -0 differs from 0."),
  memberOrder: optional(z.boolean(), "Whether an object's members must come in the expected order."),
  javascriptDates: optional(z.boolean(), "Whether a captured Date equals a day, or a time without a zone, in UTC."),
  unordered: optional(z.array(pointer), "Arrays that compare as multisets. * is any one step, and ** any depth."),
  ordered: optional(z.array(pointer), "Arrays that keep their order, though unordered names them."),
  ignore: optional(z.array(pointer), "Parts that are not compared. * is any one step, and ** any depth."),
});

const isWord = (value: Json | undefined): boolean => typeof value === "string" && value !== "";

/** A fast path for the usual shape of bulk cases. True only for a case that the full format would accept. */
export function isPlainCase(entry: Json, isCompareChecked = false): boolean {
  if (!isObject(entry) || entry.id === undefined) return false;
  for (const key in entry) {
    const value = entry[key];
    if (key === "input" || ((key === "id" || key === "kind" || key === "description") && isWord(value))) continue;
    if (key === "compare" && isCompareChecked) continue;
    if (key === "tags" && isArray(value) && value.every(isWord)) continue;
    if (key !== "expect" || !isObject(value) || Object.keys(value).length !== 1) return false;
    if (value.value === undefined && value.error !== true && !isWord(value.error)) return false;
  }
  return true;
}

/** The settings that suite files and suite modules share. */
export const settingsShape = {
  name: about(word, "Names the suite in reports and gaps files."),
  description: optional(z.string(), "For readers of the suite."),
  kind: optional(word, "The kind of each case that names none."),
  compare: optional(compareFormat, "How values are compared."),
  stdout: optional(z.enum(["text", "json", "bytes"]), "How the exec transport reads a value. The default is text."),
  isolate: schemaOfSetting("isolate"),
  resources: optional(word, "A folder of shared files, under the root. Subjects find it in INVIGIL_RESOURCES."),
  optIn: optional(words, "Cases with one of these tags run only when --tag or --case names them."),
  inputSchemas: optional(z.record(z.string(), z.unknown()), "For each kind, a JSON Schema of its inputs."),
  capturedCalls: optional(
    z.boolean(),
    "Its inputs are calls that invigil capture kept, whose types variations keep to.",
  ),
};

export const headShape = { $schema: z.optional(z.string()), format: z.literal(SUITE_FORMAT), ...settingsShape };

/** These keys are checked only in a suite that has them. */
export const requirementsOutline = { requirements: z.optional(z.unknown()), notTested: z.optional(z.unknown()) };

/** For checking the cases one at a time, and the import rules only where there are any. */
export const suiteOutline = closed({
  ...headShape,
  ...requirementsOutline,
  cases: z.optional(z.array(z.unknown())),
  import: z.optional(z.unknown()),
});
