import { oracleFor, passes } from "../../explore/answers.ts";
import { groupBy } from "../../group-by.ts";
import { canonicalJson, type Json } from "../../json/index.ts";
import { type Case, oraclesOf, type Turn, turnsOf } from "../../judge/case.ts";
import type { Oracle } from "../../judge/oracle.ts";
import { bytesAnswer, type Reply } from "../../subject/answer.ts";
import type { Suite } from "../../suite/suite.ts";
import { exampleReplies, unionOf, valueReply } from "./examples.ts";

/** A trivial subject that implements nothing, and the cases that pass or tolerate it anyway. */
export interface TrivialSubject {
  readonly name: "echo" | "refuse" | "constant";
  /** Its fixed answer for each kind. Empty for echo. */
  readonly answers: ReadonlyMap<string, Oracle>;
  readonly passed: readonly Case[];
}

/** Only this many of a kind's most frequent expected answers are tried on all its cases. */
const MAX_CANDIDATES = 24;
const PLAIN_VALUES: readonly Json[] = [null, true, false, 0, 1, "", [], {}];

const echo = ({ input, inputBase64 }: Turn): Reply =>
  inputBase64 === undefined ? valueReply(input ?? null) : bytesAnswer(Buffer.from(inputBase64, "base64"));

export function scoreBaselines(suite: Suite, cases: readonly Case[]): TrivialSubject[] {
  const passedBy = (among: readonly Case[], reply: (turn: Turn, kind: string) => Reply): Case[] => {
    const answersTo = (testCase: Case): Reply[] => turnsOf(testCase).map((turn) => reply(turn, testCase.kind));
    const answerOf = (id: string): Reply | undefined => answersTo(suite.byId.get(id) as Case).at(-1);
    return among.filter((each) =>
      passes(suite, each, answersTo(each), answerOf, ({ tolerated }) => tolerated === true),
    );
  };
  const best = (among: readonly Case[], candidates: readonly Reply[]): { reply: Reply; score: number } =>
    candidates
      .map((reply) => ({ reply, score: passedBy(among, () => reply).length }))
      .reduce((leader, next) => (next.score > leader.score ? next : leader));

  const kinds = groupBy(cases, ({ kind }) => kind);
  const refusals = new Map<string, Reply>();
  const constants = new Map<string, Reply>();
  for (const [kind, ofKind] of kinds) {
    const expected = byFrequency(ofKind);
    const top = (wanted: boolean): Reply[] =>
      expected.filter(({ type }) => (type === "refusal") === wanted).slice(0, MAX_CANDIDATES);
    const parts = ofKind.flatMap(oraclesOf).flatMap(({ includes }) => (includes === undefined ? [] : [includes]));
    const refusal = best(ofKind, [{ type: "refusal" }, ...top(true)]);
    const constant = best(ofKind, [...top(false), ...[...PLAIN_VALUES, unionOf(parts)].map(valueReply)]);
    refusals.set(kind, refusal.reply);
    // Refuse where a kind expects only refusals, or that kind alone would hide that constants pass the suite.
    constants.set(kind, (kinds.size > 1 && refusal.score === ofKind.length ? refusal : constant).reply);
  }
  const fixedBaseline = (name: TrivialSubject["name"], replies: ReadonlyMap<string, Reply>): TrivialSubject => ({
    name,
    answers: new Map(Array.from(replies, ([kind, reply]) => [kind, oracleFor(reply, undefined)])),
    passed: passedBy(cases, (_, kind) => replies.get(kind) ?? valueReply(null)),
  });
  return [
    { name: "echo", answers: new Map(), passed: passedBy(cases, echo) },
    fixedBaseline("refuse", refusals),
    fixedBaseline("constant", constants),
  ];
}

function byFrequency(cases: readonly Case[]): Reply[] {
  const keyed = cases.flatMap((testCase) => {
    const replies = oraclesOf(testCase).flatMap(exampleReplies);
    return [...new Map(replies.map((reply) => [canonicalJson(oracleFor(reply, testCase.compare) as Json), reply]))];
  });
  return [...groupBy(keyed, ([key]) => key).values()].sort((a, b) => b.length - a.length).map(([[, reply]]) => reply);
}
