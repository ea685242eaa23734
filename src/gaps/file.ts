import * as z from "zod/mini";
import { about, checked, checkFormat, closed, errorAt, optional, word } from "../documents/check.ts";
import type { Document, ReadOptions } from "../documents/document.ts";
import { formatOf } from "../documents/formats/table.ts";
import { type Json, type Path, valueAt } from "../json/index.ts";
import { checkPattern } from "../judge/patterns/check.ts";
import { ANY } from "../judge/patterns/syntax.ts";
import { MIB } from "../settings/setting.ts";
import type { Gap } from "./matching.ts";

export const GAPS_FORMAT = "invigil/gaps@1";

const platform = z.enum([
  "aix",
  "android",
  "cygwin",
  "darwin",
  "freebsd",
  "haiku",
  "linux",
  "netbsd",
  "openbsd",
  "sunos",
  "win32",
]);

// YAML reads true, false and null as values.
const sortOfAnswer = z.union([word, z.boolean(), z.null()]);

const differenceFormat = closed({
  at: optional(
    z.string().check(z.regex(/^(?:\/|$)/, "must be a pointer, such as /name")),
    "Where in the answer. * is any one step.",
  ),
  gives: about(sortOfAnswer, "What the gap's subject gives there, such as refusal, number or shorter text."),
  others: about(sortOfAnswer, "What the other subjects give."),
});

export const gapFormat = closed({
  id: about(word, "What a subject cites when it skips one of these cases."),
  reason: about(word, "Why these cases fail."),
  cases: optional(z.array(word).check(z.minLength(1)), "Ids, or globs in which only *, ** and \\ are special."),
  inputs: optional(
    z.unknown(),
    "In place of cases: a pattern over the inputs on which invigil compare accepts a difference.",
  ),
  kind: optional(word, "The one kind that inputs is for."),
  differences: optional(
    z.array(differenceFormat).check(z.minLength(1)),
    "What is accepted on those inputs, as invigil compare prints it. The default is their commonest difference.",
  ),
  link: optional(word, "Where to read more."),
  suite: optional(word, "The name of the one suite that this gap is for."),
  fails: optional(
    z.array(z.enum(["mismatch", "fault", "crash", "timeout", "protocol"])),
    "The failures that the gap covers besides a wrong answer.",
  ),
  flaky: optional(z.boolean(), "Its cases fail only sometimes, so one that passes is not stale."),
  platform: optional(
    z.array(platform).check(z.minLength(1)),
    "Where it applies, by Node.js's names. The default is everywhere.",
  ),
});

const pinFormat = closed({
  id: about(word, "A case's id."),
  suite: optional(word, "The name of the case's suite, where a file serves several."),
  platform: optional(platform, "The one platform on which the case fails in this way."),
  case: about(word, "The case's digest, by which it is found again when it is renamed."),
  failure: about(word, "How the case fails. No gap excuses any other failure."),
});

export type StoredPin = Readonly<z.infer<typeof pinFormat>>;

export const gapsFormat = closed({
  $schema: z.optional(z.string()),
  format: z.literal(GAPS_FORMAT),
  gaps: about(z.nullable(z.array(gapFormat)), "Known failures."),
  pins: optional(z.nullable(z.array(pinFormat)), "How each case fails, as invigil gaps update records it."),
});

/** All that a file holds, in order, for every suite and platform. */
export interface GapsFile {
  readonly gaps: readonly Gap[];
  /** Undefined if the file is not pinned. */
  readonly pins: readonly StoredPin[] | undefined;
}

/** Twice that of other YAML files: an update writes a line for each failure, and such lines are cheap to parse. */
const MAX_YAML = 16 * MIB;

/** Reading and updating share these, so that a run reads whatever an update writes. */
export function optionsFor(file: string, { maxFile, onRead }: ReadOptions): ReadOptions {
  const isYaml = (formatOf(file) ?? "yaml") === "yaml";
  return { maxFile: maxFile ?? (isYaml ? MAX_YAML : undefined), onRead, repeats: "refuse" };
}

export function gapsIn(document: Document): GapsFile {
  checkFormat(document, GAPS_FORMAT);
  const written = checked(document, gapsFormat);
  const gapsOfId = new Map<string, Gap[]>();
  const gaps = (written.gaps ?? []).map((entry, at): Gap => {
    const differences = entry.differences?.map((each) => ({
      ...each,
      gives: `${each.gives}`,
      others: `${each.others}`,
    }));
    const gap = { ...entry, differences, cases: entry.cases ?? [], inputs: inputsOf(document, at, entry) };
    const earlier = gapsOfId.get(gap.id) ?? [];
    if (earlier.some((other) => applyTogether(gap, other)))
      throw errorAt(document, ["gaps", at, "id"], "the id of an earlier gap is used again");
    gapsOfId.set(gap.id, [...earlier, gap]);
    return { ...gap, place: (glob) => document.at(entry.cases ? ["gaps", at, "cases", glob] : ["gaps", at]) };
  });
  const pinned = new Set<string>();
  for (const [at, pin] of (written.pins ?? []).entries()) {
    const key = JSON.stringify([pin.id, pin.suite, pin.platform]);
    if (pinned.has(key)) throw errorAt(document, ["pins", at], "a second pin is given", "Delete one of the two.");
    pinned.add(key);
  }
  return { gaps, pins: written.pins === null ? [] : written.pins };
}

function inputsOf(document: Document, at: number, { cases, ...entry }: z.infer<typeof gapFormat>): Json | undefined {
  const refuse = (path: Path, message: string, hint?: string): never => {
    throw errorAt(document, path, `the gap ${message}`, hint);
  };
  const path = ["gaps", at, "inputs"];
  const inputs = valueAt(document.value, path);
  if (inputs === undefined) {
    if (cases === undefined) refuse(["gaps", at], 'needs "cases"', 'A gap for invigil compare has "inputs" instead.');
    for (const key of ["kind", "differences"] as const)
      if (entry[key] !== undefined) refuse(["gaps", at, key], `has "${key}", which is only for "inputs"`);
    return undefined;
  }
  if (cases !== undefined) refuse(path, 'has both "cases" and "inputs"', "Write a gap for each.");
  if (inputs === null) refuse(path, 'has an "inputs" that is empty', "For the input null, write { $equals: null }.");
  checkPattern(inputs, ANY, { path, names: undefined, under: "inputs", refuse });
  return inputs;
}

const applyTogether = (a: Gap, b: Gap): boolean =>
  isForSuite(a, b.suite ?? a.suite) && (a.platform?.some((name) => b.platform?.includes(name) ?? true) ?? true);

export const isForSuite = (entry: Gap | StoredPin, suite: string | undefined): boolean =>
  entry.suite === undefined || entry.suite === suite;

/** Whether a gap or a pin counts in a run of this suite on this machine. */
export const applies = (entry: Gap | StoredPin, suite: string): boolean =>
  isForSuite(entry, suite) && [entry.platform ?? process.platform].flat().includes(process.platform);
