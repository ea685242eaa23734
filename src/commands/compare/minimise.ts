import { countingFromNow, usedUp } from "../../explore/budget.ts";
import { questionOf } from "../../explore/inputs.ts";
import { Shrinker } from "../../explore/shrink/shrinker.ts";
import { disagrees, type Split } from "../../explore/split.ts";
import type { Case } from "../../judge/case.ts";
import { isValue } from "../../subject/answer.ts";
import { isCarefulStep } from "./careful-step.ts";
import { type Differences, pairsOf, repeats, type SubjectDifference, seenFrom } from "./differences.ts";
import { casesOf, keepsRequiredParts, type ProbeOutcome, probesOf } from "./needs.ts";
import type { Disagreement } from "./search.ts";
import type { ComparedSubjects } from "./subjects.ts";
import { type Symptom, type Symptoms, sameSymptom } from "./symptoms.ts";

export interface Minimal {
  readonly testCase: Case;
  readonly split: Split;
  /** `cut-short` if shrinking hit a limit; `flaky` if the subjects split differently when asked again. */
  readonly caveat?: "cut-short" | "flaky" | undefined;
  /** The one that was kept, if one was asked for. */
  readonly difference?: SubjectDifference | undefined;
}

/** Limits for shrinking one batch. */
const BUDGET = { timeouts: 16, crashes: 100 };
const PROBES_AT_ONCE = 128;

/** Whether reproducing this disagreement costs a new process or a timeout each time. */
export const isCostly = ({ split }: Disagreement): boolean =>
  split.groups.some(({ answers }) => answers.some((each) => each.type === "breakdown" && each.reason !== "fault"));

/** What asking a case showed. It has a symptom or its differences, whichever the shrinking needs. */
interface Seen {
  readonly symptom?: Symptom | undefined;
  readonly differences?: readonly SubjectDifference[] | undefined;
  /** The subjects that gave only values. */
  readonly valued: readonly number[];
  /** Kept only if they disagree. */
  readonly split: Split | undefined;
}

/** With a `difference`, that alone is kept, and in careful steps, so as not to leave one bug for another. */
type Task = Disagreement & { readonly difference?: SubjectDifference };

const isWithin = (inner: string, outer: string): boolean => `${inner}/`.startsWith(`${outer}/`);

/** Whether a probe still has the subjects differ at that place. */
function outcomeFor(wanted: SubjectDifference, seen: Seen | undefined): ProbeOutcome {
  const [a, b] = pairsOf(wanted)[0] as readonly [number, number];
  const isNear = (found: SubjectDifference): boolean =>
    (isWithin(found.at, wanted.at) || isWithin(wanted.at, found.at)) && !!seenFrom(found, a)?.[1].subjects.includes(b);
  if (seen?.differences?.some(isNear)) return "differ";
  return seen?.valued.includes(a) && seen.valued.includes(b) ? "agree" : "unclear";
}

const keyOf = (testCase: Case): string => JSON.stringify([testCase.requires, testCase.compare]) + questionOf(testCase);

/** How many answers are remembered from one call to the next. */
const MAX_CACHED = 100_000;

export type Minimise = (tasks: readonly Task[]) => Promise<Minimal[]>;

export interface Shrinking {
  readonly subjects: ComparedSubjects;
  readonly symptoms: Symptoms;
  readonly differences: Differences;
  isValid(candidate: Case): boolean;
  onBatch(): void;
}

/**
 * Returns a function that shrinks several disagreements together, each for as long as the subjects split in the same
 * way. The symptom must stay the same too, or a rare cause would shrink into a common one that the same input triggers.
 */
export function minimiser(shrinking: Shrinking): Minimise {
  const cache = new Map<string, Seen>();
  return (disagreements) => {
    if (cache.size > MAX_CACHED) cache.clear();
    return minimise(disagreements, shrinking, cache);
  };
}

async function minimise(
  disagreements: readonly Task[],
  { subjects, symptoms, differences, isValid, onBatch }: Shrinking,
  cache: Map<string, Seen>,
): Promise<Minimal[]> {
  const spent = countingFromNow(subjects.breakdowns);
  const isOverBudget = (): boolean => subjects.hasStopped || usedUp(BUDGET, spent()) !== undefined;
  const isApart = disagreements.some(({ difference }) => difference);
  const see = (testCase: Case, split: Split): Seen => ({
    symptom: !isApart && disagrees(split) ? symptoms.of(testCase, split) : undefined,
    differences: isApart ? differences.of(testCase, split) : undefined,
    valued: split.groups.flatMap(({ subjects, answers }) => (answers.every(isValue) ? subjects : [])),
    split: disagrees(split) ? split : undefined,
  });
  const askUncached = async (cases: readonly Case[]): Promise<void> => {
    const unknown = [...new Map(cases.map((each) => [keyOf(each), each]))].filter(([key]) => !cache.has(key));
    const splits = await subjects.ask(unknown.map(([, testCase]) => testCase));
    if (subjects.hasStopped) return;
    for (const [at, [key, testCase]] of unknown.entries()) cache.set(key, see(testCase, splits[at] as Split));
    onBatch();
  };

  const carefulSteps = async (
    disagreement: Task,
    wanted: SubjectDifference,
  ): Promise<(candidate: Case, from: Case) => boolean> => {
    const probes = subjects.hasStopped ? [] : probesOf(disagreement.testCase);
    const cases = probes.flatMap(casesOf).filter(isValid);
    const size = isCostly(disagreement) ? 1 : PROBES_AT_ONCE;
    // Past the budget no step is taken at all, so a probe that is left out lets none through.
    for (let at = 0; at < cases.length && !isOverBudget(); at += size) await askUncached(cases.slice(at, at + size));
    const hasNeeds = keepsRequiredParts(probes, (probe) => outcomeFor(wanted, cache.get(keyOf(probe))));
    return (candidate, from) => hasNeeds(candidate) && isCarefulStep(candidate, from) && isValid(candidate);
  };

  const searches: { disagreement: Task; shrinker: Shrinker; reproduces(seen: Seen | undefined): boolean }[] = [];
  for (const disagreement of disagreements) {
    const { testCase, split, difference } = disagreement;
    const shrinker = new Shrinker(testCase, difference ? await carefulSteps(disagreement, difference) : isValid);
    const symptom = symptoms.of(testCase, split);
    const reproduces = (seen: Seen | undefined): boolean =>
      difference
        ? !!seen?.differences?.some((found) => repeats(found, difference))
        : seen?.symptom !== undefined && sameSymptom(seen.symptom, symptom);
    searches.push({ disagreement, shrinker, reproduces });
  }
  for (let open = searches; open.length > 0 && !isOverBudget(); ) {
    const next = open.map(({ shrinker, disagreement }) => shrinker.nextBatch(isCostly(disagreement) ? 1 : undefined));
    await askUncached(next.flat());
    open = open.filter((_, at) => next[at]?.length);
    for (const { shrinker, reproduces } of open)
      shrinker.keepFirst((candidate) => reproduces(cache.get(keyOf(candidate))));
  }

  const again = await subjects.ask(searches.map(({ shrinker }) => shrinker.best));
  return searches.map(({ disagreement, shrinker, reproduces }, at) => {
    // After a stop, the answers that were seen last must do.
    const earlier = shrinker.best === disagreement.testCase ? disagreement : cache.get(keyOf(shrinker.best));
    const split = (subjects.hasStopped ? earlier?.split : again[at]) as Split;
    const seen = see(shrinker.best, split);
    if (!reproduces(seen)) return { ...disagreement, caveat: "flaky" };
    const difference = seen.differences?.find((found) => repeats(found, disagreement.difference as SubjectDifference));
    return { testCase: shrinker.best, split, difference, caveat: shrinker.isMinimal ? undefined : "cut-short" };
  });
}
