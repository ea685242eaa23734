import { groupBy } from "../../group-by.ts";
import { canonicalJson } from "../../json/print.ts";
import type { Json } from "../../json/value.ts";
import { exchangeOf } from "../../judge/case.ts";
import { idFor, questionOf } from "../question.ts";
import { isCostly, type Minimal } from "./minimise.ts";
import type { Disagreement } from "./search.ts";
import { isPlainFormOf, type Symptom, type Symptoms } from "./symptoms.ts";
import { isOddity, traitsOf } from "./traits.ts";

/** Disagreements that seem to have one cause. Nobody outside a subject can be sure of that. */
export interface Cause {
  /** That of its plainest case. */
  readonly id: string;
  /** Whether one of the suite's own cases already shows it. */
  readonly isKnown: boolean;
  /** Its different minimal cases, the plainest first. */
  readonly minimal: readonly [Minimal, ...Minimal[]];
  /** In the order in which they were asked. */
  readonly disagreements: readonly [Disagreement, ...Disagreement[]];
}

export interface Sorting {
  readonly causes: readonly Cause[];
  /** Disagreements that fit no cause, and that the limit left unshrunk. */
  readonly unsorted: number;
}

interface Profile extends Symptom {
  readonly traits: ReadonlySet<string>;
  readonly size: number;
}

interface Entry extends Profile {
  readonly disagreement: Disagreement;
  /** What it shrank to or, until it is shrunk, a minimal case that accounts for it. */
  form?: Form | undefined;
  shrunk?: boolean;
}

interface Form extends Profile {
  readonly minimal: Minimal;
}

/** Inputs that are shrunk side by side. */
const WAVE = 16;
/** Waves spent on inputs that a known cause seems to account for, since it may hide another. */
const SPOT_CHECKS = 2;
/** Inputs to shrink for one way in which a subject crashes or hangs. */
const MOST_COSTLY = 2;

const isSteady = ({ minimal }: Form): boolean => minimal.flaw !== "unsteady";

/** Whether an input has all that a minimal case needs, and fails as it does. */
const accountsFor = (form: Form, other: Profile): boolean =>
  isSteady(form) && isPlainFormOf(form, other) && [...form.traits].every((trait) => other.traits.has(trait));

/**
 * Shrinks the disagreements that no minimal case accounts for yet, until none is left or `most` have been shrunk. The
 * suite's own go first, with a limit of their own, so that what it already shows is known as such.
 */
export async function sortByCause(
  disagreements: readonly Disagreement[],
  symptoms: Symptoms,
  most: number,
  minimise: (wave: readonly Disagreement[]) => Promise<Minimal[]>,
): Promise<Sorting> {
  const profileOf = ({ testCase, split }: Pick<Disagreement, "testCase" | "split">): Profile => ({
    ...symptoms.of(testCase, split),
    traits: traitsOf(testCase),
    size: questionOf(testCase).length,
  });
  const entries = disagreements.map((disagreement): Entry => ({ disagreement, ...profileOf(disagreement) }));
  const forms = new Map<string, Form>();

  const shrink = async (wave: readonly Entry[]): Promise<void> => {
    const before = forms.size;
    for (const [at, minimal] of (await minimise(wave.map(({ disagreement }) => disagreement))).entries()) {
      const profile = profileOf(minimal);
      const key =
        profile.sides + (minimal.flaw === "unsteady" ? "" : canonicalJson(exchangeOf(minimal.testCase) as Json));
      if (!forms.has(key)) forms.set(key, { ...profile, minimal });
      Object.assign(wave[at] as Entry, { form: forms.get(key), shrunk: true });
    }
    const fresh = [...forms.values()].slice(before);
    for (const entry of entries) entry.form ??= fresh.find((form) => accountsFor(form, entry));
  };
  const shrinkAmong = async (among: readonly Entry[], spotChecks: number): Promise<void> => {
    const bySize = among.toSorted((a, b) => a.size - b.size);
    for (let [left, checks] = [most, spotChecks]; left > 0; ) {
      let wave = nextWave(bySize, ({ form }) => !form);
      if (wave.length === 0 && checks-- > 0) wave = nextWave(bySize, ({ disagreement }) => !isCostly(disagreement));
      if (wave.length === 0) return;
      await shrink(wave.slice(0, left));
      left -= wave.length;
    }
  };

  const own = new Map(
    entries.filter(({ disagreement }) => disagreement.after === 0).map((each) => [each.disagreement.testCase.id, each]),
  );
  await shrinkAmong([...own.values()], 0);
  // A variation has the id of the case that it came from. If it fails just as that case does, it is no news.
  const originOf = (entry: Entry): Entry | undefined =>
    [own.get(entry.disagreement.testCase.id)].find((origin) => origin && isPlainFormOf(origin, entry));
  for (const entry of entries) entry.form ??= originOf(entry)?.form;
  await shrinkAmong(
    entries.filter((entry) => !originOf(entry)),
    SPOT_CHECKS,
  );
  return { causes: causesOf([...forms.values()], entries), unsorted: entries.filter(({ form }) => !form).length };
}

/** The smallest of each look in turn, and the least tried looks first, so that a common cause cannot crowd out a rare one. */
function nextWave(entries: readonly Entry[], wanted: (entry: Entry) => boolean): Entry[] {
  const ranked = [...groupBy(entries, ({ sides }) => sides).values()].flatMap((sameSides) => {
    const tried = sameSides.filter(({ shrunk }) => shrunk).length;
    return [...groupBy(sameSides, ({ signs }) => signs.join()).values()]
      .flatMap((look) => {
        const done = look.filter(({ shrunk }) => shrunk).length;
        const waiting = look.filter((entry) => !entry.shrunk && wanted(entry));
        return waiting.slice(0, WAVE).map((entry, at) => ({ entry, rank: done + at }));
      })
      .sort((a, b) => a.rank - b.rank || a.entry.size - b.entry.size)
      .map(({ entry }, at) => ({ entry, rank: tried + at }))
      .filter(({ entry, rank }) => !isCostly(entry.disagreement) || rank < MOST_COSTLY);
  });
  const queue = ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry);
  const cheap = queue.filter(({ disagreement }) => !isCostly(disagreement));
  return cheap.length > 0 ? cheap.slice(0, WAVE) : queue.slice(0, 1);
}

/** One mishandled sort of character or number shows in many ways. */
const sharesOddity = (a: Form, b: Form): boolean =>
  isSteady(a) &&
  a.sides === b.sides &&
  a.traits.size === b.traits.size &&
  [...a.traits].every((trait) => b.traits.has(trait)) &&
  [...a.traits].some(isOddity);

/** A minimal case joins the plainest one that accounts for it. */
function causesOf(forms: readonly Form[], entries: readonly Entry[]): Cause[] {
  const plainestFirst = forms.toSorted((a, b) => a.traits.size - b.traits.size || a.size - b.size);
  const leaders = new Map<Form | undefined, Form>();
  for (const [at, form] of plainestFirst.entries()) {
    const plainer = plainestFirst.slice(0, at).find((other) => accountsFor(other, form) || sharesOddity(other, form));
    leaders.set(form, leaders.get(isSteady(form) ? plainer : undefined) ?? form);
  }
  const members = groupBy(entries, ({ form }) => leaders.get(form));
  return Array.from(
    groupBy(plainestFirst, (form) => leaders.get(form)),
    ([leader, [first, ...others]]) => {
      const disagreements = members.get(leader)?.map(({ disagreement }) => disagreement) as [
        Disagreement,
        ...Disagreement[],
      ];
      return {
        id: idFor(first.minimal.testCase),
        isKnown: disagreements[0].after === 0,
        minimal: [first.minimal, ...others.map(({ minimal }) => minimal)],
        disagreements,
      };
    },
  );
}
