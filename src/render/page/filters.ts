import { MARKS } from "./data.ts";
import type { Route } from "./route.ts";
import type { Sheet } from "./sheet.ts";

const bitOf = (letter: string): number => 1 << Object.values<string>(MARKS).indexOf(letter);
const BITS = new Map(Object.values(MARKS).map((letter) => [letter.charCodeAt(0), bitOf(letter)]));
const STRICT = 1 << BITS.size;
const ADVISORY = bitOf(MARKS.advisory);
const RIGHT = bitOf(MARKS.pass) | bitOf(MARKS.stale);
const WRONG = bitOf(MARKS.fail) | ADVISORY | bitOf(MARKS.gap);
const FAILING = bitOf(MARKS.fail) | bitOf(MARKS.stale) | bitOf(MARKS["not-run"]) | STRICT;

/** A case's marks as bit sets: `own` for the chosen implementation (or all, if none is chosen), and `all` for all. */
interface Facts {
  readonly own: number;
  readonly all: number;
  /** Several implementations tried it, the chosen one among them, and none got it right. */
  readonly isFailedByAll: boolean;
}

export interface CaseFilter {
  readonly name: string;
  readonly label: string;
  readonly meaning: string;
  /** The filter is offered only when there are several implementations. */
  readonly compares?: true;
  /** The filter is reached from a score's count, and has a chip only while it is chosen. */
  readonly unlisted?: true;
  holds(facts: Facts): boolean;
}

const having = (...letters: string[]): CaseFilter["holds"] => {
  const bits = letters.reduce((sum, letter) => sum | bitOf(letter), 0);
  return ({ own }) => (own & bits) !== 0;
};

export const FILTERS: readonly CaseFilter[] = [
  { name: "all", label: "All", meaning: "Every case", holds: () => true },
  {
    name: "failures",
    label: "Failures",
    meaning: "Cases that fail with no known gap to excuse them, or that pass under a stale one",
    holds: ({ own }) => (own & FAILING) !== 0,
  },
  {
    name: "fail",
    label: "Fail",
    meaning: "Cases that fail with no known gap to excuse them",
    unlisted: true,
    holds: having(MARKS.fail, MARKS["not-run"]),
  },
  {
    name: "stale",
    label: "Stale",
    meaning: "Cases that pass, though a gap still lists them",
    unlisted: true,
    holds: having(MARKS.stale),
  },
  {
    name: "advisories",
    label: "Advisories",
    meaning: "Cases with a wrong answer below must, or with one that is only tolerated",
    holds: having(MARKS.advisory),
  },
  { name: "gaps", label: "Gaps", meaning: "Cases that fail under a known gap", holds: having(MARKS.gap) },
  {
    name: "unclaimed",
    label: "Unclaimed",
    meaning: "Cases that require a feature which an implementation does not claim",
    holds: having(MARKS.unclaimed),
  },
  {
    name: "disagreements",
    label: "Disagreements",
    meaning: "Cases that some implementations get right and others wrong",
    compares: true,
    holds: ({ own, all }) => (all & RIGHT) !== 0 && (all & WRONG) !== 0 && (own & (RIGHT | WRONG)) !== 0,
  },
  {
    name: "everyone",
    label: "Everyone fails",
    meaning: "Cases that several implementations tried and none got right: often the suite's own bug",
    compares: true,
    holds: ({ isFailedByAll }) => isFailedByAll,
  },
];

export interface Filtered {
  /** 1 at the position of each case that shows. */
  readonly matches: Uint8Array;
  readonly size: number;
  /** For each of FILTERS, how many cases it would show. */
  readonly counts: readonly number[];
  readonly filter: CaseFilter;
}

export function filtered(sheet: Sheet, { show, subject, gap, q = "" }: Route): Filtered {
  const filter = FILTERS.find(({ name }) => name === show) ?? (FILTERS[0] as CaseFilter);
  const chosen = sheet.columns.findIndex(({ key }) => key === subject);
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  const cites = (at: number): boolean =>
    sheet.outcomesAt(at).some(([columns, outcome]) => outcome.gap === gap && (chosen < 0 || columns.includes(chosen)));

  const matches = new Uint8Array(sheet.ids.length);
  const counts = FILTERS.map(() => 0);
  for (let at = 0; at < matches.length; at++) {
    if (!words.every((word) => sheet.searchText(at).includes(word)) || (gap && !cites(at))) continue;
    const facts = factsAt(sheet, at, chosen);
    for (let each = 0; each < FILTERS.length; each++) if (FILTERS[each]?.holds(facts)) (counts[each] as number)++;
    matches[at] = Number(filter.holds(facts));
  }
  return { matches, counts, filter, size: counts[FILTERS.indexOf(filter)] as number };
}

function factsAt(sheet: Sheet, at: number, chosen: number): Facts {
  const { columns } = sheet;
  let [own, all] = [0, 0];
  for (let column = 0; column < columns.length; column++) {
    const bit = BITS.get(columns[column]?.marks.charCodeAt(at) as number) as number;
    all |= bit;
    // An advisory of a strict run is among its failures too.
    const failing = bit === ADVISORY && columns[column]?.strict ? STRICT : 0;
    if (chosen < 0 || chosen === column) own |= bit | failing;
  }
  const isFailedByAll = (all & RIGHT) === 0 && sheet.countFailed(at) > 1 && (chosen < 0 || sheet.hasFailed(at, chosen));
  return { own, all, isFailedByAll };
}
