import { inputOf } from "../../explore/inputs.ts";
import { type Node, nodesOf } from "../../json/nodes.ts";
import { type Case, turnsOf } from "../../judge/case.ts";
import { traitsOfPart } from "../../report/causes/traits.ts";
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
