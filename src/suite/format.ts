import * as z from "zod/mini";
import { about, closed, optional, word } from "../documents/check.ts";
import { FORMAT_NAMES } from "../documents/formats/table.ts";
import { isArray, isObject, type Json, POINTER } from "../json/index.ts";
import { base64Format } from "../judge/oracles/value-base64.ts";
import { ISOLATION_HELP, ISOLATIONS } from "../subject/isolation.ts";
import { isTime } from "../text/time.ts";
import { oracleFormat } from "./oracle-format.ts";
import { scriptFormat } from "./script-format.ts";

export const SUITE_FORMAT = "invigil/suite@1";

const words = z.array(word);
const pointer = z.string().check(z.regex(POINTER, 'must be a JSON Pointer, such as "/items/0"'));

const now = optional(
  z.string().check(z.refine(isTime, "must be an RFC 3339 time, such as 2025-01-01T00:00:00Z")),
  "The time that the subject should assume (RFC 3339).",
);

const normalizer = about(word, "line-ends, trim, lower-case, html, a text format such as json, or a module's path.");

const compareFormat = closed({
  normalize: optional(
    z.array(z.union([normalizer, closed({ at: optional(pointer, "The parts that it is for."), with: normalizer })])),
    "Applied in order to the answer and to the expected value, before they are compared.",
  ),
  numbers: optional(z.enum(["value", "typed", "text", "double"]), "When two numbers are equal. The default is value."),
  tolerance: optional(z.number().check(z.gte(0)), "How far apart two numbers may be: absolute and inclusive."),
  relativeTolerance: optional(z.number().check(z.gte(0)), "The same, as a fraction of the expected number's size."),
  signedZero: optional(z.boolean(), "Whether -0 differs from 0."),
  memberOrder: optional(z.boolean(), "Whether an object's members must come in the expected order."),
  unordered: optional(z.array(pointer), "Arrays that compare as multisets. * is any one step, and ** any depth."),
  ignore: optional(z.array(pointer), "Parts that are not compared. * is any one step, and ** any depth."),
});

const sourceFormat = closed({
  path: about(word, "A file inside the suite's folder."),
  as: optional(
    z.enum(["data", "text", "bytes", ...FORMAT_NAMES]),
    "How to read it. The default is data, in the format of its extension.",
  ),
  pointer: optional(pointer, "The part of the file that is the input."),
  mutations: optional(
    z.array(
      closed({
        path: about(pointer, "An existing place, a new member, or - to append to an array."),
        replacement: optional(z.unknown(), "What to put there."),
        remove: optional(z.literal(true), "Remove what is there."),
      }),
    ),
    "Edits to the input, in order.",
  ),
});
export type Source = z.infer<typeof sourceFormat>;

const turnShape = {
  input: optional(z.unknown(), "What the subject is given."),
  inputBase64: optional(base64Format(), "An input of bytes that are not UTF-8 text."),
  source: optional(sourceFormat, "Takes the input from a file."),
  now,
  expect: optional(oracleFormat, "The oracle: what makes an answer right."),
};

const turnFormat = closed({
  ...turnShape,
  restart: optional(z.literal(true), "Kills the subject's process and starts another. The turn has no other key."),
});

export const caseShape = {
  id: about(word, 'Unique in the suite. Slashes make groups: "strings/empty".'),
  kind: optional(word, "Which operation the subject should perform."),
  description: optional(z.string(), "For readers of the suite."),
  ...turnShape,
  turns: optional(z.array(turnFormat).check(z.minLength(1)), "Further requests to the same process, in order."),
  http: optional(scriptFormat, "A server for the subject to call: its replies, and the requests that it must get."),
  folder: optional(z.boolean(), "Gives the case an empty folder, which {{folder}} names."),
  timeout: optional(z.number().check(z.gt(0)), "Seconds to wait for each answer, in place of --timeout."),
  tags: optional(words, "Names to select by."),
  requires: optional(words, "Optional features that a subject must claim to be sent this case."),
  compare: optional(compareFormat, "Overrides the suite's options, key by key."),
  disabled: optional(
    word.check(
      z.refine(
        (reason) => !/^(?:no|off|false|none|0)$/i.test(reason),
        "is a reason not to run the case, and must be left out to run it",
      ),
    ),
    "Why this case is not to be run.",
  ),
};

export const caseFormat = closed(caseShape);
export type WrittenCase = z.infer<typeof caseFormat>;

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
  isolate: optional(z.enum(ISOLATIONS), `${ISOLATION_HELP}.`),
  resources: optional(word, "A folder of shared files, under the root. Subjects find it in INVIGIL_RESOURCES."),
  optIn: optional(words, "Cases with one of these tags run only when --tag or --case names them."),
  inputSchemas: optional(z.record(z.string(), z.unknown()), "For each kind, a JSON Schema of its inputs."),
};

export const headShape = { $schema: z.optional(z.string()), format: z.literal(SUITE_FORMAT), ...settingsShape };

/** For checking the cases one at a time, and the import rules only where there are any. */
export const suiteOutline = closed({
  ...headShape,
  cases: z.optional(z.array(z.unknown())),
  import: z.optional(z.unknown()),
});
