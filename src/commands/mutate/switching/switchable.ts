// Learns which cases reach each mutant, and so whether trying mutants in a running process is possible and worth while.
import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../../group-by.ts";
import type { Case } from "../../../judge/case.ts";
import { transportOf } from "../../../subject/connect.ts";
import type { Baseline } from "../baseline.ts";
import type { Mutant, ParsedSource } from "../source.ts";
import { type SubjectCopy, spread } from "../subject-copy.ts";
import { SwitchedCopy } from "./switched-copy.ts";
import { LOADING, type SiteTally } from "./switches.ts";

/** With fewer mutants than this for each file, the check would cost more than it saves. */
const FEWEST_MUTANTS = 10;
/** Nor is much saved if a run of the suite takes longer than this many starts. */
const MOST_STARTS = 20;

/** Positions that switch no mutant on. Each case has one of its own, and the last question brings out the tallies before it. */
const [LAST, AGAIN, FIRST_CASE] = [-2, -3, -4];

/** The cases that run each mutant's code. */
export type Reach = ReadonlyMap<Mutant, ReadonlySet<Case>>;

/** Asks a file's sites some cases, and says whether they gave what was hoped for. */
type Run = (switched: SwitchedCopy) => Promise<boolean>;

/** Undefined unless the run goes well for every file. It must ask each of the `cases` in its own position. */
async function measureReach(
  baseline: Baseline,
  copies: readonly SubjectCopy[],
  mutants: readonly Mutant[],
  cases: readonly Case[],
  run: Run,
): Promise<Reach | undefined> {
  const reach = new Map<Mutant, ReadonlySet<Case>>();
  let goesWell = true;
  await spread(copies, [...groupBy(mutants, ({ source }) => source)], async ([source, own], copy) => {
    if (!goesWell) return;
    const switched = new SwitchedCopy(baseline, copy, source, source.sites);
    try {
      if (!(await run(switched))) goesWell = false;
      const bySite = casesBySite(source, cases, switched.switches.tallies());
      for (const mutant of own) reach.set(mutant, bySite.get(mutant.site) as Set<Case>);
    } finally {
      await switched.close();
    }
  });
  return goesWell ? reach : undefined;
}

function casesBySite(
  { sites }: ParsedSource,
  cases: readonly Case[],
  tallies: readonly SiteTally[],
): Map<Mutant["site"], Set<Case>> {
  const sets = sites.map(() => new Set<Case>());
  for (const [position, counts] of tallies) {
    const testCase = cases[FIRST_CASE - position];
    if (testCase) for (const at in counts) sets[+at]?.add(testCase);
  }
  return new Map(sets.map((set, at) => [sites[at], set]));
}

/** Those of the mutants that can be switched on in a running process, if that saves time. */
export async function findSwitchable(
  baseline: Baseline,
  copies: readonly SubjectCopy[],
  mutants: readonly Mutant[],
  uncovered: ReadonlySet<Mutant>,
): Promise<Reach> {
  const { subject, hasBuild } = copies[0] as SubjectCopy;
  const { cases } = baseline;
  const candidates = mutants.filter(({ site }) => site);
  const files = new Set(candidates.map(({ source }) => source));
  // A build would have to run again for each set of switches.
  if (hasBuild || transportOf(subject).processPerCase || candidates.length < FEWEST_MUTANTS * files.size)
    return new Map();
  const reach = await measureReach(baseline, copies, candidates, cases, async (switched) => {
    const start = performance.now();
    await switched.ask(LOADING, []);
    const due = performance.now() + MOST_STARTS * (performance.now() - start);
    for (const [at, testCase] of cases.entries())
      if ((await switched.firstFailing(FIRST_CASE - at, [testCase])) !== "none" || performance.now() > due)
        return false;
    return !(await switched.ask(LAST, cases.slice(0, 1)));
  });
  const all = [...(reach ?? [])];
  // Code that is known to run, and was not counted, runs as the subject loads or in a process that does not look at the switch.
  const counting = new Set(all.flatMap(([{ source }, reaching]) => (reaching.size > 0 ? source : [])));
  return new Map(all.filter(([mutant, { size }]) => (uncovered.has(mutant) ? counting.has(mutant.source) : size > 0)));
}

/** By a site's index, how often it was reached in the chosen positions. */
function countsIn(tallies: readonly SiteTally[], isChosen: (position: number) => boolean): Map<string, number> {
  const sums = new Map<string, number>();
  for (const [position, counts] of tallies)
    if (isChosen(position)) for (const [at, count] of Object.entries(counts)) sums.set(at, (sums.get(at) ?? 0) + count);
  return sums;
}

/**
 * Which of a search's inputs reach each mutant. Undefined if a call may leave something behind, which could hide a mutant
 * from later inputs: an adapter that calls the source as it loads may keep what that makes, and a cache shows when a second
 * run reaches a site less often.
 */
export function reachIfSteady(
  baseline: Baseline,
  copies: readonly SubjectCopy[],
  mutants: readonly Mutant[],
  inputs: readonly Case[],
): Promise<Reach | undefined> {
  const cases = [...baseline.cases, ...inputs];
  return measureReach(baseline, copies, mutants, cases, async (switched) => {
    for (const [at, testCase] of cases.entries()) if (await switched.ask(FIRST_CASE - at, [testCase])) return false;
    if ((await switched.ask(AGAIN, cases)) || (await switched.ask(LAST, cases.slice(0, 1)))) return false;
    const tallies = switched.switches.tallies();
    const [first, second] = [countsIn(tallies, (at) => at <= FIRST_CASE), countsIn(tallies, (at) => at === AGAIN)];
    return countsIn(tallies, (at) => at === LOADING).size === 0 && isDeepStrictEqual(first, second);
  });
}
