import { idFor, questionOf } from "../../explore/inputs.ts";
import type { AcceptedDifference } from "../../gaps/matching.ts";
import { groupBy } from "../../group-by.ts";
import { canonicalJson, type Json } from "../../json/index.ts";
import { type Case, exchangeOf } from "../../judge/case.ts";
import { areOpposite } from "../../report/causes/signs.ts";
import { isUnusual, isWord } from "../../report/causes/traits.ts";
import type { SubjectDifference } from "./differences.ts";
import { isCostly, type Minimal, type Minimise } from "./minimise.ts";
import type { Disagreement } from "./search.ts";
import { type Symptom, type Symptoms, sameSymptom } from "./symptoms.ts";
import { traitsOf } from "./traits.ts";

/** Disagreements that seem to have one cause. The grouping is a guess, as the subjects are black boxes. */
export interface Cause {
  /** The id of its simplest minimal case. */
  readonly id: string;
  /** No case of the suite shows it, and no gap covers it. */
  readonly isNew: boolean;
  /** The id of a case of the suite that already shows it. */
  readonly shownBy: string | undefined;
  /** The id of the gap that covers it. */
  readonly gap?: string | undefined;
  /** A gap that lists the id of a new cause, or of the case that it was varied from, which does not accept it. */
  readonly listed?: { readonly gap: string; readonly id: string } | undefined;
  /** Of a gate's new cause. */
  readonly source?: CauseSource | undefined;
  /** Its distinct minimal cases, the simplest first. */
  readonly minimal: readonly [Minimal, ...Minimal[]];
  /** In the order in which they were asked. */
  readonly disagreements: readonly [Disagreement, ...Disagreement[]];
}

export interface CauseSource {
  /** An input from before shrinking. */
  readonly testCase: Case;
  /** What is new, in the simplest minimal case. */
  readonly difference: SubjectDifference;
  /** The gap that matches only the minimal case. */
  readonly gap?: string | undefined;
  /** The gap that matches the inputs and accepts another difference, with every difference that its inputs show. */
  readonly other?: { readonly gap: string; readonly seen: readonly AcceptedDifference[] } | undefined;
}

export interface Grouping {
  readonly causes: readonly Cause[];
  /** How many disagreements fit no cause, and were not shrunk because of the limit. */
  readonly unshrunk: number;
}

interface Profile extends Symptom {
  readonly traits: ReadonlySet<string>;
  readonly size: number;
}

interface Entry extends Profile {
  readonly disagreement: Disagreement;
  /** The minimal case that it shrank to or, until it is shrunk, one that explains it. */
  reduced?: Reduced | undefined;
  shrunk?: boolean;
}

export interface Reduced extends Profile {
  readonly minimal: Minimal;
}

/** How many inputs are shrunk together. */
const BATCH_SIZE = 16;
/** Extra batches of inputs that a known cause seems to explain, since that cause may hide another. */
const SPOT_CHECKS = 2;
/** How many inputs to shrink for each distinct crash or hang. */
const MAX_COSTLY = 2;

export const profileOf = ({ testCase, split }: Minimal, symptoms: Symptoms): Profile => ({
  ...symptoms.of(testCase, split),
  traits: traitsOf(testCase),
  size: questionOf(testCase).length,
});

/** The same for two minimal cases that ask the same, and split the subjects in the same way. */
export const keyOf = ({ sides, minimal }: Reduced): string =>
  sides + (minimal.caveat === "flaky" ? "" : canonicalJson(exchangeOf(minimal.testCase) as Json));

const isStable = ({ minimal }: Reduced): boolean => minimal.caveat !== "flaky";

/** Whether an input has every trait of a minimal case, and fails in the same way. */
const explains = (reduced: Reduced, other: Profile): boolean =>
  isStable(reduced) && sameSymptom(reduced, other) && [...reduced.traits].every((trait) => other.traits.has(trait));

/**
 * Shrinks the disagreements that no minimal case explains yet, until none is left or `limit` have been shrunk. The
 * suite's own cases go first, with a separate limit, so that the causes they show are marked as known.
 */
export async function groupByCause(
  disagreements: readonly Disagreement[],
  symptoms: Symptoms,
  limit: number,
  minimise: Minimise,
): Promise<Grouping> {
  const entries = disagreements.map((disagreement): Entry => ({ disagreement, ...profileOf(disagreement, symptoms) }));
  const found = new Map<string, Reduced>();

  const shrink = async (batch: readonly Entry[]): Promise<void> => {
    const before = found.size;
    for (const [at, minimal] of (await minimise(batch.map(({ disagreement }) => disagreement))).entries()) {
      const reduced = { ...profileOf(minimal, symptoms), minimal };
      const key = keyOf(reduced);
      if (!found.has(key)) found.set(key, reduced);
      Object.assign(batch[at] as Entry, { reduced: found.get(key), shrunk: true });
    }
    const fresh = [...found.values()].slice(before);
    for (const entry of entries) entry.reduced ??= fresh.find((reduced) => explains(reduced, entry));
  };
  const shrinkAmong = async (among: readonly Entry[], spotChecks: number): Promise<void> => {
    const bySize = among.toSorted((a, b) => a.size - b.size);
    for (let [left, checks] = [limit, spotChecks]; left > 0; ) {
      let batch = nextBatch(bySize, ({ reduced }) => !reduced);
      if (batch.length === 0 && checks-- > 0) batch = nextBatch(bySize, ({ disagreement }) => !isCostly(disagreement));
      if (batch.length === 0) return;
      await shrink(batch.slice(0, left));
      left -= batch.length;
    }
  };

  const own = new Map(
    entries.filter(({ disagreement }) => disagreement.after === 0).map((each) => [each.disagreement.testCase.id, each]),
  );
  await shrinkAmong([...own.values()], 0);
  // A variation has the id of the case that it came from. If both fail in the same way, they share a cause.
  const originOf = (entry: Entry): Entry | undefined =>
    [own.get(entry.disagreement.testCase.id)].find((origin) => origin && sameSymptom(origin, entry));
  for (const entry of entries) entry.reduced ??= originOf(entry)?.reduced;
  await shrinkAmong(
    entries.filter((entry) => !originOf(entry)),
    SPOT_CHECKS,
  );
  return { causes: causesOf([...found.values()], entries), unshrunk: entries.filter(({ reduced }) => !reduced).length };
}

/** Takes the smallest input of each symptom in turn, least tried first, so a common cause cannot hide a rare one. */
function nextBatch(entries: readonly Entry[], wanted: (entry: Entry) => boolean): Entry[] {
  const ranked = [...groupBy(entries, ({ sides }) => sides).values()].flatMap((sameSides) => {
    const tried = sameSides.filter(({ shrunk }) => shrunk).length;
    return [...groupBy(sameSides, ({ signs }) => signs.join()).values()]
      .flatMap((sameSigns) => {
        const done = sameSigns.filter(({ shrunk }) => shrunk).length;
        const waiting = sameSigns.filter((entry) => !entry.shrunk && wanted(entry));
        return waiting.slice(0, BATCH_SIZE).map((entry, at) => ({ entry, rank: done + at }));
      })
      .sort((a, b) => a.rank - b.rank || a.entry.size - b.entry.size)
      .map(({ entry }, at) => ({ entry, rank: tried + at }))
      .filter(({ entry, rank }) => !isCostly(entry.disagreement) || rank < MAX_COSTLY);
  });
  const queue = ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry);
  const cheap = queue.filter(({ disagreement }) => !isCostly(disagreement));
  return cheap.length > 0 ? cheap.slice(0, BATCH_SIZE) : queue.slice(0, 1);
}

/** Mishandling one class of character or number gives many symptoms, which count as one cause. */
const sameUnusual = (a: Reduced, b: Reduced): boolean =>
  isStable(a) &&
  a.sides === b.sides &&
  a.traits.size === b.traits.size &&
  [...a.traits].every((trait) => b.traits.has(trait)) &&
  [...a.traits].some(isUnusual);

const textOf = ({ minimal: { testCase } }: Reduced): string | undefined =>
  typeof testCase.input === "string" && !testCase.turns ? testCase.input : undefined;

const areTexts = (a: Reduced, b: Reduced): boolean =>
  isStable(a) && a.sides === b.sides && textOf(a) !== undefined && textOf(b) !== undefined;

/**
 * Two texts with the same classes of character have one cause if they differ in their words, as `"ox\n"` and `"man\n"`
 * do. The library then does something else to each, which gives each its own symptom.
 */
function sameClasses(simpler: Reduced, other: Reduced): boolean {
  if (!areTexts(simpler, other)) return false;
  const [ours, theirs] = [simpler, other].map(({ traits }) =>
    [...traits]
      .filter((trait) => !isWord(trait))
      .sort()
      .join(),
  );
  return ours !== "" && ours === theirs && [...other.traits].some(isWord);
}

/**
 * A fault has one cause in every kind. A refusal may be the right answer, which many bugs of another subject fail to give,
 * so it has one cause only where the inputs have the same traits too.
 */
const sameError = (simpler: Reduced, { error, traits }: Reduced): boolean =>
  isStable(simpler) &&
  error !== undefined &&
  simpler.error?.key === error.key &&
  (error.isFault || (simpler.traits.size === traits.size && [...simpler.traits].every((trait) => traits.has(trait))));

/** If a text holds simpler minimal cases, and has no trait beyond theirs, this gives the first of them. */
function partOf(whole: Reduced, simpler: readonly Reduced[]): Reduced | undefined {
  const parts = simpler.filter(
    (part) => areTexts(part, whole) && part.traits.size > 0 && textOf(whole)?.includes(textOf(part) as string),
  );
  return [...whole.traits].every((trait) => parts.some(({ traits }) => traits.has(trait))) ? parts[0] : undefined;
}

/** Groups each minimal case with the simplest one that explains it. */
export function causesOf(
  found: readonly Reduced[],
  entries: readonly Pick<Entry, "disagreement" | "reduced">[],
): Cause[] {
  const sorted = found.toSorted((a, b) => a.traits.size - b.traits.size || a.size - b.size);
  const leaders = new Map<Reduced | undefined, Reduced>();
  for (const [at, reduced] of sorted.entries()) {
    const earlier = sorted
      .slice(0, at)
      .filter((other) => !areOpposite((leaders.get(other) as Reduced).signs, reduced.signs));
    const simpler =
      earlier.find((other) => explains(other, reduced) || sameUnusual(other, reduced) || sameClasses(other, reduced)) ??
      partOf(reduced, earlier) ??
      earlier.find((other) => sameError(other, reduced));
    leaders.set(reduced, leaders.get(isStable(reduced) ? simpler : undefined) ?? reduced);
  }
  const members = groupBy(entries, ({ reduced }) => leaders.get(reduced));
  const groups = groupBy(sorted, (reduced) => leaders.get(reduced));
  return Array.from(groups, ([leader, [first, ...others]]): Cause => {
    const disagreements = [...new Set(members.get(leader)?.map(({ disagreement }) => disagreement))] as [Disagreement];
    return {
      id: idFor(first.minimal.testCase),
      isNew: disagreements[0].after > 0,
      shownBy: disagreements[0].after === 0 ? disagreements[0].testCase.id : undefined,
      minimal: [first.minimal, ...others.map(({ minimal }) => minimal)],
      disagreements,
    };
  });
}
