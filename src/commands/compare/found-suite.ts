import { oracleFor } from "../../explore/answers.ts";
import { caseToWrite } from "../../explore/generated-cases.ts";
import { idFor, questionOf } from "../../explore/inputs.ts";
import { majorityOf } from "../../explore/split.ts";
import { groupBy } from "../../group-by.ts";
import { type Json, printJson } from "../../json/index.ts";
import type { Case } from "../../judge/case.ts";
import { type Answer, isReply } from "../../subject/answer.ts";
import type { Suite } from "../../suite/suite.ts";
import type { Comparison } from "./compare.ts";
import type { Minimal } from "./minimise.ts";

const LONGEST_ANSWER = 200;

/** A case for each cause. One for which no majority gave an answer has no oracle. */
export function foundCases({ causes, names }: Comparison, errorNames: boolean, folder: string): Case[] {
  const all = causes.map((cause) => ({
    ...caseFor(cause.minimal[0], names, errorNames, folder),
    tags: [cause.isNew ? "new" : "known"],
  }));
  // Flaky subjects can give two causes with the same input, and so the same id.
  return Array.from(groupBy(all, ({ id }) => id).values(), ([first]) => first);
}

/** A case for each minimal input of the new causes, since a gate accepts only the very inputs that a suite shows. */
export function casesToAdd(suite: Suite, comparison: Comparison, errorNames: boolean, folder: string): Case[] {
  const { causes, names, interrupted } = comparison;
  // What an interrupt has left half shrunk would accept nothing in a later run.
  const stable = causes
    .filter(({ isNew }) => isNew)
    .flatMap(({ minimal }) => minimal.filter(({ caveat }) => (interrupted ? !caveat : caveat !== "flaky")));
  const questions = new Set(suite.cases.map(questionOf));
  return stable.flatMap((minimal) => {
    if (questions.size === questions.add(questionOf(minimal.testCase)).size) return [];
    const testCase = caseFor(minimal, names, errorNames, folder);
    let { id } = testCase;
    // A case whose input was edited afterwards still has the id of the old one.
    while (suite.byId.has(id)) id += "+";
    return { ...testCase, id };
  });
}

/** Whether a case is one that `compare` wrote, with the subjects' answers as its description. */
export const wasAdded = (testCase: Case): boolean =>
  testCase.description?.includes(" | ") === true && testCase.id.startsWith(idFor(testCase));

function caseFor({ testCase, split }: Minimal, names: readonly string[], errorNames: boolean, folder: string): Case {
  const sides = split.groups.map(
    ({ subjects, answers }) => `${subjects.map((at) => names[at]).join(", ")}: ${summarize(answers[split.turn])}`,
  );
  const description = (testCase.turns ? `At turn ${split.turn}. ` : "") + sides.join(" | ");
  return caseToWrite(testCase, majorityOf(split)?.answers, { description, errorNames, folder });
}

/** A short description of an answer. It leaves out details, which may hold this machine's paths. */
function summarize(answer: Answer | undefined): string {
  if (answer === undefined || !isReply(answer)) return answer?.type === "breakdown" ? answer.reason : "nothing";
  if (answer.type === "refusal") return `refuses${answer.name ? ` with ${answer.name}` : ""}`;
  const text = printJson(answer.type === "value" ? answer.value : (oracleFor(answer, undefined) as Json));
  return text.length > LONGEST_ANSWER ? `${text.slice(0, LONGEST_ANSWER).toWellFormed()}…` : text;
}
