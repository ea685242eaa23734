// The whole format of a case. A suite file whose cases are all plain does not load it.
import * as z from "zod/mini";
import { about, closed, optional, word } from "../documents/check.ts";
import { FORMAT_NAMES } from "../documents/formats/table.ts";
import { LEVELS } from "../judge/level.ts";
import { base64Format } from "../judge/oracles/value-base64.ts";
import { isTime } from "../text/time.ts";
import { compareFormat, pointer, words } from "./format.ts";
import { oracleFormat } from "./oracle-format.ts";
import { scriptFormat } from "./script-format.ts";

const now = optional(
  z.string().check(z.refine(isTime, "must be an RFC 3339 time, such as 2025-01-01T00:00:00Z")),
  "The time that the subject should assume (RFC 3339).",
);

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
export type CaseSource = z.infer<typeof sourceFormat>;

const turnShape = {
  input: optional(z.unknown(), "What the subject is given."),
  inputBase64: optional(base64Format(), "An input of bytes that are not UTF-8 text."),
  source: optional(sourceFormat, "Takes the input from a file."),
  now,
  expect: optional(oracleFormat, "The oracle: what makes an answer right."),
  tolerate: optional(oracleFormat, "An oracle for answers that are allowed, but not right. They are advisory."),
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
  level: optional(
    z.enum(LEVELS),
    "A wrong answer below must is advisory. The default is that of its strongest citation, or must.",
  ),
  covers: optional(words, "The requirements that it tests, each by its id or by a quote."),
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
