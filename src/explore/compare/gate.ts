import { groupBy } from "../../group-by.ts";
import type { Gap } from "../../judge/gaps.ts";
import { type Cause, causesOf, type Grouping, keyOf, profileOf, type Reduced } from "./causes.ts";
import { covers, matchesInput } from "./input-gaps.ts";
import { isCostly, type Minimise } from "./minimise.ts";
import type { Disagreement } from "./search.ts";
import type { Symptoms } from "./symptoms.ts";

interface Entry {
  readonly disagreement: Disagreement;
  readonly reduced: Reduced;
  readonly key: string;
}

/** How many inputs are shrunk together. */
const BATCH_SIZE = 128;

/**
 * Tells new disagreements from accepted ones, for a run whose status depends on that. `groupByCause` takes an input for
 * a known cause if it looks like one, which would let a new bug pass. Here each is shrunk, and is accepted only if it
 * ends as the very input that a case of the suite is or ends as, or if a gap matches it before and after.
 */
export class Gate {
  private readonly entries: Entry[] = [];
  private readonly found = new Map<string, Reduced>();
  /** The keys of the suite's own disagreements, as they are and when shrunk, and the id of the first case with each. */
  private readonly known = new Map<string, string>();
  private unshrunk = 0;
  /** How many more inputs may turn out new. After those the run has failed, and the rest are only counted. */
  private left: number;
  private readonly symptoms: Symptoms;
  private readonly minimise: Minimise;
  private readonly gaps: readonly Gap[];

  constructor(symptoms: Symptoms, minimise: Minimise, gaps: readonly Gap[], limit: number) {
    [this.symptoms, this.minimise, this.gaps, this.left] = [symptoms, minimise, gaps, limit];
  }

  /** Takes disagreements in the order in which they were asked, and so the suite's own first. */
  async add(disagreements: readonly Disagreement[]): Promise<void> {
    let done = 0;
    while (done < disagreements.length && this.left > 0) {
      const next = disagreements.slice(done, done + Math.min(BATCH_SIZE, this.left));
      // A crash or a hang goes alone, since a batch has one budget for those.
      const costly = next.findIndex(isCostly);
      const batch = costly === -1 ? next : next.slice(0, costly || 1);
      for (const [at, minimal] of (await this.minimise(batch)).entries()) {
        const disagreement = batch[at] as Disagreement;
        const fresh = { ...profileOf(minimal, this.symptoms), minimal };
        // Answers that come by chance do not show that two inputs have one cause.
        const key = minimal.caveat === "flaky" ? String(this.entries.length) : keyOf(fresh);
        const reduced = this.found.get(key) ?? fresh;
        this.found.set(key, reduced);
        const entry = { disagreement, reduced, key };
        this.entries.push(entry);
        if (disagreement.after === 0) {
          const whole = { ...profileOf(disagreement, this.symptoms), minimal: disagreement };
          for (const each of [key, keyOf(whole)])
            this.known.set(each, this.known.get(each) ?? disagreement.testCase.id);
        }
        if (this.known.has(key) || this.gapFor([entry])) continue;
        // Crashes and hangs are slow to shrink, so a few of them use up the limit.
        this.left = isCostly(disagreement) ? Math.floor(this.left / 4) : this.left - 1;
      }
      done += batch.length;
    }
    this.unshrunk += disagreements.length - done;
  }

  /** Minimal cases are grouped only with those of the same standing, so that a new one never joins an accepted cause. */
  grouping(): Grouping {
    const byMinimal = groupBy(this.entries, ({ key }) => key);
    const standings = new Map(
      Array.from(byMinimal, ([key, entries]) => [key, this.known.has(key) || this.gapFor(entries)]),
    );
    const byStanding = groupBy(this.entries, ({ key }) => standings.get(key));
    const causes = [...byStanding].flatMap(([standing, entries]) =>
      causesOf([...new Set(entries.map(({ reduced }) => reduced))], entries).map((cause): Cause => {
        if (standing === undefined) return { ...cause, source: this.sourceOf(cause, entries) };
        if (standing !== true) return { ...cause, isNew: false, gap: standing.id };
        const { key } = entries.find(({ disagreement }) => disagreement === cause.disagreements[0]) as Entry;
        return { ...cause, isNew: false, shownBy: this.known.get(key) };
      }),
    );
    return { causes, unshrunk: this.unshrunk };
  }

  private gapFor(entries: readonly Entry[]): Gap | undefined {
    return this.gaps.find((gap) =>
      entries.every(({ disagreement, reduced }) => covers(gap, disagreement) && covers(gap, reduced.minimal)),
    );
  }

  private sourceOf({ minimal: [minimal] }: Cause, entries: readonly Entry[]): Cause["source"] {
    const sources = entries.filter(({ reduced }) => reduced.minimal === minimal).map((each) => each.disagreement);
    const gap = this.gaps.find((each) => covers(each, minimal));
    const missed = gap && sources.find((each) => !matchesInput(gap, each));
    return { testCase: (missed ?? (sources[0] as Disagreement)).testCase, gap: missed && gap.id };
  }
}
