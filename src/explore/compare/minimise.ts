import type { Case } from "../../judge/case.ts";
import { questionOf } from "../inputs.ts";
import { Shrinker } from "../shrink/shrinker.ts";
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

/** Whether reproducing this disagreement costs a new process or a timeout each time. */
export const isCostly = ({ split }: Disagreement): boolean =>
  split.groups.some(({ answers }) => answers.some((each) => each.type === "breakdown" && each.reason !== "fault"));

const reproduces = (found: Symptom | undefined, wanted: Symptom): boolean =>
  found !== undefined && sameSymptom(found, wanted);

const keyOf = (testCase: Case): string => JSON.stringify([testCase.requires, testCase.compare]) + questionOf(testCase);

/** How many answers are remembered from one call to the next. */
const MAX_CACHED = 100_000;

export type Minimise = (disagreements: readonly Disagreement[]) => Promise<Minimal[]>;

interface Shrinking {
  readonly subjects: ComparedSubjects;
  readonly symptoms: Symptoms;
  isValid(candidate: Case, from: Case): boolean;
  onBatch(): void;
}

/**
 * Returns a function that shrinks several disagreements together, each for as long as the subjects split in the same
 * way. The symptom must stay the same too, or a rare cause would shrink into a common one that the same input triggers.
 */
export function minimiser(shrinking: Shrinking): Minimise {
  const cache = new Map<string, Symptom | undefined>();
  return (disagreements) => {
    if (cache.size > MAX_CACHED) cache.clear();
    return minimise(disagreements, shrinking, cache);
  };
}

async function minimise(
  disagreements: readonly Disagreement[],
  { subjects, symptoms, isValid, onBatch }: Shrinking,
  cache: Map<string, Symptom | undefined>,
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
      cache.set(key, disagrees(split) ? symptoms.of(testCase, split) : undefined);
    }
    onBatch();
  };

  const searches = disagreements.map((disagreement) => ({
    disagreement,
    symptom: symptoms.of(disagreement.testCase, disagreement.split),
    shrinker: new Shrinker(disagreement.testCase, isValid),
  }));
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
