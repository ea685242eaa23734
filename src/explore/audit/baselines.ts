import { groupBy } from "../../group-by.ts";
import { canonicalJson } from "../../json/print.ts";
import type { Json } from "../../json/value.ts";
import { type Case, oraclesOf, type Turn, turnsOf } from "../../judge/case.ts";
import type { Oracle } from "../../judge/oracle.ts";
import type { Reply } from "../../subject/answer.ts";
import { bytesAnswer } from "../../subject/answer.ts";
import type { Suite } from "../../suite/suite.ts";
import { oracleFor } from "../answers.ts";
import { passes } from "../passes.ts";
import { unionOf, valued, witnessesOf } from "./witnesses.ts";

/** A subject that knows nothing of the spec, and how far it gets. */
export interface Baseline {
  readonly name: "echo" | "refuse" | "constant";
  /** What it says to every request of a kind. Empty for echo. */
  readonly says: ReadonlyMap<string, Oracle>;
  readonly passed: readonly Case[];
}

/** Of the replies that a kind's oracles spell out, only the most frequent are tried on all its cases. */
const MOST_CANDIDATES = 24;
const PLAIN_VALUES: readonly Json[] = [null, true, false, 0, 1, "", [], {}];

const echo = ({ input, inputBase64 }: Turn): Reply =>
  inputBase64 === undefined ? valued(input ?? null) : bytesAnswer(Buffer.from(inputBase64, "base64"));

export function baselinesOf(suite: Suite, cases: readonly Case[]): Baseline[] {
  const passedBy = (among: readonly Case[], reply: (turn: Turn, kind: string) => Reply): Case[] => {
    const answersTo = (testCase: Case): Reply[] => turnsOf(testCase).map((turn) => reply(turn, testCase.kind));
    const answerOf = (id: string): Reply | undefined => answersTo(suite.byId.get(id) as Case).at(-1);
    return among.filter((testCase) => passes(suite, testCase, answersTo(testCase), answerOf));
  };
  const best = (among: readonly Case[], candidates: readonly Reply[]): { reply: Reply; score: number } =>
    candidates
      .map((reply) => ({ reply, score: passedBy(among, () => reply).length }))
      .reduce((leader, next) => (next.score > leader.score ? next : leader));

  const kinds = groupBy(cases, ({ kind }) => kind);
  const refusals = new Map<string, Reply>();
  const constants = new Map<string, Reply>();
  for (const [kind, own] of kinds) {
    const spelt = byFrequency(own);
    const top = (wanted: boolean): Reply[] =>
      spelt.filter(({ type }) => (type === "refusal") === wanted).slice(0, MOST_CANDIDATES);
    const parts = own.flatMap(oraclesOf).flatMap(({ includes }) => (includes === undefined ? [] : [includes]));
    const refusal = best(own, [{ type: "refusal" }, ...top(true)]);
    const constant = best(own, [...top(false), ...[...PLAIN_VALUES, unionOf(parts)].map(valued)]);
    refusals.set(kind, refusal.reply);
    // A kind that only ever refuses must not be all that keeps the constants from passing a suite.
    constants.set(kind, (kinds.size > 1 && refusal.score === own.length ? refusal : constant).reply);
  }
  const saying = (name: Baseline["name"], replies: ReadonlyMap<string, Reply>): Baseline => ({
    name,
    says: new Map(Array.from(replies, ([kind, reply]) => [kind, oracleFor(reply, undefined)])),
    passed: passedBy(cases, (_, kind) => replies.get(kind) ?? valued(null)),
  });
  return [
    { name: "echo", says: new Map(), passed: passedBy(cases, echo) },
    saying("refuse", refusals),
    saying("constant", constants),
  ];
}

function byFrequency(cases: readonly Case[]): Reply[] {
  const keyed = cases.flatMap((testCase) => [
    ...new Map(
      oraclesOf(testCase)
        .flatMap(witnessesOf)
        .map((reply) => [canonicalJson(oracleFor(reply, testCase.compare) as Json), reply]),
    ),
  ]);
  return [...groupBy(keyed, ([key]) => key).values()].sort((a, b) => b.length - a.length).map(([[, reply]]) => reply);
}
