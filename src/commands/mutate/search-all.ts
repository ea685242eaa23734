import { isInvigilError } from "../../errors.ts";
import { groupBy } from "../../group-by.ts";
import { Asker } from "./asker.ts";
import type { Baseline } from "./baseline.ts";
import { type Score, score } from "./score.ts";
import { killersNear, type Measured } from "./score-all.ts";
import type { Hole, HoleSearch } from "./search.ts";
import { type Mutant, mutatedText } from "./source.ts";
import { type SubjectCopy, spread, stretchesOf } from "./subject-copy.ts";
import { type Reach, reachIfSteady } from "./switching/switchable.ts";
import { Switches, switchesFor } from "./switching/switches.ts";

interface Searching extends Measured {
  readonly baseline: Baseline;
  readonly search: HoleSearch;
  /** Whether the source is seen to keep nothing between calls. */
  readonly isStateless: boolean;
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
  const holes = new Map<Mutant, Hole | undefined>();
  const searchAlone = async (mutant: Mutant, copy: SubjectCopy): Promise<void> => {
    const asker = new Asker(baseline, copy);
    try {
      copy.plant(mutant.source, mutatedText(mutant));
      await copy.build(baseline.limits.buildMs);
      const batches = search.batchesFor(mutant, killersNear(mutant, scores));
      holes.set(mutant, await search.find(asker, batches).finally(() => asker.close()));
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
  };

  const reach = await sharingAmong(searching, copies, survivors).catch(ignoreFailedStart);
  const searchSwitched = async (mutants: readonly [Mutant, ...Mutant[]], copy: SubjectCopy): Promise<void> => {
    const [switches, asker] = [new Switches(mutants[0].source, switchesFor(mutants)), new Asker(baseline, copy)];
    try {
      copy.plant(switches.source, switches.text);
      for (const [at, mutant] of mutants.entries()) {
        switches.switchTo(at);
        const batches = search.batchesFor(mutant, killersNear(mutant, scores), reach?.get(mutant));
        holes.set(mutant, await search.find(asker, batches, mutant));
        onEach();
      }
    } finally {
      await asker.close().finally(() => switches.close());
    }
  };
  const stretches = stretchesOf(survivors.filter((mutant) => reach?.has(mutant)));
  const groups = stretches.flatMap((stretch) => [...groupBy(stretch, ({ source }) => source).values()]);
  await spread(copies, groups, (mutants, copy) => searchSwitched(mutants, copy).catch(ignoreFailedStart));
  await spread(
    copies,
    survivors.filter((mutant) => !holes.has(mutant)),
    searchAlone,
  );
  return holes;
}

/** The survivors that may be searched in a shared process, with the shared inputs that reach each. */
async function sharingAmong(
  { baseline, search, switchable, isStateless }: Searching,
  copies: readonly SubjectCopy[],
  survivors: readonly Mutant[],
): Promise<Reach | undefined> {
  const wanted = survivors.filter((mutant) => switchable.has(mutant));
  if (!isStateless || wanted.length === 0) return undefined;
  return reachIfSteady(baseline, copies, wanted, await search.sharedCases());
}

/** If a subject still won't start when each survivor is searched alone, that search says so. */
function ignoreFailedStart(error: unknown): undefined {
  if (!isInvigilError(error)) throw error;
}
