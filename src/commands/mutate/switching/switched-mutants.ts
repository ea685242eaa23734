import type { Case } from "../../../judge/case.ts";
import type { Baseline } from "../baseline.ts";
import { functionNameFor, type LineProbe } from "../probes.ts";
import type { Score } from "../score.ts";
import { type Mutant, mutatedText } from "../source.ts";
import type { SubjectCopy } from "../subject-copy.ts";
import type { SwitchSite } from "./sites.ts";
import { SwitchedCopy } from "./switched-copy.ts";

/** The share of the limit after which a hang is suspected. The mutant's own process gets all of it. */
const SUSPECT_SILENCE = 1 / 8;
/** A batch cannot be stopped at its first failure without ending the process, so batches start this small, and grow. */
const FIRST_BATCH = 16;

/** A probe for each of one file's mutants, which runs the mutant's code when the switch is at the probe's index. */
export const switchesFor = (mutants: readonly Mutant[]): LineProbe[] =>
  mutants.map((mutant, index) => {
    const { from, to, unless } = mutant.site as SwitchSite;
    const { name, language } = mutant.source;
    const changed = mutatedText(mutant).slice(from, to + mutant.replacement.length - (mutant.to - mutant.from));
    // Only the first at a site calls the switch's function, since that is slow.
    const isFirst = mutants.findIndex(({ site }) => site === mutant.site) === index;
    const test = isFirst ? undefined : language.switching?.isOn(functionNameFor(name), index);
    return { from, to, around: (call) => unless(test ?? call, changed) };
  });

/** One or more switchable mutants of one file, all in one process. */
export class SwitchedMutants extends SwitchedCopy {
  private readonly mutants: readonly Mutant[];

  constructor(baseline: Baseline, copy: SubjectCopy, mutants: readonly Mutant[]) {
    super(baseline, copy, (mutants[0] as Mutant).source, switchesFor(mutants));
    this.mutants = mutants;
  }

  /** What the suite seems to make of a mutant, or undefined after a crash. The `likely` cases are asked first, one by one. */
  async tryOut(mutant: Mutant, likely: readonly Case[], reaching: ReadonlySet<Case>): Promise<Score | undefined> {
    const { cases, limits } = this.baseline;
    const rest = cases.filter((testCase) => reaching.has(testCase) && !likely.includes(testCase));
    const batches = likely.flatMap((testCase) => (reaching.has(testCase) ? [[testCase]] : []));
    for (let size = FIRST_BATCH; rest.length > 0; size *= 2) batches.push(rest.splice(0, size));
    for (const batch of batches) {
      const by = await this.firstFailing(this.mutants.indexOf(mutant), batch, limits.answerMs * SUSPECT_SILENCE);
      if (by === "crash") return undefined;
      if (by === "hang") return { status: "killed", by: batch.length === 1 ? batch[0] : undefined, hangs: true };
      if (by !== "none") return { status: "killed", by, hangs: false };
    }
    return { status: "survived" };
  }
}
