import { groupBy } from "../group-by.ts";
import { questionOf } from "../question.ts";
import { isCostly, type Minimal } from "./minimise.ts";
import type { Sighting } from "./search.ts";
import { sidesOf, symptomOf, traitsOf } from "./traits.ts";

/** Disagreements that seem to have one cause. */
export interface Cause {
  /** Its different minimal cases, the smallest first. */
  readonly minimal: readonly [Minimal, ...Minimal[]];
  /** In the order in which they were asked. */
  readonly sightings: readonly [Sighting, ...Sighting[]];
}

export interface Sorting {
  readonly causes: readonly Cause[];
  /** Sightings that fit no cause, and that the limit left unshrunk. */
  readonly unsorted: number;
}

interface Profile {
  readonly sides: string;
  readonly symptom: string;
  readonly traits: ReadonlySet<string>;
  readonly size: number;
}

interface Entry extends Profile {
  readonly sighting: Sighting;
  /** What it shrank to or, until it is shrunk, a minimal case that accounts for it. */
  form?: Form | undefined;
  shrunk?: boolean;
}

interface Form extends Profile {
  readonly minimal: Minimal;
  /** Its own, and those of the inputs that shrank to it. */
  readonly symptoms: Set<string>;
}

/** Inputs that are shrunk side by side. */
const WAVE = 16;
/** Waves spent on inputs that a known cause seems to account for, since it may hide another. */
const SPOT_CHECKS = 2;
/** Inputs to shrink for one way in which a subject crashes or hangs. */
const MOST_COSTLY = 2;

const profileOf = ({ testCase, split }: Pick<Sighting, "testCase" | "split">): Profile => ({
  sides: sidesOf(testCase, split),
  symptom: symptomOf(testCase, split),
  traits: traitsOf(testCase),
  size: questionOf(testCase).length,
});

const hasAllTraits = (whole: Profile, { sides, traits }: Profile): boolean =>
  whole.sides === sides && [...traits].every((trait) => whole.traits.has(trait));

/**
 * Shrinks the sightings that no minimal case accounts for yet, until none is left or `most` have been shrunk. The
 * suite's own go first, with a limit of their own, so that what it already shows is known as such.
 */
export async function sortByCause(
  sightings: readonly Sighting[],
  most: number,
  minimise: (wave: readonly Sighting[]) => Promise<Minimal[]>,
): Promise<Sorting> {
  const entries = sightings.map((sighting): Entry => ({ sighting, ...profileOf(sighting) }));
  const bySize = entries.toSorted((a, b) => a.size - b.size);
  const forms = new Map<string, Form>();

  const shrink = async (wave: readonly Entry[]): Promise<void> => {
    const touched = new Set<Form>();
    for (const [at, minimal] of (await minimise(wave.map(({ sighting }) => sighting))).entries()) {
      const entry = wave[at] as Entry;
      const profile = minimal.flaw === "unsteady" ? { ...entry, traits: new Set<string>() } : profileOf(minimal);
      const key = profile.sides + (minimal.flaw === "unsteady" ? "" : questionOf(minimal.testCase));
      const form = forms.get(key) ?? { ...profile, minimal, symptoms: new Set([profile.symptom]) };
      forms.set(key, form);
      touched.add(form);
      form.symptoms.add(entry.symptom);
      Object.assign(entry, { form, shrunk: true });
    }
    const fresh = [...touched].filter(({ minimal }) => minimal.flaw !== "unsteady");
    for (const entry of entries) {
      entry.form ??= fresh.find((form) => form.symptoms.has(entry.symptom) && hasAllTraits(entry, form));
    }
  };

  for (const own of [true, false]) {
    const group = bySize.filter(({ sighting }) => (sighting.after === 0) === own);
    for (let [left, checks] = [most, own ? 0 : SPOT_CHECKS]; left > 0; ) {
      let wave = nextWave(group, ({ form }) => !form);
      if (wave.length === 0 && checks-- > 0) wave = nextWave(group, ({ sighting }) => !isCostly(sighting));
      if (wave.length === 0) break;
      await shrink(wave.slice(0, left));
      left -= wave.length;
    }
  }
  return { causes: causesOf([...forms.values()], entries), unsorted: entries.filter(({ form }) => !form).length };
}

/** The smallest of each look in turn, and the least tried looks first, so that a common cause cannot crowd out a rare one. */
function nextWave(entries: readonly Entry[], wanted: (entry: Entry) => boolean): Entry[] {
  const ranked = [...groupBy(entries, ({ sides }) => sides).values()].flatMap((sameSides) => {
    const tried = sameSides.filter(({ shrunk }) => shrunk).length;
    return [...groupBy(sameSides, ({ symptom }) => symptom).values()]
      .flatMap((look) => {
        const done = look.filter(({ shrunk }) => shrunk).length;
        const waiting = look.filter((entry) => !entry.shrunk && wanted(entry));
        return waiting.slice(0, WAVE).map((entry, at) => ({ entry, rank: done + at }));
      })
      .sort((a, b) => a.rank - b.rank || a.entry.size - b.entry.size)
      .map(({ entry }, at) => ({ entry, rank: tried + at }))
      .filter(({ entry, rank }) => !isCostly(entry.sighting) || rank < MOST_COSTLY);
  });
  const queue = ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry);
  const cheap = queue.filter(({ sighting }) => !isCostly(sighting));
  return cheap.length > 0 ? cheap.slice(0, WAVE) : queue.slice(0, 1);
}

/** A minimal case joins a plainer one that has the same traits, or some of them and the same symptom. */
function causesOf(forms: readonly Form[], entries: readonly Entry[]): Cause[] {
  const leaders = new Map<Form | undefined, Form>();
  const plainestFirst = forms.toSorted((a, b) => a.traits.size - b.traits.size || a.size - b.size);
  for (const form of plainestFirst) {
    const leads = (other: Form): boolean =>
      other.minimal.flaw !== "unsteady" &&
      hasAllTraits(form, other) &&
      (other.symptom === form.symptom || other.traits.size === form.traits.size);
    const plainer = [...leaders.keys()].find((other) => leads(other as Form));
    leaders.set(form, leaders.get(plainer) ?? form);
  }
  const members = groupBy(plainestFirst, (form) => leaders.get(form));
  return [...groupBy(entries, ({ form }) => leaders.get(form))]
    .filter(([leader]) => leader !== undefined)
    .map(([leader, own]) => ({
      minimal: members.get(leader)?.map(({ minimal }) => minimal),
      sightings: own.map(({ sighting }) => sighting),
    })) as unknown as Cause[];
}
