import { type Json, jsonEqual } from "../../json/index.ts";
import type { Case } from "../../judge/case.ts";
import { normalize } from "../../judge/normalizers/normalize.ts";
import { type Answer, isReply } from "../../subject/answer.ts";
import type { Answers } from "../answers.ts";

/** Subjects, by position, that gave the same answers. */
export interface AnswerGroup {
  readonly subjects: readonly number[];
  readonly answers: Answers;
}

/** The subjects grouped by their answers to a case. Those that skipped it, or were not asked, are in no group. */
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

const tookPart = (answers: Answers | undefined): answers is Answers => {
  const last = answers?.at(-1);
  return last !== undefined && last.type !== "skip" && !(last.type === "breakdown" && last.reason === "not-run");
};

export function splitOf(testCase: Case, all: readonly (Answers | undefined)[], agreement: Agreement): Split {
  const firstDiffOf = (a: Answers, b: Answers): number =>
    (a.length > b.length ? a : b).findIndex((_, at) => !alike(a[at], b[at], testCase, agreement.errorNames));
  const groups: { subjects: number[]; answers: Answers }[] = [];
  for (const [subject, answers] of all.entries()) {
    if (!tookPart(answers)) continue;
    const joined = groups.find(
      (group) => firstDiffOf(group.answers, answers) === -1 || agreement.judgedAlike(testCase, group.answers, answers),
    );
    if (joined) joined.subjects.push(subject);
    else groups.push({ subjects: [subject], answers });
  }
  groups.sort((a, b) => b.subjects.length - a.subjects.length);
  const turns = groups.slice(1).map(({ answers }) => firstDiffOf((groups[0] as AnswerGroup).answers, answers));
  return { groups, turn: turns.length > 0 ? Math.min(...turns) : 0 };
}

export const replied = ({ answers }: AnswerGroup): boolean => answers.every(isReply);

/** Breakdowns at one turn are alike, so two groups differ in a reply. */
export const disagrees = ({ groups }: Split): boolean => groups.length > 1;

/** The subjects whose answers were held against another's. Breaking down together shows nothing. */
export const comparedIn = (split: Split): readonly number[] =>
  split.groups.flatMap((group) =>
    disagrees(split) || (replied(group) && group.subjects.length > 1) ? group.subjects : [],
  );

/** The group that holds more than half of the subjects that took part, unless its answer is a breakdown. */
export function majorityOf({ groups }: Split): AnswerGroup | undefined {
  const [first, ...rest] = groups;
  const others = rest.flatMap(({ subjects }) => subjects).length;
  return first && replied(first) && first.subjects.length > others ? first : undefined;
}
