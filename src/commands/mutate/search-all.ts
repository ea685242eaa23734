import { isInvigilError } from "../../errors.ts";
import { groupBy } from "../../group-by.ts";
import type { Baseline } from "./baseline.ts";
import { type Score, score } from "./score.ts";
import { killersNear, type Measured } from "./score-all.ts";
import type { Hole, HoleSearch } from "./search.ts";
import { type Mutant, mutatedText } from "./source.ts";
import { type SubjectCopy, spread, stretchesOf } from "./subject-copy.ts";
import { SwitchedMutants } from "./switching/switched-mutants.ts";

interface Searching extends Measured {
  readonly baseline: Baseline;
  readonly search: HoleSearch;
  /** A mutant that turns out not to build or start becomes invalid here. */
  readonly scores: Map<Mutant, Score>;
  warn(message: string): void;
  onEach(): void;
}

/** The hole of each survivor, or undefined for none. One whose search ended with an error is absent. */
export async function searchAll(
  searching: Searching,
  copies: readonly SubjectCopy[],
  survivors: readonly Mutant[],
): Promise<Map<Mutant, Hole | undefined>> {
  const { baseline, search, scores, uncovered, warn, onEach } = searching;
  const cleared = await clearSwitched(searching, copies, survivors);
  const holes = new Map<Mutant, Hole | undefined>(cleared.map((mutant) => [mutant, undefined]));
  const left = survivors.filter((mutant) => !holes.has(mutant));
  await spread(copies, left, async (mutant, copy) => {
    try {
      holes.set(mutant, await search.find(mutant, copy, killersNear(mutant, scores)));
    } catch (error) {
      // One start that fails must not cost the results of a long run.
      if (!isInvigilError(error)) throw error;
      // Nothing has yet shown that such a mutant builds and starts.
      const late = uncovered.has(mutant)
        ? await score(baseline, copy, [mutant.source, mutatedText(mutant)])
        : undefined;
      if (late?.status === "invalid") {
        scores.set(mutant, late);
        holes.set(mutant, undefined);
      } else
        warn(`the search for a mutant at ${mutant.source.name}:${mutant.start.line} ended early: ${error.message}`);
    }
    onEach();
  });
  return holes;
}

/** The survivors that show no difference in a shared process, which has warmed up. Most show none. */
async function clearSwitched(
  { baseline, search, scores, uncovered, switchable, onEach }: Searching,
  copies: readonly SubjectCopy[],
  survivors: readonly Mutant[],
): Promise<Mutant[]> {
  const cleared: Mutant[] = [];
  const stretches = stretchesOf(survivors.filter((mutant) => switchable.has(mutant)));
  const groups = stretches.flatMap((stretch) => [...groupBy(stretch, ({ source }) => source)]);
  await spread(copies, groups, async ([source, mutants], copy) => {
    const switched = new SwitchedMutants(baseline, copy, source, mutants);
    try {
      for (const mutant of mutants) {
        const isAlike = await search.findsNothing(mutant, switched, killersNear(mutant, scores));
        // Code that no case runs was not seen to run each time, and may have done its work for an earlier mutant.
        if (!isAlike || (uncovered.has(mutant) && switched.ranWithout(mutant))) continue;
        cleared.push(mutant);
        onEach();
      }
    } catch (error) {
      // The original would not start again. The search of each of the others says so, if that lasts.
      if (!isInvigilError(error)) throw error;
    } finally {
      await switched.close();
    }
  });
  return cleared;
}
