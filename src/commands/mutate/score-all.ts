import { groupBy } from "../../group-by.ts";
import type { Case } from "../../judge/case.ts";
import type { Baseline } from "./baseline.ts";
import { NOT_COVERED, type Score, score } from "./score.ts";
import { type Mutant, mutatedText } from "./source.ts";
import { type SubjectCopy, spread, stretchesOf } from "./subject-copy.ts";
import { SwitchedMutants } from "./switching/switched-mutants.ts";

/** Cases that killed a mutant's neighbours, to ask first and to vary. */
const MOST_NEARBY = 12;

/** What was measured of the mutants' code before any was scored. */
export interface Measured {
  readonly uncovered: ReadonlySet<Mutant>;
  readonly switchable: ReadonlySet<Mutant>;
}

/** What a shared process showed of a mutant, which is yet to be confirmed. */
interface Trial {
  readonly mutant: Mutant;
  readonly likely: Case[];
  readonly by: Case | undefined;
}

const killedBy = (by: Case): Score => ({ status: "killed", by, hangs: false });

export function killersNear({ source, from }: Mutant, scores: ReadonlyMap<Mutant, Score>): Case[] {
  const killers = source.mutants
    .filter((other) => scores.has(other))
    .sort((a, b) => Math.abs(a.from - from) - Math.abs(b.from - from))
    .flatMap((other) => {
      const result = scores.get(other);
      return result?.status === "killed" && result.by ? [result.by] : [];
    });
  return [...new Set(killers)].slice(0, MOST_NEARBY);
}

/**
 * Neighbours are scored in turn, in stretches, and each learns only from its own stretch. So the case that kills a mutant
 * does not depend on the number of jobs or on their speed, and a seed replays the search that starts from those cases.
 * The `uncovered` keep their places, so that the stretches are the same whether or not coverage could be measured.
 */
export async function scoreAll(
  baseline: Baseline,
  copies: readonly SubjectCopy[],
  mutants: readonly Mutant[],
  { uncovered, switchable }: Measured,
  onEach: () => void,
): Promise<Map<Mutant, Score>> {
  const scores = new Map<Mutant, Score>(Array.from(uncovered, (mutant) => [mutant, NOT_COVERED]));
  const trials = new Map<Mutant, Trial>();
  const scoreAlone = async (mutant: Mutant, copy: SubjectCopy, likely: Case[], hasHung = false): Promise<Score> => {
    const result = await score(baseline, copy, [mutant.source, mutatedText(mutant)], likely, hasHung);
    scores.set(mutant, result);
    if (!trials.get(mutant)?.by) onEach();
    return result;
  };

  await spread(copies, stretchesOf(mutants), async (stretch, copy) => {
    const own = new Map<Mutant, Score>();
    const covered = stretch.filter((mutant) => !uncovered.has(mutant));
    for (const all of groupBy(covered, ({ source }) => source).values()) {
      const shared = all.filter((mutant) => switchable.has(mutant));
      const switched = shared.length > 0 ? new SwitchedMutants(baseline, copy, shared) : undefined;
      try {
        for (const mutant of all) {
          const likely = killersNear(mutant, own);
          const by = switchable.has(mutant) && (await switched?.killerOf(mutant, likely));
          if (by === "none") trials.set(mutant, { mutant, likely, by: undefined });
          else if (typeof by === "object") {
            trials.set(mutant, { mutant, likely, by });
            own.set(mutant, killedBy(by));
            onEach();
          } else {
            await switched?.stop();
            own.set(mutant, await scoreAlone(mutant, copy, likely, by === "hang"));
          }
        }
      } finally {
        await switched?.close();
      }
    }
  });

  const inOrder = mutants.flatMap((mutant) => trials.get(mutant) ?? []);
  await spread(copies, roundsOf(inOrder.filter(({ by }) => by)), async (round, copy) => {
    const switched = new SwitchedMutants(
      baseline,
      copy,
      round.map(({ mutant }) => mutant),
    );
    try {
      for (const { mutant, by } of round)
        if (by && (await switched.fails(mutant, by))) scores.set(mutant, killedBy(by));
    } finally {
      await switched.close();
    }
  });
  // Only a process of its own shows that a mutant survives, since it may yet fail as the subject ends.
  const left = inOrder.filter(({ mutant }) => !scores.has(mutant));
  await spread(copies, left, async ({ mutant, likely }, copy) => void (await scoreAlone(mutant, copy, likely)));
  return scores;
}

/**
 * Kills that one more process can confirm: they are of one file, and no case is among them twice. A case that is asked again
 * may meet what it left behind, which it never does in a run of the suite.
 */
function roundsOf(kills: readonly Trial[]): Trial[][] {
  return [...groupBy(kills, ({ mutant }) => mutant.source).values()].flatMap((ofFile) => {
    const rounds: Trial[][] = [];
    for (const ofCase of groupBy(ofFile, ({ by }) => by).values())
      for (const [at, kill] of ofCase.entries()) rounds[at] = [...(rounds[at] ?? []), kill];
    return rounds;
  });
}
