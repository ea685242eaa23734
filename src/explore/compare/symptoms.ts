import { type Difference, firstDifference } from "../../json/compare.ts";
import { type Json, typeOf } from "../../json/value.ts";
import type { Case } from "../../judge/case.ts";
import type { Answer } from "../../subject/answer.ts";
import { tokensOf } from "../tokens.ts";
import type { Split } from "./split.ts";
import { classOf, inputsOf, sortOf, textsIn } from "./traits.ts";

/** How a disagreement looks from outside, without the details that differ from one input to the next. */
export interface Symptom {
  /** Who stands against whom, and with what sort of answer. */
  readonly sides: string;
  /** Where values part and what each has there, and how the messages of the others begin. */
  readonly signs: readonly string[];
}

/** Marks a sign that is the class of a character which, most likely, was only passed through from the input. */
const PASSED = "~";
const PLAIN = `${PASSED}plain`;

/** Whether two symptoms are the same, but that the first may have a plain letter where the other has any character. */
export const isPlainFormOf = (plain: Symptom, other: Symptom): boolean =>
  plain.sides === other.sides &&
  plain.signs.length === other.signs.length &&
  plain.signs.every((sign, at) => sign === other.signs[at] || (sign === PLAIN && other.signs[at]?.startsWith(PASSED)));

export class Symptoms {
  /** Tokens that the subjects write of their own accord, such as tags and member names. */
  private readonly vocabulary = new Set<string>();

  /** For the suite's own cases, before any symptom is asked for. */
  learn(testCase: Case, { groups }: Split): void {
    const asked = inputsOf(testCase).flatMap(textsIn).join("").toLowerCase();
    const values = groups.flatMap(({ answers }) => answers.flatMap(valuesIn));
    for (const token of new Set(values.flatMap(textsIn).flatMap(tokensOf))) {
      if (!/^\d/.test(token) && !asked.includes(token.toLowerCase())) this.vocabulary.add(token);
    }
  }

  of(testCase: Case, { groups, turn }: Split): Symptom {
    const answers = groups.map((group) => group.answers[turn]);
    const [first = null, ...others] = answers.flatMap(valuesIn);
    const asked = new Set(inputsOf(testCase).flatMap(textsIn).flatMap(tokensOf));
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
      const sort = (part: Json | undefined): string =>
        part === undefined || typeof part === "boolean" ? String(part) : typeOf(part);
      return [where, sort(expected), sort(actual)];
    }
    const unitsOf = (text: string): string[] =>
      tokensOf(text).flatMap((token) => (this.vocabulary.has(token) ? token : [...token]));
    const signOf = (unit: string | undefined): string => {
      if (unit === undefined) return "";
      if (/^[a-z\d]$/i.test(unit)) return PLAIN;
      return this.vocabulary.has(unit) ? JSON.stringify(unit) : PASSED + classOf(unit);
    };
    return [where, ...firstEdit(unitsOf(expected), unitsOf(actual)).map(signOf)];
  }
}

const valuesIn = (answer: Answer | undefined): Json[] => (answer?.type === "value" ? [answer.value] : []);

/** Mostly the class of an exception. The rest of a message may quote the input. */
function firstWordOf(answer: Answer | undefined): string {
  const isFault = answer?.type === "breakdown" && answer.reason === "fault";
  const message = answer?.type === "refusal" ? answer.message : isFault ? answer.detail : undefined;
  return /^[a-z]+/i.exec(message ?? "")?.[0] ?? "";
}

/** Units that one text may have more than the other, at one place. */
const LONGEST_INSERTION = 16;

/** The units at which two texts part. One is undefined where the other text only has something more. */
function firstEdit(left: readonly string[], right: readonly string[]): (string | undefined)[] {
  let at = 0;
  while (at < left.length && left[at] === right[at]) at++;
  const meet = (inLeft: number, inRight: number): boolean =>
    [0, 1].every((step) => left[at + inLeft + step] === right[at + inRight + step]);
  for (let more = 1; more <= LONGEST_INSERTION && !meet(1, 1); more++) {
    if (meet(more, 0)) return [left[at], undefined];
    if (meet(0, more)) return [undefined, right[at]];
  }
  return [left[at], right[at]];
}
