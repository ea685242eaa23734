import { isInvigilError } from "../../errors.ts";
import { groupBy } from "../../group-by.ts";
import type { Baseline } from "./baseline.ts";
import { type Score, score } from "./score.ts";
import { killersNear, type Measured } from "./score-all.ts";
import type { Batches, Hole, HoleSearch } from "./search.ts";
import { type Mutant, mutatedText } from "./source.ts";
import { type SubjectCopy, spread, stretchesOf } from "./subject-copy.ts";
import { type Reach, reachIfSteady } from "./switching/switchable.ts";
import { SwitchedMutants } from "./switching/switched-mutants.ts";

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
  const find = async (mutant: Mutant, copy: SubjectCopy, batches: Batches | undefined): Promise<void> => {
    try {
      holes.set(mutant, batches && (await search.find(mutant, copy, batches)));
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
  const wanted = survivors.filter((mutant) => searching.switchable.has(mutant));
  const switchable: Reach = (searching.isStateless && (await reachOfShared(searching, copies, wanted))) || new Map();
  const batchesFor = (mutant: Mutant): Batches =>
    search.batchesFor(mutant, killersNear(mutant, scores), switchable.get(mutant));
  const stretches = stretchesOf(wanted.filter((mutant) => switchable.has(mutant)));
  const shared = stretches.flatMap((stretch) => [...groupBy(stretch, ({ source }) => source).values()]);
  const alone = survivors.flatMap((mutant) => (switchable.has(mutant) ? [] : [[mutant] as const]));
  await spread<readonly [Mutant, ...Mutant[]]>(copies, [...shared, ...alone], async (mutants, copy) => {
    const left = switchable.has(mutants[0]) ? await searchSwitched(searching, copy, mutants, batchesFor) : undefined;
    for (const mutant of mutants) await find(mutant, copy, left?.has(mutant) ? left.get(mutant) : batchesFor(mutant));
  });
  return holes;
}

async function reachOfShared(
  { baseline, search }: Searching,
  copies: readonly SubjectCopy[],
  mutants: readonly Mutant[],
): Promise<Reach | undefined> {
  const inputs = mutants.length > 0 ? await search.sharedCases().catch(ignoreFailedStart) : undefined;
  return inputs && reachIfSteady(baseline, copies, mutants, inputs);
}

/** The original would not start again. If that lasts, the search of each survivor alone says so. */
function ignoreFailedStart(error: unknown): undefined {
  if (!isInvigilError(error)) throw error;
}

/** For survivors of one file, the batches that are left after those that show no difference in a shared process. Most have none. */
async function searchSwitched(
  { baseline, search }: Searching,
  copy: SubjectCopy,
  mutants: readonly Mutant[],
  batchesFor: (mutant: Mutant) => Batches,
): Promise<Map<Mutant, Batches | undefined>> {
  const left = new Map<Mutant, Batches | undefined>();
  const switched = new SwitchedMutants(baseline, copy, mutants);
  try {
    for (const mutant of mutants) left.set(mutant, await search.skipAlike(mutant, switched, batchesFor(mutant)));
  } catch (error) {
    ignoreFailedStart(error);
  } finally {
    await switched.close();
  }
  return left;
}
