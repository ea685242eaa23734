import { type Difference, firstDifference } from "../../json/compare.ts";
import { isWhole } from "../../json/numbers.ts";
import { isNumber, isObject, type Json, typeOf } from "../../json/value.ts";
import { type Case, turnsOf } from "../../judge/case.ts";
import type { Answer } from "../../subject/answer.ts";
import type { Answers } from "../answers.ts";
import { inputOf } from "../inputs.ts";
import { nodesOf } from "../nodes.ts";
import { tokensOf } from "../tokens.ts";
import type { Split } from "./split.ts";

// Nobody outside a subject can see a cause. These describe a disagreement in ways that one cause tends to keep.

/** Who stands against whom, and with what sort of answer. */
export function sidesOf({ kind }: Case, { camps, turn }: Split): string {
  return JSON.stringify([kind, ...camps.map(({ subjects, answers }) => `${subjects} ${sortOf(answers[turn])}`)]);
}

function sortOf(answer: Answer | undefined): string {
  if (answer?.type === "refusal") return `refusal ${answer.name}`;
  return answer?.type === "breakdown" ? answer.reason : String(answer?.type);
}

/** Where values part and what each has there, and how the messages of the others begin. */
export function symptomOf(testCase: Case, { camps, turn }: Split): string {
  const answers = camps.map((camp) => camp.answers[turn]);
  const [first = null, ...others] = answers.flatMap((answer) => (answer?.type === "value" ? [answer.value] : []));
  const differences = others.map((other) => firstDifference(first, other, testCase.compare));
  // What an answer merely repeats from the input is different for each.
  const asked = new Set(inputsOf(testCase).flatMap(textsIn).flatMap(tokensOf));
  const general = (token: string | undefined): string =>
    token === undefined ? "" : /^[a-z]/i.test(token) && !asked.has(token) ? token : classOf(token);
  return JSON.stringify([
    ...differences.map((difference) => difference && gistOf(difference, general)),
    ...answers.map((answer) => general(/^\w+/.exec(messageIn(answer))?.[0])),
  ]);
}

const messageIn = (answer: Answer | undefined): string =>
  answer?.type === "refusal"
    ? (answer.message ?? "")
    : answer?.type === "breakdown" && answer.reason === "fault"
      ? answer.detail
      : "";

function gistOf({ path, expected, actual }: Difference, general: (token: string | undefined) => string): string[] {
  const name = path.findLast((step) => typeof step === "string") ?? "";
  const where = tokensOf(name)
    .filter((token) => /^[a-z]/i.test(token) && general(token) === token)
    .join();
  if (typeof expected === "string" && typeof actual === "string") {
    return [where, ...firstEdit(tokensOf(expected), tokensOf(actual)).map(general)];
  }
  const sort = (part: Json | undefined): string =>
    part === undefined || typeof part === "boolean" ? String(part) : typeOf(part);
  return [where, sort(expected), sort(actual)];
}

/** Tokens that one text may have more than the other, at one place. */
const LONGEST_INSERTION = 12;

/** The tokens at which two texts part. One is undefined where the other text only has something more. */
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

const inputsOf = (testCase: Case): Json[] =>
  turnsOf(testCase)
    .map(inputOf)
    .filter((input) => input !== undefined);

const textsIn = (input: Json): string[] =>
  nodesOf(input).flatMap(({ value }) =>
    isObject(value) ? Object.keys(value) : typeof value === "string" ? value : [],
  );

const CLASSES = Object.entries({
  word: /^[a-z]/i,
  digits: /^\d/,
  astral: /^[\u{10000}-\u{10ffff}]/u,
  space: /^(?![ \t\r\n])\p{White_Space}/u,
  control: /^(?![\t\r\n\0])\p{C}/u,
  mark: /^\p{M}/u,
  letter: /^\p{L}/u,
  symbol: /^\P{ASCII}/u,
});

const classOf = (token: string): string => CLASSES.find(([, pattern]) => pattern.test(token))?.[0] ?? token;

/** What is remarkable in a case's inputs. What is left of it in a minimal case is what the disagreement needs. */
export function traitsOf(testCase: Case): Set<string> {
  return new Set(
    inputsOf(testCase)
      .flatMap(nodesOf)
      .flatMap(({ value }) => traitsOfPart(value)),
  );
}

function traitsOfPart(value: Json): string[] {
  if (isObject(value)) return Object.keys(value).flatMap(traitsOfPart);
  if (typeof value === "string") {
    return tokensOf(value).flatMap((token) => {
      if (/^(?:a+|[a-z]|\d)$/.test(token)) return [];
      return /^[a-z]{2}/i.test(token) ? `"${token}"` : /^[A-Z]/.test(token) ? "capital" : classOf(token);
    });
  }
  if (!isNumber(value)) return value === null ? ["null"] : [];
  const size = Math.abs(+value);
  const traits = { negative: +value < 0, fraction: !isWhole(value), large: size >= 2 ** 31 - 1 };
  return Object.entries(traits).flatMap(([name, holds]) => (holds ? name : []));
}

/** The form of some answers without their content. An input that brings a new one has reached something new. */
export function formOf(answers: Answers): string {
  const parts = answers.flatMap((answer) =>
    answer.type === "value"
      ? nodesOf(answer.value).flatMap(({ path, value }) => [
          `${Math.min(path.length, 4)} ${typeof value === "boolean" ? value : typeOf(value)}`,
          ...(typeof value === "string" ? tokensOf(value).map(classOf) : []),
        ])
      : sortOf(answer),
  );
  return [...new Set(parts)].sort().join();
}
