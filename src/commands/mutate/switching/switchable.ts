// Learns which cases reach each mutant, and so whether trying mutants in a running process is possible and worth while.
import { groupBy } from "../../../group-by.ts";
import type { Case } from "../../../judge/case.ts";
import { transportOf } from "../../../subject/connect.ts";
import type { Baseline } from "../baseline.ts";
import type { Mutant, ParsedSource } from "../source.ts";
import { type SubjectCopy, spread } from "../subject-copy.ts";
import { LOADING, SwitchedCopy } from "./switched-copy.ts";

/** With fewer mutants than this, measuring a file would cost more than it saves. */
const FEWEST_MUTANTS = 10;
/** Nor is much saved if a run of the suite takes longer than this many starts. */
const MOST_STARTS = 20;

/** Each case is asked in a position of its own, counting down from here. None of them switches a mutant on. */
const FIRST_CASE = LOADING - 1;

/** The cases that reach each site. Undefined if the suite is slow, or fails with the probes in place. */
async function measureReach(
  baseline: Baseline,
  copy: SubjectCopy,
  source: ParsedSource,
): Promise<Map<Mutant["site"], Set<Case> | undefined> | undefined> {
  const { cases } = baseline;
  const switched = new SwitchedCopy(baseline, copy, source, source.sites);
  try {
    const start = performance.now();
    await switched.firstFailing(LOADING, []);
    const due = performance.now() + MOST_STARTS * (performance.now() - start);
    for (const [at, testCase] of cases.entries())
      if ((await switched.firstFailing(FIRST_CASE - at, [testCase])) !== "none" || performance.now() > due)
        return undefined;
    // One more question brings out the notes of the last.
    await switched.firstFailing(LOADING, cases.slice(0, 1));
    const reach = source.sites.map(() => new Set<Case>());
    for (const [position, indexes] of switched.sitesReached()) {
      const testCase = cases[FIRST_CASE - position];
      if (testCase) for (const index of indexes) reach[+index]?.add(testCase);
    }
    return new Map(source.sites.map((site, index) => [site, reach[index]]));
  } finally {
    await switched.close();
  }
}

/** Those of the mutants that can be switched on in a running process, if that saves time, with the cases that reach each. */
export async function findSwitchable(
  baseline: Baseline,
  copies: readonly SubjectCopy[],
  mutants: readonly Mutant[],
): Promise<Map<Mutant, ReadonlySet<Case>>> {
  const { subject, hasBuild } = copies[0] as SubjectCopy;
  const switchable = new Map<Mutant, ReadonlySet<Case>>();
  // A build would have to run again for each set of switches.
  if (hasBuild || transportOf(subject).processPerCase) return switchable;
  const withSite = mutants.filter(({ site }) => site);
  const files = [...groupBy(withSite, ({ source }) => source)].filter(([, own]) => own.length >= FEWEST_MUTANTS);
  await spread(copies, files, async ([source, own], copy) => {
    const reach = await measureReach(baseline, copy, source);
    for (const mutant of own) {
      const reaching = reach?.get(mutant.site);
      // Other code runs as the subject loads, or in a process that does not look at the switch.
      if (reaching?.size) switchable.set(mutant, reaching);
    }
  });
  return switchable;
}
