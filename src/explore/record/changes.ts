import type { Editor } from "../../documents/edit/editor.ts";
import type { Edit } from "../../documents/edit/edits.ts";
import { type Case, referencesOf, turnsOf } from "../../judge/case.ts";
import { filledCase, variablesOf } from "../../judge/case-variables.ts";
import { NOTHING_OBSERVED, type Observation } from "../../judge/observation.ts";
import { mismatchOf, type Oracle } from "../../judge/oracle.ts";
import type { OracleContext } from "../../judge/oracles/kind.ts";
import { type Answer, detailIn, isReply, type Reply } from "../../subject/answer.ts";
import { type Answers, normalizerObstacle, oracleFor } from "../answers.ts";

export interface Change {
  /** 0 is the case itself, or a conversation's opening. */
  readonly turn: number;
  readonly old: Oracle | undefined;
  readonly oracle: Oracle;
}

/** Why a case's answers cannot become its oracles. */
export interface Obstacle {
  readonly why: string;
  readonly detail?: string | undefined;
}

const IMPORTED = "it comes from an import, whose files belong to someone else; write it out under cases";
const ALIASED = "it shares a turn or an oracle through a YAML alias, and may need its own; write that part out";
const VARIABLES = "its answers may hold an address or a saved value, which differ from run to run";
const BREAKDOWNS = {
  fault: "the adapter reported a fault",
  crash: "the subject crashed",
  timeout: "the subject timed out",
  protocol: "the subject broke the protocol",
  "not-run": "it was not run",
} as const;

/** Returns a new oracle for each turn that has none, or whose oracle the answer does not satisfy. */
export function changesFor(
  testCase: Case,
  answers: Answers,
  answerOf: OracleContext["answerOf"],
  observed: Observation = NOTHING_OBSERVED,
): Change[] | Obstacle {
  const obstacle = obstacleIn(testCase, answers, answerOf);
  if (obstacle) return obstacle;
  if (answers.length < turnsOf(testCase).length) return { why: "a save failed, so its later turns were not asked" };
  const variables = variablesOf(testCase, answers, observed);
  const changes = turnsOf(variables ? filledCase(testCase, variables) : testCase).flatMap(({ expect: old }, turn) => {
    const reply = answers[turn] as Reply;
    const holds = old !== undefined && mismatchOf(old, reply, testCase.compare, answerOf, variables) === undefined;
    return holds ? [] : [{ turn, old, oracle: oracleFor(reply, testCase.compare) }];
  });
  return variables && changes.length > 0 ? { why: VARIABLES } : changes;
}

function obstacleIn(testCase: Case, answers: Answers, answerOf: OracleContext["answerOf"]): Obstacle | undefined {
  const last = answers.at(-1) as Answer;
  const where = !testCase.turns ? "" : answers.length === 1 ? " at the opening" : ` at turn ${answers.length - 1}`;
  if (last.type === "breakdown") return { why: BREAKDOWNS[last.reason] + where, detail: detailIn(answers) };
  if (last.type === "skip") return { why: `the subject skipped it${where}, citing ${JSON.stringify(last.gap)}` };
  if (testCase.turns && answers.length === 1 && last.type === "refusal") {
    return { why: "the opening was refused, so no turn was asked", detail: last.message ?? last.name };
  }
  const why = answers.map((answer) => normalizerObstacle(answer, testCase.compare)).find(Boolean);
  if (why) return { why };
  const silent = referencesOf(testCase).find((id) => ![answerOf(id)].some((other) => other && isReply(other)));
  if (silent === undefined) return undefined;
  return { why: `it is compared with ${JSON.stringify(silent)}, which has no answer` };
}

/** The edits that make a case's changes, if all of them can be made. `at` is its position among the file's own cases. */
export function editsFor(editor: Editor, at: number | undefined, changes: readonly Change[]): Edit[] | Obstacle {
  if (at === undefined) return { why: IMPORTED };
  const edits = changes.map(({ turn, oracle }): Edit => {
    const path = ["cases", at, ...(turn === 0 ? [] : ["turns", turn - 1]), "expect"];
    return { type: "set", path, value: oracle, before: "turns" };
  });
  return edits.every(({ path }) => editor.canEdit(path)) ? edits : { why: ALIASED };
}
