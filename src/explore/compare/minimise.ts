import type { Case } from "../../judge/case.ts";
import { questionOf } from "../question.ts";
import { Shrinker } from "../shrink/shrinker.ts";
import type { Disagreement } from "./search.ts";
import { disagrees, type Split } from "./split.ts";
import type { ComparedSubjects } from "./subjects.ts";
import { isPlainFormOf, type Symptom, type Symptoms } from "./symptoms.ts";

export interface Minimal {
  readonly testCase: Case;
  readonly split: Split;
  /** `cut-short` at a limit; `unsteady` if the subjects did not divide in the same way when they were asked again. */
  readonly flaw?: "cut-short" | "unsteady" | undefined;
}

/** For one call. */
const MOST_TIMEOUTS = 16;
const MOST_CRASHES = 100;

/** Whether each candidate that still shows this disagreement costs a process or a timeout. */
export const isCostly = ({ split }: Disagreement): boolean =>
  split.groups.some(({ answers }) => answers.some((each) => each.type === "breakdown" && each.reason !== "fault"));

const shows = (found: Symptom | undefined, wanted: Symptom): boolean =>
  found !== undefined && isPlainFormOf(found, wanted);

const keyOf = (testCase: Case): string => JSON.stringify([testCase.requires, testCase.compare]) + questionOf(testCase);

/**
 * Shrinks several disagreements side by side, each for as long as the subjects divide in the same way. The
 * symptom must stay too, or a rare cause would shrink to whichever common one shares its input.
 */
export async function minimise(
  disagreements: readonly Disagreement[],
  subjects: ComparedSubjects,
  symptoms: Symptoms,
  admits: (testCase: Case) => boolean,
  onBatch: () => void,
): Promise<Minimal[]> {
  const known = new Map<string, Symptom | undefined>();
  const start = subjects.strain;
  const isStrained = (): boolean =>
    subjects.strain.timeouts - start.timeouts >= MOST_TIMEOUTS ||
    subjects.strain.crashes - start.crashes >= MOST_CRASHES;
  const learn = async (cases: readonly Case[]): Promise<void> => {
    const unknown = [...new Map(cases.map((each) => [keyOf(each), each]))].filter(([key]) => !known.has(key));
    const splits = await subjects.ask(unknown.map(([, testCase]) => testCase));
    for (const [at, [key, testCase]] of unknown.entries()) {
      const split = splits[at] as Split;
      known.set(key, disagrees(split) ? symptoms.of(testCase, split) : undefined);
    }
    onBatch();
  };

  const searches = disagreements.map((disagreement) => ({
    disagreement,
    symptom: symptoms.of(disagreement.testCase, disagreement.split),
    shrinker: new Shrinker(disagreement.testCase, admits),
  }));
  for (let open = searches; open.length > 0 && !isStrained(); ) {
    const offers = open.map(({ shrinker, disagreement }) => shrinker.offer(isCostly(disagreement) ? 1 : undefined));
    await learn(offers.flat());
    open = open.filter((_, at) => offers[at]?.length);
    for (const { shrinker, symptom } of open)
      shrinker.settle((candidate) => shows(known.get(keyOf(candidate)), symptom));
  }

  const again = await subjects.ask(searches.map(({ shrinker }) => shrinker.best));
  return searches.map(({ disagreement, symptom, shrinker }, at) => {
    const split = again[at] as Split;
    if (!shows(symptoms.of(shrinker.best, split), symptom)) return { ...disagreement, flaw: "unsteady" };
    return { testCase: shrinker.best, split, flaw: shrinker.isMinimal ? undefined : "cut-short" };
  });
}
