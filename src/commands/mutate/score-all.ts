import { groupBy } from "../../group-by.ts";
import type { Case } from "../../judge/case.ts";
import type { Baseline } from "./baseline.ts";
import { NOT_COVERED, type Score, score } from "./score.ts";
import { type Mutant, mutatedText } from "./source.ts";
import { type SubjectCopy, spread } from "./subject-copy.ts";
import { findSwitchable } from "./switching/switchable.ts";
import { SwitchedMutants } from "./switching/switched-mutants.ts";

/** Cases that killed a mutant's neighbours, to ask first and to vary. */
const MOST_NEARBY = 12;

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

/** Runs of neighbours, about as many as each is long, whatever the number of copies. */
function stretchesOf<Item>(items: readonly Item[]): Item[][] {
  const size = Math.ceil(Math.sqrt(items.length));
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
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
  uncovered: ReadonlySet<Mutant>,
  onEach: () => void,
): Promise<Map<Mutant, Score>> {
  const scores = new Map<Mutant, Score>(Array.from(uncovered, (mutant) => [mutant, NOT_COVERED]));
  const switchable = await findSwitchable(
    baseline,
    copies,
    mutants.filter((mutant) => !uncovered.has(mutant)),
  );
  const scoreAlone = async (mutant: Mutant, copy: SubjectCopy, likely: Case[], seen?: Score): Promise<Score> => {
    const result = await score(baseline, copy, [mutant.source, mutatedText(mutant)], likely, seen);
    scores.set(mutant, result);
    onEach();
    return result;
  };

  await spread(copies, stretchesOf(mutants), async (stretch, copy) => {
    const own = new Map<Mutant, Score>();
    const covered = stretch.filter((mutant) => !uncovered.has(mutant));
    for (const all of groupBy(covered, ({ source }) => source).values()) {
      const shared = all.filter((mutant) => switchable.has(mutant));
      const switched = shared.length > 0 ? new SwitchedMutants(baseline, copy, shared) : undefined;
      // A shared process only says where to look. Every score comes from a process that has held no other mutant.
      const later: [mutant: Mutant, likely: Case[], seen: Score][] = [];
      try {
        for (const mutant of all) {
          const likely = killersNear(mutant, own);
          const reaching = switchable.get(mutant);
          const seen = reaching && (await switched?.tryOut(mutant, likely, reaching));
          if (seen && !(seen.status === "killed" && seen.hangs)) {
            own.set(mutant, seen);
            later.push([mutant, likely, seen]);
          } else {
            await switched?.stop();
            own.set(mutant, await scoreAlone(mutant, copy, likely, seen));
          }
        }
      } finally {
        await switched?.close();
      }
      for (const [mutant, likely, seen] of later) await scoreAlone(mutant, copy, likely, seen);
    }
  });
  return scores;
}
