import { isJavaScriptDate } from "../json/dates.ts";
import { type Json, jsonEqual } from "../json/index.ts";
import { nodesOf } from "../json/nodes.ts";
import { type Case, turnsOf } from "../judge/case.ts";
import { normalize } from "../judge/normalizers/normalize.ts";
import { type Answer, isReply } from "../subject/answer.ts";
import type { Answers } from "./answers.ts";
import { withTurns } from "./inputs.ts";

/** Subjects, by position, that gave the same answers. */
export interface AnswerGroup {
  readonly subjects: readonly number[];
  readonly answers: Answers;
}

/** The subjects grouped by their answers to a case. One that skipped counts only by the turns before its skip. */
export interface Split {
  /** The largest first. */
  readonly groups: readonly AnswerGroup[];
  /** The first turn at which two groups differ. */
  readonly turn: number;
}

export interface Agreement {
  /** Whether refusals must have the same name. */
  readonly errorNames: boolean;
  /** Whether the suite's own judge treats the two subjects' answers as equivalent. */
  judgedAlike(testCase: Case, a: Answers, b: Answers): boolean;
}

/** Two values that a normalizer cannot take are compared as they are. */
function valuesAgree(a: Json, b: Json, compare: Case["compare"]): boolean {
  const [x, y] = [normalize(a, compare), normalize(b, compare)];
  if (x.failure || y.failure) return Boolean(x.failure && y.failure) && jsonEqual(a, b, compare);
  return jsonEqual(x.value, y.value, compare);
}

function alike(a: Answer | undefined, b: Answer | undefined, { compare }: Case, errorNames: boolean): boolean {
  if (a?.type === "value" && b?.type === "value") return valuesAgree(a.value, b.value, compare);
  if (a?.type === "bytes" && b?.type === "bytes") return a.base64 === b.base64;
  if (a?.type === "refusal" && b?.type === "refusal") return !errorNames || a.name === b.name;
  return a?.type === b?.type;
}

/** How many turns a subject took part in, which for one that skipped are those before the skip. */
function turnsTaken(answers: Answers): number {
  const last = answers.at(-1);
  const isLeftOut = last?.type === "skip" || (last?.type === "breakdown" && last.reason === "not-run");
  return last === undefined ? 0 : isLeftOut ? answers.length - 1 : Infinity;
}

/** The turns at which two subjects differ, up to the first after which one of them was asked no more. */
export function differingTurns(testCase: Case, a: Answers, b: Answers, { errorNames }: Agreement): number[] {
  const taken = Math.min(turnsTaken(a), turnsTaken(b));
  const shared = Math.min(a.length, b.length, taken);
  const turns: number[] = [];
  for (let at = 0; at < shared; at++) if (!alike(a[at], b[at], testCase, errorNames)) turns.push(at);
  return turns.length === 0 && taken === Infinity && a.length !== b.length ? [shared] : turns;
}

const holdsJavaScriptDate = (answer: Answer): boolean =>
  answer.type === "value" && nodesOf(answer.value).some(({ value }) => isJavaScriptDate(value));

export function splitOf(testCase: Case, all: readonly (Answers | undefined)[], agreement: Agreement): Split {
  const agree = (a: Answers, b: Answers): boolean => {
    if (differingTurns(testCase, a, b, agreement).length === 0) return true;
    const taken = Math.min(turnsTaken(a), turnsTaken(b));
    if (taken === Infinity) return agreement.judgedAlike(testCase, a, b);
    const start = withTurns(testCase, turnsOf(testCase).slice(0, taken));
    return agreement.judgedAlike(start, a.slice(0, taken), b.slice(0, taken));
  };
  const taking = [...all.entries()]
    .flatMap(([subject, answers = []]) => (turnsTaken(answers) > 0 ? { subject, answers } : []))
    .sort((a, b) => turnsTaken(b.answers) - turnsTaken(a.answers) || 0);
  const groups: { subjects: number[]; answers: Answers }[] = [];
  for (const { subject, answers } of taking) {
    const joined = groups.find((group) => agree(group.answers, answers));
    if (joined === undefined) groups.push({ subjects: [subject], answers });
    // To agree up to a skip is not to agree with the rest.
    else if (turnsTaken(answers) === turnsTaken(joined.answers)) {
      joined.subjects.push(subject);
      // A Date agrees with dates that differ from each other, so it must not speak for a group.
      if (testCase.compare?.javascriptDates && joined.answers.some(holdsJavaScriptDate)) joined.answers = answers;
    }
  }
  groups.sort((a, b) => b.subjects.length - a.subjects.length);
  const [first, ...others] = groups;
  const turns = others.map(
    ({ answers }) => differingTurns(testCase, (first as AnswerGroup).answers, answers, agreement)[0],
  );
  return { groups, turn: turns.length > 0 ? Math.min(...(turns as number[])) : 0 };
}

export const replied = ({ answers }: AnswerGroup): boolean => answers.every(isReply);

/** Breakdowns at one turn are alike, so two groups differ in a reply. */
export const disagrees = ({ groups }: Split): boolean => groups.length > 1;

/** The subjects whose answers were held against another's. Breaking down together shows nothing. */
export const comparedSubjects = (split: Split): readonly number[] =>
  split.groups.flatMap((group) =>
    disagrees(split) || (replied(group) && group.subjects.length > 1) ? group.subjects : [],
  );

/** The group that holds more than half of the subjects that took part, unless its answer is a breakdown. */
export function majorityOf({ groups }: Split): AnswerGroup | undefined {
  const [first, ...rest] = groups;
  const others = rest.flatMap(({ subjects }) => subjects).length;
  return first && replied(first) && first.subjects.length > others ? first : undefined;
}
