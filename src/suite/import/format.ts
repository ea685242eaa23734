import * as z from "zod/mini";
import { about, closed, optional, word } from "../../documents/check.ts";
import { isNumber } from "../../json/index.ts";
import { LEVELS } from "../../judge/level.ts";
import { BAD_CERTIFICATES } from "../../judge/script.ts";
import { caseShape as writtenShape } from "../case-format.ts";
import { oneOracleOf, oracleShape, patternFormat } from "../oracle-format.ts";
import { readingShape } from "./reading-format.ts";

const oneOrMore = (item: z.ZodMiniType): z.ZodMiniType => z.union([item, z.array(item).check(z.minLength(1))]);
const notEmpty = z.refine<object>((map) => Object.keys(map).length > 0, "is empty");

const scalarOrTest = z.union([
  z.string(),
  z.number(),
  z.boolean(),
  z.null(),
  closed({
    present: optional(z.boolean(), "Whether the field is there. Null and false are there."),
    equals: optional(z.unknown(), "The field has this value."),
    type: optional(
      oneOrMore(z.enum(["null", "boolean", "string", "number", "array", "object"])),
      "The field is of this JSON type, or one of these.",
    ),
    matches: optional(word, "The field is text that this glob matches."),
    not: optional(
      z.lazy(() => condition),
      "This condition does not hold.",
    ),
  }).check(notEmpty),
]);

// A number that is kept as it was spelt, such as 1.0, would be taken for a map.
const condition: z.ZodMiniType = z.pipe(
  z.transform((written) => (isNumber(written) ? 0 : written)),
  scalarOrTest,
);

export const where = z.record(z.string(), condition).check(notEmpty);

// A binding may stand for any argument. The case that is made of a record is checked again, as a written one is.
const binding = z
  .string()
  .check(z.regex(/\$\{/, { error: "must be a binding, such as ${test.expected}", abort: true }));
const oracles = {
  ...oracleShape(
    (): z.ZodMiniType => oracle,
    (argument) => z.union([argument, binding]),
  ),
  valueIn: optional(z.union([word, z.array(z.unknown())]), "The value equals any one item of this list."),
};
const oracle = oneOracleOf(oracles);
const choice = oneOracleOf(oracles, { where: optional(where, "The records that this oracle is for.") });

const tls = z.union([z.boolean(), z.enum(BAD_CERTIFICATES), binding]);
const script = closed({
  replies: optional(z.union([z.array(z.unknown()), binding]), "What the server answers, request by request."),
  otherwise: optional(z.unknown(), "The reply to every further request."),
  requests: optional(patternFormat, "A pattern over the list of requests."),
  quiet: optional(z.union([z.number().check(z.gte(0)), binding]), "Seconds for which late requests count."),
  tls: optional(tls, "Makes {{url}} https, under a good certificate or one that a client must refuse."),
  otherTls: optional(tls, "The same for {{otherUrl}}."),
});

const label = closed({
  each: optional(word, "Where a record's items lie in it, such as /tags/{tag}. Each item gives a name."),
  where: optional(where, "The records, or the items, that give this name."),
  name: word,
});
const labels = z.union([word, label, z.array(z.union([word, label]))]);

const levelName = z.union([z.enum(LEVELS), binding]);
const level = z.union([
  levelName,
  closed({ where: about(where, "The records that get this level."), name: levelName }),
]);

const sibling = z.union([word, closed({ path: about(word, "Under the root."), ...readingShape })]);

export const filesShape = {
  files: about(oneOrMore(word), "Globs over paths under the root. Only * and ** are special, and each must match."),
  exclude: optional(oneOrMore(word), "Globs of files to leave out."),
  ...readingShape,
  each: optional(word, "Where a file's records lie, such as /{group}/tests/{test}. Without it a file is one record."),
  siblings: optional(z.record(z.string(), sibling), "Other files of a record: a name for each, and its path."),
};

const turnShape = {
  input: optional(z.unknown(), "What the subject is given."),
  inputBase64: optional(word, "An input of bytes that the record holds as Base64."),
  now: optional(word, "The time that the subject should assume (RFC 3339)."),
  expect: optional(oneOrMore(choice), "The oracle, or a list of which a record takes the first whose where holds."),
  tolerate: optional(
    oneOrMore(choice),
    "An oracle for answers that are allowed, but not right. It is chosen as expect is.",
  ),
};

const caseShape = {
  where: optional(where, "Conditions by field, such as test.valid. Only records that meet them all become cases."),
  id: optional(word, "The case's name. The default is the file's slug. A repeated or missing name gets a suffix."),
  idSuffix: optional(z.enum(["case", "input"]), "What an id's suffix covers. With input it survives a new oracle."),
  kind: optional(word, "Which operation the subject should perform."),
  description: optional(word, "For readers of the suite."),
  ...turnShape,
  turns: optional(
    closed({ each: about(word, "Where a record's steps lie in it, such as /steps/{step}."), ...turnShape }),
    "Makes a turn of each step. If the rule has no input, the first is the opening.",
  ),
  http: optional(z.union([script, binding]), "A scripted server, as in a case. Any part of it may be a binding."),
  folder: optional(z.union([z.boolean(), binding]), "Gives the case an empty folder, which {{folder}} names."),
  timeout: optional(
    z.union([z.number().check(z.gt(0)), binding]),
    "Seconds to wait for the answer, in place of --timeout.",
  ),
  level: optional(oneOrMore(level), "The case's level, or a list of which a record takes the first whose where holds."),
  covers: optional(labels, "The requirements that the case tests, each by its id or by a quote."),
  tags: optional(labels, "Names to select by."),
  requires: optional(labels, "Optional features that a subject must claim to be sent the case."),
  disabled: optional(
    z.union([word, closed({ where: about(where, "The records that are not to be run."), reason: word })]),
    "Why the case is not to be run.",
  ),
};

const { compare } = writtenShape;
const ruleFormat = closed({
  ...filesShape,
  ...caseShape,
  compare,
  cases: optional(
    z.array(closed({ ...caseShape, compare })).check(z.minLength(1)),
    "Several cases of each record. What one of them leaves out is the rule's.",
  ),
});

export const importFormat = optional(
  z.array(ruleFormat).check(z.minLength(1)),
  "Rules that make cases from existing data files, which are read in place.",
);
