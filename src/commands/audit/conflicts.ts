import { passes } from "../../explore/answers.ts";
import { questionOf } from "../../explore/inputs.ts";
import { groupBy } from "../../group-by.ts";
import { sha256 } from "../../json/digest.ts";
import { canonicalJson, type Json, jsonEqual, printJson } from "../../json/index.ts";
import { type Case, exchangeOf, turnsOf } from "../../judge/case.ts";
import { allowsOneAnswer } from "../../judge/oracle.ts";
import type { Reply } from "../../subject/answer.ts";
import type { Suite } from "../../suite/suite.ts";
import { compatible, type Expectation } from "./compatible.ts";
import { exampleReplies, valueReply } from "./examples.ts";
import { type Claims, claimsOf, opaqueClaims, Rivals } from "./rivals.ts";

/** Two cases that one subject cannot both pass. */
export interface Conflict {
  readonly cases: readonly [Case, Case];
  /** The turn of the first case at which the two conflict; 0 is the opening. */
  readonly turn: number;
  /** The condition under which a subject could still pass both. Without one, the conflict is a contradiction. */
  readonly unless?: "member-order" | "features" | "judge" | undefined;
}

/** Groups the cases that have the same requests, oracles and required features. */
export function findDuplicates(cases: readonly Case[]): Case[][] {
  const keyOf = (testCase: Case): string => questionOf(testCase) + expectKey(testCase);
  return [...groupBy(cases, keyOf).values()].filter(({ length }) => length > 1);
}

function expectKey(testCase: Case, turn?: number): string {
  const { compare, requires, data, http, folder, timeout } = testCase;
  const oracles = turnsOf(testCase).map(({ expect }) => expect ?? null);
  const expected = turn === undefined ? oracles : oracles[turn];
  const ordered = compare?.memberOrder ? printJson(expected as Json) : undefined;
  const terms = { requires: requires?.toSorted(), http, folder: folder || undefined, timeout };
  return canonicalJson({ expected, ordered, compare, data, ...terms } as Json);
}

export function findConflicts(suite: Suite, cases: readonly Case[]): Conflict[] {
  const found = suite.judge ? byJudge(suite, cases) : [...byOracles(cases), ...byRelations(suite, cases)];
  const pairs = groupBy(found, ({ cases }) => JSON.stringify(cases.map(({ id }) => id)));
  return Array.from(pairs.values(), ([first]) => first);
}

const expectationAt = (testCase: Case, turn: number): Expectation => ({
  oracle: (turn === 0 ? testCase : testCase.turns?.[turn - 1])?.expect,
  compare: testCase.compare,
});

/** Finds incompatible oracles for one request. In a conversation, all earlier requests must be the same too. */
function byOracles(cases: readonly Case[]): Conflict[] {
  const steps = cases.flatMap((testCase) => {
    let key = testCase.turns ? "conversation" : "";
    return exchangeOf(testCase).map((request, turn) => {
      key = (turn === 0 ? key : sha256(key)) + canonicalJson(request as Json);
      return { key, testCase, turn };
    });
  });
  return [...groupBy(steps, ({ key }) => key).values()].flatMap((group) => {
    if (group.length === 1) return [];
    const { turn } = group[0];
    const distinct = groupBy(group, ({ testCase }) => expectKey(testCase, turn) + askedUpTo(testCase, turn));
    const representatives = Array.from(distinct.values(), ([{ testCase }]) => testCase);
    const claimsAt = (testCase: Case): Claims => claimsOf(expectationAt(testCase, turn).oracle);
    return worstConflicts(representatives, claimsAt, (a, b) => {
      if (compatible(expectationAt(a, turn), expectationAt(b, turn))) return undefined;
      return { cases: [a, b], turn, unless: exceptionFor(a, b, turn) };
    });
  });
}

/** A custom judge may read an oracle in any way, so each case's expected answer is judged against the other case. */
function byJudge(suite: Suite, cases: readonly Case[]): Conflict[] {
  const answersFor = (testCase: Case): Reply[][] => {
    const [opening = [], ...turns] = turnsOf(testCase).map(({ expect }) => exampleReplies(expect));
    const rest = turns.map(([first]) => first ?? valueReply(null));
    return (opening.length > 0 ? opening : [valueReply(null)])
      .map((reply) => [reply, ...rest])
      .filter((answers) => passes(suite, testCase, answers));
  };
  return [...groupBy(cases, (testCase) => canonicalJson(exchangeOf(testCase) as Json)).values()].flatMap((group) => {
    if (group.length === 1) return [];
    const distinct = Array.from(groupBy(group, (each) => expectKey(each) + questionOf(each)).values(), ([one]) => one);
    return worstConflicts(distinct, opaqueClaims, (a, b) => {
      if (expectKey(a) === expectKey(b)) return undefined;
      const [forA, forB] = [answersFor(a), answersFor(b)];
      if (forA.some((each) => passes(suite, b, each)) || forB.some((each) => passes(suite, a, each))) return undefined;
      const unless = forA.length > 0 && forB.length > 0 ? exceptionFor(a, b, a.turns?.length ?? 0) : "judge";
      const turn = turnsOf(a).findIndex((_, at) => expectKey(a, at) !== expectKey(b, at));
      return { cases: [a, b], turn, unless };
    });
  });
}

const isContradiction = (conflict: Conflict | undefined): boolean => conflict !== undefined && !conflict.unless;

/** Keeps each case's worst conflict with an earlier one, so that n cases give at most n findings. */
function worstConflicts(
  group: readonly Case[],
  claimsFor: (testCase: Case) => Claims,
  conflictOf: (a: Case, b: Case) => Conflict | undefined,
): Conflict[] {
  const rivals = new Rivals();
  return group.flatMap((later, at) => {
    const claims = claimsFor(later);
    const tried = new Map<number, Conflict | undefined>();
    const conflictWith = (earlier: number): Conflict | undefined => {
      if (!tried.has(earlier)) tried.set(earlier, conflictOf(group[earlier] as Case, later));
      return tried.get(earlier);
    };
    const worst =
      rivals.first(claims, (earlier) => isContradiction(conflictWith(earlier))) ??
      rivals.first(claims, (earlier) => conflictWith(earlier) !== undefined);
    rivals.add(at, claims);
    return worst === undefined ? [] : (conflictWith(worst) as Conflict);
  });
}

/** Finds a `sameAs` whose target expects another value, and a `differsFrom` whose target expects the same. */
function byRelations(suite: Suite, cases: readonly Case[]): Conflict[] {
  const lastTurn = ({ turns }: Case): number => turns?.length ?? 0;
  const isExact = ({ oracle, compare }: Expectation): boolean => allowsOneAnswer(oracle, compare);
  const byRequest = groupBy(cases, questionOf);
  const expectationsOn = (testCase: Case): Expectation[] =>
    (byRequest.get(questionOf(testCase)) ?? [testCase])
      .filter(({ requires = [] }) => requires.every((feature) => testCase.requires?.includes(feature)))
      .map((other) => expectationAt(other, lastTurn(other)));
  const isImpossible = (testCase: Case, target: Case, mustBeSame: boolean): boolean => {
    const [own, theirs] = [expectationsOn(testCase), expectationsOn(target)];
    const excludes = (a: Expectation, b: Expectation): boolean => {
      if (mustBeSame) return !compatible(a, b);
      const [x, y] = [a, b].filter(isExact).map(({ oracle }) => oracle?.value);
      return x !== undefined && y !== undefined && jsonEqual(x, y);
    };
    if (theirs.some(({ oracle }) => oracle?.error !== undefined)) return true;
    if (!mustBeSame && questionOf(testCase) === questionOf(target)) return true;
    if (testCase.compare !== undefined) return false;
    const rivals = new Rivals();
    for (const [at, { oracle }] of theirs.entries()) rivals.add(at, claimsOf(oracle));
    return own.some(
      (a) => rivals.first(claimsOf(a.oracle), (at) => excludes(a, theirs[at] as Expectation)) !== undefined,
    );
  };

  // Many cases may relate the same two requests, and so get the same finding.
  const known = new Map<string, boolean>();
  const sideOf = (testCase: Case): unknown[] => {
    const question = questionOf(testCase);
    return [question, testCase.requires, !byRequest.has(question) && testCase.id];
  };
  return cases.flatMap((testCase): Conflict[] => {
    const turn = lastTurn(testCase);
    const { sameAs, differsFrom } = expectationAt(testCase, turn).oracle ?? {};
    const target = suite.byId.get(sameAs ?? differsFrom ?? "");
    if (target === undefined) return [];
    const mustBeSame = sameAs !== undefined;
    const key = JSON.stringify([sideOf(testCase), sideOf(target), mustBeSame, testCase.compare === undefined]);
    if (!known.has(key)) known.set(key, isImpossible(testCase, target, mustBeSame));
    return known.get(key) ? [{ cases: [testCase, target], turn }] : [];
  });
}

const askedUpTo = (testCase: Case, turn: number): string => printJson(exchangeOf(testCase).slice(0, turn + 1) as Json);

function exceptionFor(a: Case, b: Case, turn: number): Conflict["unless"] {
  const needsMore = (one: Case, other: Case): boolean =>
    one.requires?.some((feature) => !other.requires?.includes(feature)) === true;
  if (needsMore(a, b) && needsMore(b, a)) return "features";
  return askedUpTo(a, turn) === askedUpTo(b, turn) ? undefined : "member-order";
}
