import type { Editor } from "../../documents/edit/editor.ts";
import type { Edit } from "../../documents/edit/edits.ts";
import { normalizerObstacle, oracleFor } from "../../explore/answers.ts";
import { type Json, printJson } from "../../json/index.ts";
import { type Case, referencesOf, type Turn, turnsOf } from "../../judge/case.ts";
import { hasVariables } from "../../judge/case-variables.ts";
import { mismatchOf, type Oracle } from "../../judge/oracle.ts";
import { maskedNameIn, type Secrets } from "../../secrets/secrets.ts";
import { type Answer, detailIn, isReply, type Reply } from "../../subject/answer.ts";
import { accepts, type RecordedAttempt, variableChanges } from "./variable-changes.ts";

export interface OracleChange {
  /** 0 is the case itself, or a conversation's opening. For `requests`, the oracles are their pattern under `matches`. */
  readonly turn: number | "requests";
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
const STAND_IN = "its answer holds the folder or address in the subject's command; give the case folder: true or http";
const TOLERATED = 'its answer is one that "tolerate" accepts, which cannot be the right one';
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
  attempts: readonly [RecordedAttempt, ...RecordedAttempt[]],
): OracleChange[] | Obstacle {
  const obstacle = attempts.map((attempt) => obstacleIn(testCase, attempt)).find(Boolean);
  if (obstacle) return obstacle;
  const changes = newOracles(testCase, attempts);
  if (!Array.isArray(changes)) return changes;
  // An oracle that judges stderr lets a stack trace through, and only its author can say that one is right.
  const changed = changes.map(({ turn }) => (turn === "requests" ? undefined : attempts[0].answers[turn]));
  const [detail] = changed.flatMap((answer) => (answer?.type === "value" ? (answer.crash ?? []) : []));
  return detail === undefined ? changes : { why: BREAKDOWNS.crash, detail };
}

function newOracles(
  testCase: Case,
  attempts: readonly [RecordedAttempt, ...RecordedAttempt[]],
): OracleChange[] | Obstacle {
  const [first, second = first] = attempts;
  if (hasVariables(testCase)) return variableChanges(testCase, [first, second]);
  const changes = turnsOf(testCase).flatMap(({ expect: old, tolerate, restart }, turn) => {
    if (restart) return [];
    const reply = first.answers[turn] as Reply;
    const holds = (oracle: Oracle | undefined): boolean =>
      oracle !== undefined && mismatchOf(oracle, reply, testCase.compare, first.answerOf) === undefined;
    return holds(old) || holds(tolerate) ? [] : [{ turn, old, oracle: oracleFor(reply, testCase.compare) }];
  });
  const placeholderValues = Object.values(first.observed.placeholderValues ?? {}).map((text) =>
    printJson(text).slice(1, -1),
  );
  const holdsStandIn = ({ oracle }: OracleChange): boolean =>
    placeholderValues.some((text) => printJson(oracle as Json).includes(text));
  return changes.some(holdsStandIn) ? { why: STAND_IN } : changes;
}

function obstacleIn(testCase: Case, attempt: RecordedAttempt): Obstacle | undefined {
  const { answers, answerOf } = attempt;
  const last = answers.at(-1) as Answer;
  const where = !testCase.turns ? "" : answers.length === 1 ? " at the opening" : ` at turn ${answers.length - 1}`;
  if (last.type === "breakdown") return { why: BREAKDOWNS[last.reason] + where, detail: detailIn(answers) };
  if (last.type === "skip") return { why: `the subject skipped it${where}, citing ${JSON.stringify(last.gap)}` };
  if (testCase.turns && answers.length === 1 && last.type === "refusal") {
    return { why: "the opening was refused, so no turn was asked", detail: last.message ?? last.name };
  }
  const isCutShort = answers.length < turnsOf(testCase).length;
  if (isCutShort && last.type === "refusal" && turnsOf(testCase)[answers.length - 2]?.restart)
    return { why: `the opening after a restart was refused${where}`, detail: last.message ?? last.name };
  if (isCutShort) return { why: "a save failed, so its later turns were not asked" };
  const isOnlyTolerated = ({ expect, tolerate }: Turn, turn: number): boolean =>
    expect === undefined && tolerate !== undefined && accepts(testCase, turn, "tolerate", attempt);
  if (turnsOf(testCase).some(isOnlyTolerated)) return { why: TOLERATED };
  const why = answers.map((answer) => normalizerObstacle(answer, testCase.compare)).find(Boolean);
  if (why) return { why };
  const silent = referencesOf(testCase).find((id) => ![answerOf(id)].some((other) => other && isReply(other)));
  if (silent === undefined) return undefined;
  return { why: `it is compared with ${JSON.stringify(silent)}, which has no answer` };
}

/** Why this cannot be written into a suite, if it holds a secret. */
export function secretIn(data: Json, secrets: Secrets): Obstacle | undefined {
  const masked = secrets.value(data);
  if (masked === data) return undefined;
  const secret = ["the secret", maskedNameIn(masked) ?? []].flat().join(" ");
  return {
    why: `it would put ${secret} into the suite; write a pattern for it with matches, or use a dummy that the suite spells out`,
  };
}

/** The edits that make a case's changes, if all of them can be made. `at` is its position among the file's own cases. */
export function editsFor(editor: Editor, at: number | undefined, changes: readonly OracleChange[]): Edit[] | Obstacle {
  if (at === undefined) return { why: IMPORTED };
  const edits = changes.map(({ turn, oracle }): Edit => {
    if (turn === "requests") return { type: "set", path: ["cases", at, "http", turn], value: oracle.matches as Json };
    const path = ["cases", at, ...(turn === 0 ? [] : ["turns", turn - 1]), "expect"];
    return { type: "set", path, value: oracle, before: "turns" };
  });
  return edits.every(({ path }) => editor.canEdit(path)) ? edits : { why: ALIASED };
}
