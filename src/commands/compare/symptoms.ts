import type { Split } from "../../explore/split.ts";
import { firstDifference, type Json } from "../../json/index.ts";
import { tokensOf } from "../../json/nodes.ts";
import type { Case } from "../../judge/case.ts";
import { normalizedOrRaw } from "../../judge/normalizers/normalize.ts";
import { maskMessage } from "../../report/causes/message.ts";
import { sameSigns, textsIn, Vocabulary } from "../../report/causes/signs.ts";
import type { Answer } from "../../subject/answer.ts";
import { answerCategory, inputNodesOf } from "./traits.ts";

/** A disagreement's signature, without the details that vary from one input to the next. */
export interface Symptom {
  /** Which subjects are in each group, and the type of each group's answer. */
  readonly sides: string;
  /** Where the values first differ and what each has there, each fault's message, and the first word of a refusal's. */
  readonly signs: readonly string[];
  /** The same across kinds for the same messages from the same subjects. Of the faults, if there are any. */
  readonly error?: { readonly key: string; readonly isFault: boolean } | undefined;
}

export const sameSymptom = (plain: Symptom, other: Symptom): boolean =>
  plain.sides === other.sides && sameSigns(plain.signs, other.signs);

const isFault = (answer: Answer | undefined): boolean => answer?.type === "breakdown" && answer.reason === "fault";

const messageOf = (answer: Answer | undefined): string =>
  (answer?.type === "refusal" ? answer.message : answer?.type === "breakdown" && isFault(answer) && answer.detail) ||
  "";

const textsOf = (testCase: Case): string[] => inputNodesOf(testCase).flatMap(textsIn);

export class Symptoms {
  readonly vocabulary: Vocabulary = new Vocabulary();

  /** Call it for each of the suite's own cases, before any call of `of`. */
  learn(testCase: Case, { groups }: Split): void {
    const values = groups.flatMap(({ answers }) => answers.flatMap((answer) => valuesIn(answer, testCase)));
    this.vocabulary.learn(textsOf(testCase), values);
  }

  of(testCase: Case, { groups, turn }: Split): Symptom {
    const answers = groups.map((group) => group.answers[turn]);
    const [first = null, ...others] = answers.flatMap((answer) => valuesIn(answer, testCase));
    const sides = groups.map(({ subjects }, at) => `${subjects} ${answerCategory(answers[at])}`);
    const messages = answers.map(messageOf).map((text) => text && maskMessage(text, textsOf(testCase), testCase.kind));
    const hasFault = answers.some(isFault);
    const errors = messages.flatMap((text, at) => (text && isFault(answers[at]) === hasFault ? [sides[at], text] : []));
    return {
      sides: JSON.stringify([testCase.kind, ...sides]),
      signs: [
        ...others.flatMap((other) => this.vocabulary.signsOf(firstDifference(first, other, testCase.compare))),
        // Shrinking keeps the signs, and a refusal's message often tells of the very parts that it should remove.
        ...answers.map((answer, at) => (isFault(answer) ? (messages[at] as string) : this.wordOf(testCase, answer))),
      ],
      error: errors.length > 0 ? { key: JSON.stringify(errors), isFault: hasFault } : undefined,
    };
  }

  /** The first word of an error message, usually an exception's class, unless it quotes the input. */
  wordOf(testCase: Case, answer: Answer | undefined): string {
    const word = /^[a-z]+/i.exec(messageOf(answer))?.[0];
    return word === undefined || textsOf(testCase).flatMap(tokensOf).includes(word) ? "" : word;
  }
}

const valuesIn = (answer: Answer | undefined, { compare }: Case): Json[] =>
  answer?.type === "value" ? [normalizedOrRaw(answer.value, compare)] : [];
