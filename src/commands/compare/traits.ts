import { inputOf } from "../../explore/inputs.ts";
import { isNumber, isObject, isWhole, type Json } from "../../json/index.ts";
import { type Node, nodesOf, tokensOf } from "../../json/nodes.ts";
import { type Case, turnsOf } from "../../judge/case.ts";
import { classOf } from "../../report/causes/signs.ts";
import type { Answer } from "../../subject/answer.ts";

export function answerCategory(answer: Answer | undefined): string {
  if (answer?.type === "refusal") return `refusal ${answer.name}`;
  return answer?.type === "breakdown" ? answer.reason : String(answer?.type);
}

/** Every part of a case's inputs. */
export const inputNodesOf = (testCase: Case): Node[] => turnsOf(testCase).map(inputOf).flatMap(nodesOf);

/** The notable features of a case's inputs. Those left in a minimal case are what triggers the disagreement. */
export const traitsOf = (testCase: Case): Set<string> =>
  new Set(inputNodesOf(testCase).flatMap(({ value }) => traitsOfPart(value)));

const UNUSUAL = new Set(["astral", "space", "control", "mark", "letter", "symbol", "negative", "fraction", "large"]);

/** Whether a trait is a class of character or number that ordinary inputs lack. */
export const isUnusual = (trait: string): boolean => UNUSUAL.has(trait);

/** Whether a trait is a whole word, which shrinking turns into other words. */
export const isWord = (trait: string): boolean => trait.length > 1 && trait.startsWith('"');

function traitsOfPart(value: Json): string[] {
  if (isObject(value)) return Object.keys(value).flatMap(traitsOfPart);
  if (typeof value === "string") {
    return tokensOf(value).flatMap((token) => {
      if (/^(?:a+|[a-z]|\d)$/.test(token)) return [];
      if (!/^[a-z]/i.test(token)) return classOf(token);
      return [
        ...(/^(?:a+|.)$/i.test(token) ? [] : [`"${token.toLowerCase()}"`]),
        ...(/[A-Z]/.test(token) ? ["capital"] : []),
      ];
    });
  }
  if (!isNumber(value)) return value === null ? ["null"] : [];
  const size = Math.abs(+value);
  const traits = { negative: +value < 0, fraction: !isWhole(value), large: size >= 2 ** 31 - 1 };
  return Object.entries(traits).flatMap(([name, holds]) => (holds ? name : []));
}
