import { type Difference, firstDifference, type Json, typeOf } from "../../json/index.ts";
import type { Case } from "../../judge/case.ts";
import { normalizedOrRaw } from "../../judge/normalizers/normalize.ts";
import type { Answer } from "../../subject/answer.ts";
import { nodesOf, tokensOf } from "../nodes.ts";
import type { Split } from "./split.ts";
import { classOf, inputNodesOf, sortOf, textsIn } from "./traits.ts";

/** A disagreement's signature, without the details that vary from one input to the next. */
export interface Symptom {
  /** Which subjects are in each group, and the type of each group's answer. */
  readonly sides: string;
  /** Where the values first differ and what each has there, and the first word of each error message. */
  readonly signs: readonly string[];
}

/** Prefixes the class of a character that was probably just copied from the input. */
const COPIED = "~";
/** So many letters in common show that a word of an answer was made from the input. */
const STEM = 3;
const PLAIN = `${COPIED}plain`;

/** Whether two symptoms match. A plain letter in the first matches any copied character in the other. */
export const sameSymptom = (plain: Symptom, other: Symptom): boolean =>
  plain.sides === other.sides &&
  plain.signs.length === other.signs.length &&
  plain.signs.every((sign, at) => sign === other.signs[at] || (sign === PLAIN && other.signs[at]?.startsWith(COPIED)));

export class Symptoms {
  /** Tokens that the subjects produce and the input does not hold, such as tags and member names. */
  private readonly vocabulary = new Set<string>();

  /** Builds the vocabulary. Call it for each of the suite's own cases, before any call of `of`. */
  learn(testCase: Case, { groups }: Split): void {
    const asked = inputNodesOf(testCase).flatMap(textsIn).join("").toLowerCase();
    const letters = asked.replace(/[^a-z]/g, "");
    const nodes = groups
      .flatMap(({ answers }) => answers.flatMap((answer) => valuesIn(answer, testCase)))
      .flatMap(nodesOf);
    for (const node of nodes) {
      for (const token of textsIn(node).flatMap(tokensOf)) {
        const lower = token.toLowerCase();
        if (/^\d/.test(token) || asked.includes(lower) || letters.includes(lower)) continue;
        // A word made from the input, such as its plural, is the whole answer, or starts as a part of the input does.
        const hasStem = lower.length > STEM && letters.includes(lower.slice(0, STEM));
        const isDerived =
          typeof node.value === "string" && (hasStem || (node.path.length === 0 && node.value === token));
        if (!isDerived) this.vocabulary.add(token);
      }
    }
  }

  of(testCase: Case, { groups, turn }: Split): Symptom {
    const answers = groups.map((group) => group.answers[turn]);
    const [first = null, ...others] = answers.flatMap((answer) => valuesIn(answer, testCase));
    const asked = new Set(inputNodesOf(testCase).flatMap(textsIn).flatMap(tokensOf));
    return {
      sides: JSON.stringify([testCase.kind, ...groups.map(({ subjects }, at) => `${subjects} ${sortOf(answers[at])}`)]),
      signs: [
        ...others.flatMap((other) => this.signsOf(firstDifference(first, other, testCase.compare))),
        ...answers.map(firstWordOf).map((word) => (asked.has(word) ? "" : word)),
      ],
    };
  }

  private signsOf(difference: Difference | undefined): string[] {
    if (difference === undefined) return [];
    const { path, expected, actual } = difference;
    const name = path.findLast((step) => typeof step === "string") ?? "";
    const where = tokensOf(name).every((token) => this.vocabulary.has(token)) ? name : "";
    if (typeof expected !== "string" || typeof actual !== "string") {
      const typeName = (part: Json | undefined): string =>
        part === undefined || typeof part === "boolean" ? String(part) : typeOf(part);
      return [where, typeName(expected), typeName(actual)];
    }
    const unitsOf = (text: string): string[] =>
      tokensOf(text).flatMap((token) => (this.vocabulary.has(token) ? token : [...token]));
    const signOf = (unit: string | undefined): string => {
      if (unit === undefined) return "";
      if (/^[a-z\d]$/i.test(unit)) return PLAIN;
      return this.vocabulary.has(unit) ? JSON.stringify(unit) : COPIED + classOf(unit);
    };
    return [where, ...firstEdit(unitsOf(expected), unitsOf(actual)).map(signOf)];
  }
}

const valuesIn = (answer: Answer | undefined, { compare }: Case): Json[] =>
  answer?.type === "value" ? [normalizedOrRaw(answer.value, compare)] : [];

/** The first word of an error message, usually an exception's class. The rest may quote the input. */
function firstWordOf(answer: Answer | undefined): string {
  const isFault = answer?.type === "breakdown" && answer.reason === "fault";
  const message = answer?.type === "refusal" ? answer.message : isFault ? answer.detail : undefined;
  return /^[a-z]+/i.exec(message ?? "")?.[0] ?? "";
}

/** The longest insertion, in units, that `firstEdit` recognises. */
const LONGEST_INSERTION = 16;

const isSubsequence = (part: readonly string[], whole: readonly string[]): boolean =>
  whole.reduce((matched, unit) => matched + +(unit === part[matched]), 0) === part.length;

/** The first units at which two texts differ. One is undefined if the other text has an insertion there. */
function firstEdit(left: readonly string[], right: readonly string[]): (string | undefined)[] {
  let at = 0;
  while (at < left.length && left[at] === right[at]) at++;
  // However many places one text has more in, it is the same symptom as one such place.
  if (isSubsequence(right, left)) return [left[at], undefined];
  if (isSubsequence(left, right)) return [undefined, right[at]];
  const realign = (inLeft: number, inRight: number): boolean =>
    [0, 1].every((step) => left[at + inLeft + step] === right[at + inRight + step]);
  for (let more = 1; more <= LONGEST_INSERTION && !realign(1, 1); more++) {
    if (realign(more, 0)) return [left[at], undefined];
    if (realign(0, more)) return [undefined, right[at]];
  }
  return [left[at], right[at]];
}
