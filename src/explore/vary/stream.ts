import { groupBy } from "../../group-by.ts";
import { sha256 } from "../../json/digest.ts";
import type { Case } from "../../judge/case.ts";
import type { Suite } from "../../suite/suite.ts";
import { CHEAP_LENGTH, costOf } from "../cost.ts";
import { questionOf } from "../inputs.ts";
import { Random } from "./random.ts";
import { siteEditor } from "./sites.ts";
import { variationsFrom } from "./variations.ts";

/** After this many attempts in a row that give nothing new, the variations have run out. */
const MAX_MISSES = 2000;
/** A variation may be twice as long as the suite's longest case, plus this many characters. */
const EXTRA_LENGTH = 500;
/** An input is long if it is not cheap, and has this many times the length of the suite's middle case. */
const LONG = 4;

/**
 * Yields distinct, valid variations of the cases. They depend on the seed and the suite alone, never on an answer, so
 * that a fixed subject is asked what the broken one was, and a shorter run asks the start of a longer one. A long input
 * is made less often, in proportion to its cost.
 */
export function* variationStream(
  suite: Suite,
  cases: readonly Case[],
  seed: string,
  isValid: (testCase: Case) => boolean,
): Generator<Case, void> {
  const random = new Random(seed);
  const vary = variationsFrom(suite, cases, random);
  const questions = new Map(cases.map((testCase) => [testCase, questionOf(testCase)]));
  const sizeOf = (testCase: Case): number => questions.get(testCase)?.length ?? 0;
  const sizes = cases.map(sizeOf).sort((a, b) => a - b);
  const longest = 2 * (sizes.at(-1) ?? 0) + EXTRA_LENGTH;
  const usual = Math.max(CHEAP_LENGTH, LONG * (sizes[(sizes.length - 1) >> 1] ?? 0));
  const isWorth = (cost: number): boolean => cost <= 1 || random.below(cost) === 0;
  const seen = new Set(Array.from(questions.values(), (question) => sha256(question)));
  const kinds = Array.from(groupBy(cases, ({ kind }) => kind).values(), (all) => {
    // An edit to an input that is refused mostly gives another that is refused for the same reason.
    const accepted = all.filter(({ expect }) => expect?.error === undefined);
    const sourceOf = (bases: readonly Case[]) => ({ bases, editSite: siteEditor(bases, random) });
    return { all: sourceOf(all), accepted: sourceOf(accepted.length > 0 ? accepted : all) };
  });
  for (let misses = 0; misses < MAX_MISSES; misses++) {
    const { all, accepted } = random.pick(kinds) as (typeof kinds)[number];
    const { bases, editSite } = random.oneIn(8) ? all : accepted;
    const [one, other] = [random.pick(bases), random.pick(bases)] as [Case, Case];
    const base = sizeOf(other) < sizeOf(one) && random.oneIn(2) ? other : one;
    const editsSite = editSite && !random.oneIn(3);
    // Making a variation of a long case is slow too, so most are given up before that.
    const paid = editsSite ? 1 : costOf(sizeOf(base), usual);
    if (!isWorth(paid)) continue;
    const variation = editsSite ? editSite() : vary(base);
    const question = questionOf(variation);
    if (!isWorth(costOf(question.length, usual) / paid)) continue;
    if (question.length > longest || seen.size === seen.add(sha256(question)).size || !isValid(variation)) continue;
    misses = 0;
    yield variation;
  }
}

export function take(variations: Iterator<Case, void>, most: number): Case[] {
  const taken: Case[] = [];
  while (taken.length < most) {
    const next = variations.next();
    if (next.done) break;
    taken.push(next.value);
  }
  return taken;
}
