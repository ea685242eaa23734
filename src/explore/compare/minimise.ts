import type { Case } from "../../judge/case.ts";
import { questionOf } from "../question.ts";
import { Shrinker } from "../shrink/shrinker.ts";
import type { Panel } from "./panel.ts";
import type { Sighting } from "./search.ts";
import { disagrees, type Split } from "./split.ts";
import { sidesOf } from "./traits.ts";

export interface Minimal {
  readonly testCase: Case;
  readonly split: Split;
  /** `cut-short` at a limit; `unsteady` if the subjects did not divide in the same way when they were asked again. */
  readonly flaw?: "cut-short" | "unsteady" | undefined;
}

/** Candidates that travel together. Those after a search's first success are wasted, so each brings few. */
const BATCH = 256;
const MOST_FROM_ONE = 32;
/** For one call. */
const MOST_TIMEOUTS = 16;
const MOST_CRASHES = 100;

/** Whether each candidate that still shows this disagreement costs a process or a timeout. */
export const isCostly = ({ split }: Sighting): boolean =>
  split.camps.some(({ answers }) => answers.some((each) => each.type === "breakdown" && each.reason !== "fault"));

/** Shrinks several disagreements side by side, each for as long as the subjects divide in the same way. */
export async function minimise(
  sightings: readonly Sighting[],
  panel: Panel,
  admits: (testCase: Case) => boolean,
): Promise<Minimal[]> {
  const searches = sightings.map((sighting) => ({
    sighting,
    sides: sidesOf(sighting.testCase, sighting.split),
    shrinker: new Shrinker(sighting.testCase, admits),
  }));
  const keyOf = (testCase: Case): string =>
    JSON.stringify([testCase.requires, testCase.compare]) + questionOf(testCase);
  const known = new Map<string, string | undefined>();
  const start = panel.strain;
  const isStrained = (): boolean =>
    panel.strain.timeouts - start.timeouts >= MOST_TIMEOUTS || panel.strain.crashes - start.crashes >= MOST_CRASHES;

  let open = searches;
  while (open.length > 0 && !isStrained()) {
    const share = Math.min(MOST_FROM_ONE, Math.ceil(BATCH / open.length));
    const offers = open.map(({ shrinker, sighting }) => shrinker.offer(isCostly(sighting) ? 1 : share));
    const unknown = [...new Map(offers.flat().map((each) => [keyOf(each), each]))].filter(([key]) => !known.has(key));
    const splits = await panel.ask(unknown.map(([, testCase]) => testCase));
    for (const [at, [key, testCase]] of unknown.entries()) {
      const split = splits[at] as Split;
      known.set(key, disagrees(split) ? sidesOf(testCase, split) : undefined);
    }
    open = open.filter((_, at) => offers[at]?.length);
    for (const { shrinker, sides } of open) shrinker.settle((candidate) => known.get(keyOf(candidate)) === sides);
  }

  const again = await panel.ask(searches.map(({ shrinker }) => shrinker.best));
  return searches.map((search, at) => {
    const { sighting, sides, shrinker } = search;
    const split = again[at] as Split;
    if (sidesOf(shrinker.best, split) !== sides) return { ...sighting, flaw: "unsteady" };
    return { testCase: shrinker.best, split, flaw: shrinker.gaveUp || open.includes(search) ? "cut-short" : undefined };
  });
}
