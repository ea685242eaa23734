import { groupBy } from "../../group-by.ts";
import { jsonEqual } from "../../json/compare.ts";
import { sha256 } from "../../json/digest.ts";
import { canonicalJson, printJson } from "../../json/print.ts";
import type { Json } from "../../json/value.ts";
import { type Case, exchangeOf, turnsOf } from "../../judge/case.ts";
import { allowsOneAnswer } from "../../judge/oracle.ts";
import type { Reply } from "../../subject/answer.ts";
import type { Suite } from "../../suite/suite.ts";
import { passes } from "../passes.ts";
import { questionOf } from "../question.ts";
import { compatible, type Demand } from "./compatible.ts";
import { valued, witnessesOf } from "./witnesses.ts";

/** Two cases that one subject cannot both pass. */
export interface Conflict {
  readonly cases: readonly [Case, Case];
  /** The turn of the first case at which they part; 0 is the opening. */
  readonly turn: number;
  /** What would let a subject pass after all. Without one, the conflict is a contradiction. */
  readonly unless?: "member-order" | "features" | "judge" | undefined;
}

/** Cases that ask the same, expect the same and go to the same subjects. */
export function duplicatesIn(cases: readonly Case[]): Case[][] {
  const keyOf = (testCase: Case): string => questionOf(testCase) + demandKey(testCase);
  return [...groupBy(cases, keyOf).values()].filter(({ length }) => length > 1);
}

function demandKey(testCase: Case, turn?: number): string {
  const { compare, requires, data } = testCase;
  const oracles = turnsOf(testCase).map(({ expect }) => expect ?? null);
  const expected = turn === undefined ? oracles : oracles[turn];
  return canonicalJson({ expected, compare, requires: requires?.toSorted(), data } as Json);
}

export function conflictsIn(suite: Suite, cases: readonly Case[]): Conflict[] {
  const found = suite.judge ? byJudge(suite, cases) : [...byOracles(cases), ...byRelations(suite, cases)];
  const pairs = groupBy(found, ({ cases }) => JSON.stringify(cases.map(({ id }) => id)));
  return Array.from(pairs.values(), ([first]) => first);
}

const demandAt = (testCase: Case, turn: number): Demand => ({
  oracle: (turn === 0 ? testCase : testCase.turns?.[turn - 1])?.expect,
  compare: testCase.compare,
});

/** Conversations that begin alike must be answered alike for as long as they stay so. */
function byOracles(cases: readonly Case[]): Conflict[] {
  const steps = cases.flatMap((testCase) => {
    let key = testCase.turns ? "conversation" : "";
    return exchangeOf(testCase).map((request, turn) => {
      key = (turn === 0 ? key : sha256(key)) + canonicalJson(request as Json);
      return { key, testCase, turn };
    });
  });
  return [...groupBy(steps, ({ key }) => key).values()].flatMap((twins) => {
    if (twins.length === 1) return [];
    const { turn } = twins[0];
    const distinct = groupBy(twins, ({ testCase }) => demandKey(testCase, turn) + askedUpTo(testCase, turn));
    return clashes(
      Array.from(distinct.values(), ([{ testCase }]) => testCase),
      (a, b) =>
        compatible(demandAt(a, turn), demandAt(b, turn))
          ? undefined
          : { cases: [a, b], turn, unless: wayOut(a, b, turn) },
    );
  });
}

/** A judge may read an oracle as it likes, so the answer that each case spells out is put to it. */
function byJudge(suite: Suite, cases: readonly Case[]): Conflict[] {
  const answersFor = (testCase: Case): Reply[][] => {
    const [opening = [], ...turns] = turnsOf(testCase).map(({ expect }) => witnessesOf(expect));
    const rest = turns.map(([first]) => first ?? valued(null));
    return (opening.length > 0 ? opening : [valued(null)])
      .map((reply) => [reply, ...rest])
      .filter((answers) => passes(suite, testCase, answers));
  };
  return [...groupBy(cases, (testCase) => canonicalJson(exchangeOf(testCase) as Json)).values()].flatMap((twins) => {
    if (twins.length === 1) return [];
    const distinct = Array.from(groupBy(twins, (each) => demandKey(each) + questionOf(each)).values(), ([one]) => one);
    return clashes(distinct, (a, b) => {
      if (demandKey(a) === demandKey(b)) return undefined;
      const [forA, forB] = [answersFor(a), answersFor(b)];
      if (forA.some((each) => passes(suite, b, each)) || forB.some((each) => passes(suite, a, each))) return undefined;
      const unless = forA.length > 0 && forB.length > 0 ? wayOut(a, b, a.turns?.length ?? 0) : "judge";
      const turn = turnsOf(a).findIndex((_, at) => demandKey(a, at) !== demandKey(b, at));
      return { cases: [a, b], turn, unless };
    });
  });
}

/** Each case's gravest conflict with an earlier one, so that n twins make no more than n findings. */
function clashes(twins: readonly Case[], clash: (a: Case, b: Case) => Conflict | undefined): Conflict[] {
  return twins.flatMap((later, at) => {
    let doubtful: Conflict | undefined;
    for (let earlier = 0; earlier < at; earlier++) {
      const conflict = clash(twins[earlier] as Case, later);
      if (conflict && !conflict.unless) return conflict;
      doubtful ??= conflict;
    }
    return doubtful ?? [];
  });
}

/** `sameAs` a case that must give something else, and `differsFrom` one that must give the same. */
function byRelations(suite: Suite, cases: readonly Case[]): Conflict[] {
  const lastTurn = ({ turns }: Case): number => turns?.length ?? 0;
  const twinsOf = groupBy(cases, questionOf);
  const demandsOn = (testCase: Case): Demand[] =>
    (twinsOf.get(questionOf(testCase)) ?? [testCase])
      .filter(({ requires = [] }) => requires.every((feature) => testCase.requires?.includes(feature)))
      .map((twin) => demandAt(twin, lastTurn(twin)));
  return cases.flatMap((testCase): Conflict[] => {
    const turn = lastTurn(testCase);
    const { sameAs, differsFrom } = demandAt(testCase, turn).oracle ?? {};
    const target = suite.byId.get(sameAs ?? differsFrom ?? "");
    if (target === undefined) return [];
    const [own, theirs] = [demandsOn(testCase), demandsOn(target)];
    const excludes = (a: Demand, b: Demand): boolean => {
      if (sameAs !== undefined) return !compatible(a, b);
      const [x, y] = [a, b].map(({ oracle, compare }) =>
        allowsOneAnswer(oracle, compare) ? oracle?.value : undefined,
      );
      return x !== undefined && y !== undefined && jsonEqual(x, y);
    };
    const impossible =
      theirs.some(({ oracle }) => oracle?.error !== undefined) ||
      (differsFrom !== undefined && questionOf(testCase) === questionOf(target)) ||
      (testCase.compare === undefined && own.some((a) => theirs.some((b) => excludes(a, b))));
    return impossible ? [{ cases: [testCase, target], turn }] : [];
  });
}

const askedUpTo = (testCase: Case, turn: number): string => printJson(exchangeOf(testCase).slice(0, turn + 1) as Json);

function wayOut(a: Case, b: Case, turn: number): Conflict["unless"] {
  const needsMore = (one: Case, other: Case): boolean =>
    one.requires?.some((feature) => !other.requires?.includes(feature)) === true;
  if (needsMore(a, b) && needsMore(b, a)) return "features";
  return askedUpTo(a, turn) === askedUpTo(b, turn) ? undefined : "member-order";
}
