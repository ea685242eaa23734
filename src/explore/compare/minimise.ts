import type { Case } from "../../judge/case.ts";
import { isValue } from "../../subject/answer.ts";
import { questionOf } from "../inputs.ts";
import { Shrinker } from "../shrink/shrinker.ts";
import { isCarefulStep } from "./careful-step.ts";
import { casesOf, needsTest, type Outcome, probesOf } from "./needs.ts";
import type { Disagreement } from "./search.ts";
import { disagrees, type Split } from "./split.ts";
import type { ComparedSubjects } from "./subjects.ts";
import { type Symptom, type Symptoms, sameSymptom } from "./symptoms.ts";

export interface Minimal {
  readonly testCase: Case;
  readonly split: Split;
  /** `cut-short` if shrinking hit a limit; `flaky` if the subjects split differently when asked again. */
  readonly caveat?: "cut-short" | "flaky" | undefined;
}

/** Limits for shrinking one batch. */
const MAX_TIMEOUTS = 16;
const MAX_CRASHES = 100;
const PROBES_AT_ONCE = 128;

/** Whether reproducing this disagreement costs a new process or a timeout each time. */
export const isCostly = ({ split }: Disagreement): boolean =>
  split.groups.some(({ answers }) => answers.some((each) => each.type === "breakdown" && each.reason !== "fault"));

/** What asking a case showed: a disagreement's symptom, or that there was none. */
type Seen = Symptom | Exclude<Outcome, "differ">;

const reproduces = (found: Seen | undefined, wanted: Symptom): boolean =>
  typeof found === "object" && sameSymptom(found, wanted);

const allGaveOneValue = ({ groups: [only, ...others] }: Split): boolean =>
  only !== undefined && others.length === 0 && only.subjects.length > 1 && only.answers.every(isValue);

const keyOf = (testCase: Case): string => JSON.stringify([testCase.requires, testCase.compare]) + questionOf(testCase);

/** How many answers are remembered from one call to the next. */
const MAX_CACHED = 100_000;

export type Minimise = (disagreements: readonly Disagreement[]) => Promise<Minimal[]>;

interface Shrinking {
  readonly subjects: ComparedSubjects;
  readonly symptoms: Symptoms;
  /** Whether to shrink less far, so as not to leave one bug for another. */
  readonly isCareful: boolean;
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
  disagreements: readonly Disagreement[],
  { subjects, symptoms, isCareful, isValid, onBatch }: Shrinking,
  cache: Map<string, Seen>,
): Promise<Minimal[]> {
  const start = { ...subjects.breakdowns };
  const isOverBudget = (): boolean =>
    subjects.breakdowns.timeouts - start.timeouts >= MAX_TIMEOUTS ||
    subjects.breakdowns.crashes - start.crashes >= MAX_CRASHES;
  const askUncached = async (cases: readonly Case[]): Promise<void> => {
    const unknown = [...new Map(cases.map((each) => [keyOf(each), each]))].filter(([key]) => !cache.has(key));
    const splits = await subjects.ask(unknown.map(([, testCase]) => testCase));
    for (const [at, [key, testCase]] of unknown.entries()) {
      const split = splits[at] as Split;
      cache.set(key, disagrees(split) ? symptoms.of(testCase, split) : allGaveOneValue(split) ? "agree" : "unclear");
    }
    onBatch();
  };

  const outcomeOf = (probe: Case): Outcome => {
    const seen = cache.get(keyOf(probe)) ?? "unclear";
    return typeof seen === "object" ? "differ" : seen;
  };
  const carefulSteps = async (disagreement: Disagreement): Promise<(candidate: Case, from: Case) => boolean> => {
    const probes = probesOf(disagreement.testCase);
    const cases = probes.flatMap(casesOf).filter(isValid);
    const size = isCostly(disagreement) ? 1 : PROBES_AT_ONCE;
    // Past the budget no step is taken at all, so a probe that is left out lets none through.
    for (let at = 0; at < cases.length && !isOverBudget(); at += size) await askUncached(cases.slice(at, at + size));
    const hasNeeds = needsTest(probes, outcomeOf);
    return (candidate, from) => hasNeeds(candidate) && isCarefulStep(candidate, from) && isValid(candidate);
  };

  const searches: { disagreement: Disagreement; symptom: Symptom; shrinker: Shrinker }[] = [];
  for (const disagreement of disagreements) {
    const { testCase, split } = disagreement;
    const shrinker = new Shrinker(testCase, isCareful ? await carefulSteps(disagreement) : isValid);
    searches.push({ disagreement, symptom: symptoms.of(testCase, split), shrinker });
  }
  for (let open = searches; open.length > 0 && !isOverBudget(); ) {
    const next = open.map(({ shrinker, disagreement }) => shrinker.nextBatch(isCostly(disagreement) ? 1 : undefined));
    await askUncached(next.flat());
    open = open.filter((_, at) => next[at]?.length);
    for (const { shrinker, symptom } of open)
      shrinker.keepFirst((candidate) => reproduces(cache.get(keyOf(candidate)), symptom));
  }

  const again = await subjects.ask(searches.map(({ shrinker }) => shrinker.best));
  return searches.map(({ disagreement, symptom, shrinker }, at) => {
    const split = again[at] as Split;
    if (!reproduces(symptoms.of(shrinker.best, split), symptom)) return { ...disagreement, caveat: "flaky" };
    return { testCase: shrinker.best, split, caveat: shrinker.isMinimal ? undefined : "cut-short" };
  });
}
