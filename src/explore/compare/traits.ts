import { firstDifference } from "../../json/compare.ts";
import { isWhole } from "../../json/numbers.ts";
import { isNumber, isObject, type Json, typeOf } from "../../json/value.ts";
import { type Case, turnsOf } from "../../judge/case.ts";
import type { Answer } from "../../subject/answer.ts";
import type { Answers } from "../answers.ts";
import { inputOf } from "../inputs.ts";
import { nodesOf } from "../nodes.ts";
import { questionOf } from "../question.ts";
import { tokensOf } from "../tokens.ts";
import type { Split } from "./split.ts";

// Nobody outside a subject can see a cause. These describe a disagreement in ways that one cause tends to keep.

/** Who stands against whom, and with what sort of answer. Shrinking must not change it. */
export function sidesOf({ kind }: Case, { camps, turn }: Split): string {
  const sides = camps.map(({ subjects, answers }) => `${subjects} ${sortOf(answers[turn])}`);
  return JSON.stringify([kind, ...sides]);
}

function sortOf(answer: Answer | undefined): string {
  if (answer?.type === "value") return typeof answer.value === "boolean" ? String(answer.value) : "value";
  if (answer?.type === "refusal") return `refusal ${answer.name}`;
  if (answer?.type !== "breakdown") return String(answer?.type);
  // A fault's first word is mostly the class of an exception. The rest may quote the input.
  return answer.reason === "fault" ? `fault ${/\w+/.exec(answer.detail)}` : answer.reason;
}

/** Where the first two camps' values part, and what each has there, without what merely came from the input. */
export function symptomOf(testCase: Case, { camps, turn }: Split): string {
  const [first, ...others] = camps.map(({ answers }) => answers[turn]).filter((answer) => answer?.type === "value");
  const difference = others
    .map(({ value }) => firstDifference(first?.value ?? null, value, testCase.compare))
    .find((found) => found !== undefined);
  if (difference === undefined) return "";
  const question = questionOf(testCase);
  const general = (token: string | undefined): string =>
    token === undefined ? "end" : /^[a-z]/i.test(token) && !question.includes(token) ? token : classOf(token);
  const name = difference.path.findLast((step) => typeof step === "string");
  const where = name === undefined || question.includes(JSON.stringify(name)) ? "" : name;
  const { expected, actual } = difference;
  if (typeof expected !== "string" || typeof actual !== "string") {
    return JSON.stringify([where, ...[expected, actual].map((part) => (part === undefined ? "absent" : typeOf(part)))]);
  }
  const [left, right] = [tokensOf(expected), tokensOf(actual)];
  let at = 0;
  while (at < left.length && left[at] === right[at]) at++;
  return JSON.stringify([where, general(left[at]), general(right[at])]);
}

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
  const nodes = turnsOf(testCase).flatMap((turn) => {
    const input = inputOf(turn);
    return input === undefined ? [] : nodesOf(input);
  });
  return new Set(nodes.flatMap(({ value }) => traitsOfPart(value)));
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
