// Groups a run's failures by what seems to cause them. It is a guess, as the subject is a black box.
import { groupBy } from "../../group-by.ts";
import {
  type Difference,
  firstDifference,
  type Json,
  parsePointer,
  printJson,
  quote,
  valueAt,
} from "../../json/index.ts";
import { nodesOf } from "../../json/nodes.ts";
import { type Case, turnsOf } from "../../judge/case.ts";
import { PINNED_OTHERWISE } from "../../judge/evidence/failure-key.ts";
import { kindOf } from "../../judge/oracle.ts";
import { afterNormalizing, type FailedPart, hasOnlyWrongRequests, type Result } from "../../judge/result.ts";
import { itemsAt, type List, lazyMap } from "../../list.ts";
import { sharedStart } from "../../text/excerpt.ts";
import { groupOf } from "../../text/glob.ts";
import { clipped } from "../../text/visible.ts";
import { maskMessage } from "./message.ts";
import { categoryOf, describeSigns, textsIn, Vocabulary } from "./signs.ts";
import { FEWEST_INPUTS, findTriggers, PassingInputs, traitsOfInput } from "./triggers.ts";

export interface FailureCause {
  readonly title: string;
  /** The ids, in the suite's order. */
  readonly cases: List<string>;
  /** Where the smallest case is among the failures. */
  readonly example: number;
  readonly exampleId: string;
}

/** What one failure looks like. */
interface Signature {
  readonly what: string;
  /** Absent for what is one cause in every kind. */
  readonly kind?: string | undefined;
  /** The same without the words of the answers. */
  readonly roughly?: string | undefined;
  /** Many bugs would look like this, so the input must tell them apart. */
  readonly isVague?: boolean;
}

interface Group extends Signature {
  readonly positions: number[];
  example: number;
  exampleId: string;
  size: number;
}

/** How many failures, evenly spread, show what the answers look like. */
const SAMPLE = 2000;
/** How many results, evenly spread, are searched for inputs that pass. */
const PASSING_SAMPLE = 10_000;
/** A failure that is longer than this in print teaches nothing, and of a longer text only so much is compared. */
const LONGEST = 4000;
/** With more groups than this that differ only in a word, the words are data, such as parts of a hash. */
const MOST_WORDS = 8;
/** Messages with a word of their own each would make as many groups as failures, and fill the memory. */
const MOST_GROUPS = 5000;
const LONGEST_TRIGGER = 60;
const UNGROUPED: Signature = { what: "other failures, too varied to group" };

const NO_WORDS = new Vocabulary();

type CaseOf = (id: string) => Case | undefined;

/**
 * The largest first. A report holds neither kinds nor the inputs that passed. So without the suite, the first step of
 * an id stands for the kind, and inputs divide no failures.
 */
export function findCauses(failing: List<Result>, caseOf?: CaseOf, all: List<Result> = []): FailureCause[] {
  const kindOfCase = ({ id }: Result): string => caseOf?.(id)?.kind ?? groupOf(id);
  const sample = sampleOf(failing);
  const vocabulary = vocabularyOf(sample);
  const sign = (result: Result): Signature => signatureOf(result, kindOfCase(result), vocabulary);
  const triggers = triggersIn(sample, sign, (questions) => passingInputsIn(all, caseOf, questions));
  const groups = new Map<string, Group>();
  const kinds = new Set<string>();
  for (let at = 0; at < failing.length; at++) {
    const result = failing.at(at) as Result;
    const [kind, size] = [kindOfCase(result), sizeOf(result)];
    const own = withTrigger(signatureOf(afterNormalizing(result), kind, vocabulary), result, triggers);
    const signature = groups.size < MOST_GROUPS || groups.has(keyOf(own)) ? own : UNGROUPED;
    const key = keyOf(signature);
    const group = groups.get(key) ?? { ...signature, positions: [], example: at, exampleId: result.id, size };
    groups.set(key, group);
    kinds.add(kind);
    group.positions.push(at);
    if (size < group.size) Object.assign(group, { example: at, exampleId: result.id, size });
  }
  const ids = lazyMap(failing, ({ id }) => id);
  return [...groupBy(groups.values(), ({ kind, what, roughly }) => JSON.stringify([kind, roughly ?? what])).values()]
    .flatMap((alike) => (alike.length > MOST_WORDS ? joinGroups(alike) : alike))
    .sort((a, b) => b.positions.length - a.positions.length || a.example - b.example)
    .map(({ kind, what, positions, example, exampleId }) => ({
      title: kind && kinds.size > 1 ? `${kind}: ${what}` : what,
      cases: itemsAt(ids, positions),
      example,
      exampleId,
    }));
}

function joinGroups(alike: readonly Group[]): Group {
  const smallest = alike.reduce((best, next) => (next.size < best.size ? next : best));
  const positions = alike.flatMap((group) => group.positions).sort((a, b) => a - b);
  return { ...smallest, what: smallest.roughly as string, positions };
}

/** A conversation's failure needs its earlier turns too, so it counts as larger than any single input. */
const sizeOf = ({ input = null, inputBase64, turn = 0 }: Result): number =>
  turn * 2 ** 32 + (inputBase64 ?? printJson(input)).length;

const keyOf = ({ kind, what }: Signature): string => JSON.stringify([kind, what]);

function* spreadOver(results: List<Result>, most: number): Generator<Result> {
  for (let at = 0; at < results.length; at += Math.ceil(results.length / most)) yield results.at(at) as Result;
}

const isShort = (value: Json | undefined): boolean => printJson(value ?? null).length <= LONGEST;

function sampleOf(failing: List<Result>): Result[] {
  const sample: Result[] = [];
  for (const result of spreadOver(failing, SAMPLE)) {
    const normalized = afterNormalizing(result);
    if (isShort(normalized as Json)) sample.push(normalized);
  }
  return sample;
}

function vocabularyOf(sample: readonly Result[]): Vocabulary {
  const vocabulary = new Vocabulary();
  for (const result of sample) {
    const values = valuesOf(result);
    if (values) vocabulary.learn(nodesOf(result.input).flatMap(textsIn), values);
  }
  return vocabulary;
}

/** An input that is rightly rejected says nothing of why a valid one is, so only cases with one key are contrasted. */
const questionOf = (kind: string | undefined, expect: Result["expect"]): string =>
  JSON.stringify([kind, expect?.error === undefined ? categoryOf(expect?.value) : "refusal"]);

type Inputs = Map<string, PassingInputs>;

/** For each of the questions. */
function passingInputsIn(all: List<Result>, caseOf: CaseOf | undefined, questions: ReadonlySet<string>): Inputs {
  const inputs: Inputs = new Map();
  for (const { id, verdict } of spreadOver(all, PASSING_SAMPLE)) {
    const passed = verdict === "pass" && caseOf?.(id);
    if (!passed) continue;
    for (const { input, expect } of turnsOf(passed)) {
      const key = questionOf(passed.kind, expect);
      if (!questions.has(key) || !isShort(input)) continue;
      const alike = inputs.get(key) ?? new PassingInputs();
      inputs.set(key, alike);
      alike.add(input);
    }
  }
  return inputs;
}

/** By the key of each vague signature that has enough failures to divide. */
function triggersIn(
  sample: readonly Result[],
  sign: (result: Result) => Signature,
  findPassing: (questions: ReadonlySet<string>) => Inputs,
): Map<string, string[]> {
  const vague = sample.map((result) => ({ ...sign(result), result })).filter(({ isVague }) => isVague);
  const groups = Array.from(groupBy(vague, keyOf), ([key, alike]) => ({
    key,
    question: questionOf(alike[0].kind, alike[0].result.expect),
    inputs: alike.map(({ result }) => result.input),
  })).filter(({ inputs }) => inputs.length > FEWEST_INPUTS);
  if (groups.length === 0) return new Map();
  const passing = findPassing(new Set(groups.map(({ question }) => question)));
  return new Map(groups.map(({ key, question, inputs }) => [key, findTriggers(inputs, passing.get(question))]));
}

function withTrigger(signature: Signature, { input }: Result, triggers: Map<string, string[]>): Signature {
  const candidates = triggers.get(keyOf(signature));
  if (!candidates?.length) return signature;
  const traits = traitsOfInput(input);
  const trigger = candidates.find((trait) => traits.has(trait));
  if (!trigger) return signature;
  const { what, roughly } = signature;
  const where = `, for an input with ${clipped(trigger, LONGEST_TRIGGER)}`;
  return { ...signature, what: what + where, roughly: roughly && roughly + where };
}

function valuesOf({ expect, answer, other }: Result): [expected: Json, actual: Json] | undefined {
  const [kind, argument] = kindOf(expect);
  const expected = kind?.expectedValue?.(argument, other?.value);
  return expected === undefined || answer?.value === undefined ? undefined : [expected, answer.value];
}

function signatureOf(result: Result, kind: string, vocabulary: Vocabulary): Signature {
  const { verdict, reason, gap = "", answer, expect, note, failedParts, fault } = result;
  const masked = (message: string): string => {
    const texts = nodesOf(result.input).flatMap(({ value }) => (typeof value === "string" ? value : []));
    return maskMessage(message, texts, kind);
  };
  if (verdict === "stale") return { what: `stale: the gap ${quote(gap)}` };
  if (reason === "not-run") return { what: "not run" };
  if (reason === "skip") return { what: `skip: ${quote(answer?.skip ?? "")}` };
  if (fault) return { what: `fault: ${masked(fault)}` };
  if (reason !== "mismatch") return { kind, what: String(reason) };
  if (hasOnlyWrongRequests(result)) return { kind, what: `wrong requests: ${describePart(result.http?.failedParts)}` };
  if (failedParts) return { kind, what: `wrong answer: ${describePart(failedParts)}` };
  if (answer?.error) {
    const { name, message } = answer.error;
    if (typeof expect?.error === "string") return { what: `refusal: ${name ?? "no name"} in place of ${expect.error}` };
    const words = [name, message && masked(message)].filter(Boolean);
    return { kind: message ? undefined : kind, what: ["refusal", ...words].join(": ") };
  }
  if (expect?.error !== undefined) return { kind, what: "a value in place of a refusal", isVague: true };
  const difference = differenceOf(result);
  if (difference) {
    const [what, roughly] = [vocabulary, NO_WORDS].map(
      (words) => `wrong value: ${describeSigns(words.signsOf(difference))}`,
    );
    const isVague = categoryOf(difference.expected) !== categoryOf(difference.actual);
    return { kind, what: what as string, roughly, isVague };
  }
  const why = note && !note.includes(PINNED_OTHERWISE) ? `: ${masked(note)}` : "";
  return { kind, what: `wrong value${why}` };
}

/** The first part that broke a pattern, and its test. */
function describePart([part]: readonly FailedPart[] = []): string {
  const place = part?.pointer.replace(/\/\d+(?=\/|$)/g, "/*") || "the whole";
  return part?.length === undefined ? `at ${place}` : `the length of ${place}`;
}

function differenceOf(result: Result): Difference | undefined {
  const values = valuesOf(result);
  if (values === undefined) return undefined;
  // The judge has said where, and knows what `includes` leaves out.
  const path = parsePointer(result.pointer ?? "") ?? [];
  const [expected, actual] = values.map((value) => valueAt(value, path));
  if (expected !== undefined && actual !== undefined && !firstDifference(expected, actual)) return undefined;
  const steps = path.map((step) => (/^\d+$/.test(String(step)) ? Number(step) : step));
  if (typeof expected !== "string" || typeof actual !== "string") return { path: steps, expected, actual };
  const start = Math.max(0, sharedStart(expected, actual) - LONGEST / 2);
  return {
    path: steps,
    expected: expected.slice(start, start + LONGEST),
    actual: actual.slice(start, start + LONGEST),
  };
}
