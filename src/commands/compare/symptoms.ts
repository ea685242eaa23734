import type { Split } from "../../explore/split.ts";
import { type Difference, firstDifference, isNumber, type Json, typeOf } from "../../json/index.ts";
import { nodesOf, tokensOf } from "../../json/nodes.ts";
import type { Case } from "../../judge/case.ts";
import { normalizedOrRaw } from "../../judge/normalizers/normalize.ts";
import type { Answer } from "../../subject/answer.ts";
import { answerCategory, classOf, inputNodesOf, textsIn } from "./traits.ts";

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

/** Prefixes a sign that says which way an answer went: the answer itself, or whether it is the less or the greater. */
const OUTCOME = "=";

/** Whether two lists of signs match. A plain letter in the first matches any copied character in the other. */
export const sameSigns = (plain: readonly string[], other: readonly string[]): boolean =>
  plain.length === other.length &&
  plain.every((sign, at) => sign === other[at] || (sign === PLAIN && other[at]?.startsWith(COPIED)));

export const sameSymptom = (plain: Symptom, other: Symptom): boolean =>
  plain.sides === other.sides && sameSigns(plain.signs, other.signs);

/** Whether the subjects' answers have changed places, as when each accepts what the other rejects. */
export const areOpposite = ({ signs: [where, x, y] }: Symptom, { signs }: Symptom): boolean =>
  x?.startsWith(OUTCOME) === true && where === signs[0] && x === signs[2] && y === signs[1];

export class Symptoms {
  /** Tokens that the subjects produce and the input does not hold, such as tags and member names. */
  private readonly vocabulary = new Set<string>();
  /** How many cases have each single word in an answer. One that recurs is a verdict, such as "valid". */
  private readonly words = new Map<string, number>();

  /** Builds the vocabulary. Call it for each of the suite's own cases, before any call of `of`. */
  learn(testCase: Case, { groups }: Split): void {
    const asked = inputNodesOf(testCase).flatMap(textsIn).join("").toLowerCase();
    const letters = asked.replace(/[^a-z]/g, "");
    const nodes = groups
      .flatMap(({ answers }) => answers.flatMap((answer) => valuesIn(answer, testCase)))
      .flatMap(nodesOf);
    for (const word of new Set(nodes.map(({ value }) => value)))
      if (typeof word === "string" && /^[\w-]{2,}\s*$/.test(word))
        this.words.set(word, (this.words.get(word) ?? 0) + 1);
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
    return {
      sides: JSON.stringify([
        testCase.kind,
        ...groups.map(({ subjects }, at) => `${subjects} ${answerCategory(answers[at])}`),
      ]),
      signs: [
        ...others.flatMap((other) => this.signsOf(firstDifference(first, other, testCase.compare))),
        ...answers.map((answer) => this.wordOf(testCase, answer)),
      ],
    };
  }

  /** The first word of an error message, usually an exception's class, unless it quotes the input. */
  wordOf(testCase: Case, answer: Answer | undefined): string {
    const isFault = answer?.type === "breakdown" && answer.reason === "fault";
    const message = answer?.type === "refusal" ? answer.message : isFault ? answer.detail : undefined;
    const word = /^[a-z]+/i.exec(message ?? "")?.[0];
    return word === undefined || inputNodesOf(testCase).flatMap(textsIn).flatMap(tokensOf).includes(word) ? "" : word;
  }

  signsOf(difference: Difference | undefined, end: "first" | "last" = "first"): string[] {
    if (difference === undefined) return [];
    const { path, expected, actual } = difference;
    const name = path.findLast((step) => typeof step === "string") ?? "";
    const where = tokensOf(name).every((token) => this.vocabulary.has(token)) ? name : "";
    const isVerdict = (part: Json | undefined): boolean =>
      typeof part === "boolean" || (typeof part === "string" && (this.words.get(part) ?? 0) > 1);
    if (isVerdict(expected) && isVerdict(actual)) return [where, OUTCOME + expected, OUTCOME + actual];
    if (isNumber(expected) && isNumber(actual) && +expected !== +actual) {
      const signs = [`${OUTCOME}less`, `${OUTCOME}greater`];
      return [where, ...(+expected < +actual ? signs : signs.reverse())];
    }
    if (typeof expected !== "string" || typeof actual !== "string") {
      const typeName = (part: Json | undefined): string =>
        part === undefined || typeof part === "boolean" ? String(part) : typeOf(part);
      return [where, typeName(expected), typeName(actual)];
    }
    const unitsOf = (text: string): string[] => {
      const units = tokensOf(text).flatMap((token) => (this.vocabulary.has(token) ? token : [...token]));
      return end === "first" ? units : units.reverse();
    };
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

/** The longest insertion, in units, that `firstEdit` recognises. */
const LONGEST_INSERTION = 16;

export const isSubsequence = (part: readonly string[], whole: readonly string[]): boolean =>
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
