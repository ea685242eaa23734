import { questionOf } from "../../explore/inputs.ts";
import type { Gap } from "../../gaps/matching.ts";
import { groupBy } from "../../group-by.ts";
import { canonicalJson, type Json } from "../../json/index.ts";
import { exchangeOf } from "../../judge/case.ts";
import { type Cause, causesOf, type Grouping, keyOf, profileOf, type Reduced } from "./causes.ts";
import { takenApart } from "./composite.ts";
import { pairsOf, seenFrom } from "./differences.ts";
import {
  type Acceptance,
  acceptancesOf,
  appliesTo,
  type FoundDifference,
  type InputGap,
  matchesInput,
  type Shown,
} from "./input-gaps.ts";
import { isCostly, type Minimal, type Minimise, type Shrinking } from "./minimise.ts";
import type { Disagreement } from "./search.ts";

interface Entry extends FoundDifference {
  readonly disagreement: Disagreement;
  readonly reduced: Reduced;
}

type Pair = readonly [number, number];

/** What accepts a difference: the id of a case of the suite, or a gap. Undefined for a new one. */
type Standing = string | Gap | undefined;

interface GateParts extends Shrinking {
  readonly minimise: Minimise;
  readonly gaps: readonly InputGap[];
  /** For each subject, the ids of the suite's cases that it fails with no gap. */
  readonly failing: readonly ReadonlySet<string>[];
}

/** How many inputs are shrunk together. */
const BATCH_SIZE = 128;

function pairKey({ testCase, difference }: Shown, pair: Pair): string {
  const sides = pair.toSorted((a, b) => a - b).map((subject) => [subject, seenFrom(difference, subject)?.[0].gives]);
  return JSON.stringify([testCase.kind, difference.at, sides]) + canonicalJson(exchangeOf(testCase) as Json);
}

/**
 * Tells new differences from accepted ones, for a run whose status depends on that. `groupByCause` takes an input for a
 * known cause if it looks like one, which would let a new bug pass. Here each difference of each input is shrunk by
 * itself, and must be accepted for each two subjects that it divides: it ends as the very input on which a case of the
 * suite shows it, or it is a gap's difference and the gap matches it before and after.
 */
export class Gate {
  private readonly entries: Entry[] = [];
  private readonly found = new Map<string, Reduced>();
  /** The keys of the suite's own differences, as they are and when shrunk, and the id of the first case with each. */
  private readonly known = new Map<string, string>();
  private readonly wholes = new Map<string, Minimal[]>();
  private added = 0;
  private unshrunk = 0;
  /** How many more differences may turn out new. After those the run has failed, and the rest are only counted. */
  private left: number;
  private readonly parts: GateParts;

  constructor(parts: GateParts, limit: number) {
    [this.parts, this.left] = [parts, limit];
  }

  /** Takes all the disagreements so far, in the order in which they were asked, and so the suite's own first. */
  async catchUp(disagreements: readonly Disagreement[]): Promise<void> {
    const { differences, minimise } = this.parts;
    const tasks = disagreements
      .slice(this.added)
      .flatMap((disagreement) =>
        differences
          .of(disagreement.testCase, disagreement.split)
          .map((difference) => ({ ...disagreement, disagreement, difference })),
      );
    this.added = disagreements.length;
    let done = 0;
    while (done < tasks.length && this.left > 0) {
      const next = tasks.slice(done, done + Math.min(BATCH_SIZE, this.left));
      // A crash or a hang goes alone, since a batch has one budget for those.
      const costly = next.findIndex(isCostly);
      const batch = costly === -1 ? next : next.slice(0, costly || 1);
      for (const [at, whole] of (await minimise(batch)).entries()) {
        const found = batch[at] as (typeof batch)[number];
        for (const minimal of await this.partsOf(whole)) {
          const isFlaky = minimal.caveat === "flaky";
          const fresh = { ...profileOf(minimal, this.parts.symptoms), minimal };
          // Answers that come by chance do not show that two inputs have one cause.
          const key = isFlaky ? String(disagreements.indexOf(found.disagreement)) : keyOf(fresh);
          const reduced = this.found.get(key) ?? fresh;
          this.found.set(key, reduced);
          this.keep({ disagreement: found.disagreement, reduced, found, shrunk: minimal as Shown, isFlaky });
        }
      }
      done += batch.length;
    }
    this.unshrunk += new Set(tasks.slice(done).map(({ disagreement }) => disagreement)).size;
  }

  /** Minimal cases are grouped only with those of the same standing, so that a new one never joins an accepted cause. */
  grouping(): Grouping {
    const acceptances = acceptancesOf(this.parts.gaps, this.entries, this.parts.subjects.names.length);
    const siblings = groupBy(this.entries, ({ disagreement }) => disagreement);
    const standings = new Map(
      this.entries.map((entry) => [entry, this.standingOf(entry, siblings.get(entry.disagreement) ?? [], acceptances)]),
    );
    const byStanding = groupBy(
      this.entries,
      (entry) => typeof standings.get(entry) === "string" || standings.get(entry),
    );
    const causes = [...byStanding.values()].flatMap((entries) =>
      causesOf([...new Set(entries.map(({ reduced }) => reduced))], entries).map((cause): Cause => {
        const standing = standings.get(entries.find((each) => each.disagreement === cause.disagreements[0]) as Entry);
        if (standing === undefined)
          return { ...cause, isNew: true, shownBy: undefined, source: sourceOf(cause, entries, acceptances) };
        if (typeof standing === "string") return { ...cause, isNew: false, shownBy: standing };
        return { ...cause, isNew: false, shownBy: undefined, gap: standing.id };
      }),
    );
    return { causes, unshrunk: this.unshrunk };
  }

  private async partsOf(whole: Minimal): Promise<Minimal[]> {
    if (whole.caveat) return [whole];
    const key = JSON.stringify([whole.difference, questionOf(whole.testCase)]);
    const parts = this.wholes.get(key) ?? (await takenApart(whole, this.parts, this.parts.minimise));
    this.wholes.set(key, parts);
    return parts;
  }

  private keep(entry: Entry): void {
    const { disagreement, found, shrunk } = entry;
    const pairs = pairsOf(found.difference);
    this.entries.push(entry);
    if (disagreement.after === 0) {
      const known = pairs.filter((pair) => !this.fails(disagreement, pair));
      for (const key of known.flatMap((pair) => [pairKey(found, pair), pairKey(shrunk, pair)]))
        this.known.set(key, this.known.get(key) ?? disagreement.testCase.id);
    }
    if (pairs.every((pair) => this.caseFor(entry, pair)) || this.parts.gaps.some((gap) => appliesTo(gap, entry)))
      return;
    // Crashes and hangs are slow to shrink, so a few of them use up the limit.
    this.left = isCostly(disagreement) ? Math.floor(this.left / 4) : this.left - 1;
  }

  private caseFor({ disagreement, shrunk, isFlaky }: Entry, pair: Pair): string | undefined {
    if (disagreement.after === 0 ? this.fails(disagreement, pair) : isFlaky) return undefined;
    return this.known.get(pairKey(shrunk, pair));
  }

  private fails({ testCase }: Disagreement, pair: Pair): boolean {
    return pair.some((subject) => this.parts.failing[subject]?.has(testCase.id));
  }

  /** `siblings` are all the differences of the entry's input. */
  private standingOf(entry: Entry, siblings: readonly Entry[], acceptances: readonly Acceptance[]): Standing {
    const gapOf = (subject: number, finding: FoundDifference): Gap | undefined =>
      acceptances.find(({ excused }) => excused.get(finding)?.includes(subject))?.gap;
    /** A gap of `subject`, if it differs from `other`, and only as its gaps say. */
    const straysFrom = (other: number, subject: number): Gap | undefined => {
      const gaps = siblings
        .filter(({ found }) => seenFrom(found.difference, subject)?.[1].subjects.includes(other))
        .map((each) => gapOf(subject, each));
      return gaps.every(Boolean) ? gaps[0] : undefined;
    };
    const everyone = entry.found.split.groups.flatMap(({ subjects }) => subjects);
    const standings = pairsOf(entry.found.difference).map(
      ([x, y]): Standing =>
        this.caseFor(entry, [x, y]) ??
        gapOf(x, entry) ??
        gapOf(y, entry) ??
        // Two subjects that each differ from a third in an accepted way are bound to differ from each other.
        everyone.map((third) => straysFrom(third, x) && straysFrom(third, y)).find(Boolean),
    );
    return standings.includes(undefined) ? undefined : standings[0];
  }
}

function sourceOf(
  { minimal: [minimal] }: Cause,
  all: readonly Entry[],
  acceptances: readonly Acceptance[],
): Cause["source"] {
  const entries = all.filter(({ reduced }) => reduced.minimal === minimal);
  const entry = entries[0] as Entry;
  const { difference } = entry.shrunk;
  const other = acceptances.find(({ matched, excused }) => matched.has(entry) && !excused.has(entry));
  if (other) return { testCase: entry.found.testCase, difference, other: { gap: other.gap.id, seen: other.seen } };
  const gap = acceptances.find((each) => matchesInput(each.gap, entry.shrunk))?.gap;
  const missed = gap && entries.find(({ found }) => !matchesInput(gap, found));
  return { testCase: (missed ?? entry).found.testCase, difference, gap: missed && gap.id };
}
