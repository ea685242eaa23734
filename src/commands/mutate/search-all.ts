import { isInvigilError } from "../../errors.ts";
import type { Baseline } from "./baseline.ts";
import { type Score, score } from "./score.ts";
import { killersNear } from "./score-all.ts";
import type { Hole, HoleSearch } from "./search.ts";
import { type Mutant, mutatedText } from "./source.ts";
import { type SubjectCopy, spread } from "./subject-copy.ts";

interface Searching {
  readonly baseline: Baseline;
  readonly search: HoleSearch;
  readonly uncovered: ReadonlySet<Mutant>;
  /** A mutant that turns out not to build or start becomes invalid here. */
  readonly scores: Map<Mutant, Score>;
  warn(message: string): void;
  onEach(): void;
}

/** The hole of each survivor, or undefined for none. One whose search ended with an error is absent. */
export async function searchAll(
  { baseline, search, scores, uncovered, warn, onEach }: Searching,
  copies: readonly SubjectCopy[],
  survivors: readonly Mutant[],
): Promise<Map<Mutant, Hole | undefined>> {
  const holes = new Map<Mutant, Hole | undefined>();
  await spread(copies, survivors, async (mutant, copy) => {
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
