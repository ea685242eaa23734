// A mutant that is switched on in a running process is the true mutant only if nothing is left of what ran before.
import type { Case } from "../../../judge/case.ts";
import { transportOf } from "../../../subject/connect.ts";
import type { Baseline } from "../baseline.ts";
import { invalidAt, runBatches } from "../score.ts";
import { type Mutant, mutatedText, type ParsedSource } from "../source.ts";
import { type SubjectCopy, spread } from "../subject-copy.ts";
import { LOADING, SwitchedCopy } from "./switched-copy.ts";
import { SwitchedMutants } from "./switched-mutants.ts";

/** With fewer mutants than this for each file, the checks would cost more than they save. */
const FEWEST_MUTANTS = 10;
/** Nor is much saved if a run of the suite takes longer than this many starts. */
const MOST_STARTS = 10;
/** Positions for three runs of the suite. The last is there to bring out the tally of the second. */
const RUNS = [-2, -3, -4] as const;

/** The mutants that may be switched on in a running process. There are none if any of the files shows state that outlasts a case. */
export async function findSwitchable(
  baseline: Baseline,
  copies: readonly SubjectCopy[],
  files: readonly ParsedSource[],
  uncovered: ReadonlySet<Mutant>,
): Promise<Set<Mutant>> {
  let isPossible =
    !transportOf((copies[0] as SubjectCopy).subject).processPerCase &&
    files.every(({ language, unreadLine }) => language.switching && unreadLine === undefined) &&
    files.flatMap(({ mutants }) => mutants).length >= FEWEST_MUTANTS * files.length;
  const found: Mutant[][] = [];
  await spread(copies, files, async (source, copy) => {
    const steady = isPossible ? await steadyMutants(baseline, copy, source, uncovered) : undefined;
    const covered = steady?.filter((mutant) => !uncovered.has(mutant)) ?? [];
    if (steady && !(await resetsState(baseline, copy, covered))) found.push(steady);
    else isPossible = false;
  });
  return new Set(isPossible ? found.flat() : []);
}

/**
 * The file's mutants but for those whose code runs as the subject loads. Undefined unless a second run of the suite reaches
 * each site just as often as the first, as it does not with a cache, or with a table that is built on first use.
 */
async function steadyMutants(
  baseline: Baseline,
  copy: SubjectCopy,
  source: ParsedSource,
  uncovered: ReadonlySet<Mutant>,
): Promise<Mutant[] | undefined> {
  const switched = new SwitchedCopy(baseline, copy, source, source.sites);
  try {
    const start = performance.now();
    await switched.ask(LOADING, [], () => {});
    const mostMs = MOST_STARTS * (performance.now() - start);
    for (const run of RUNS) {
      const due = performance.now() + mostMs;
      if ((await switched.firstFailing(run, baseline.cases)) !== "none" || performance.now() > due) return undefined;
    }
    const tallies = switched.tallies();
    const count = (position: number, index: number): number =>
      tallies.reduce((sum, [at, counts]) => sum + (at === position ? (counts[index] ?? 0) : 0), 0);
    if (source.sites.some((_, index) => count(RUNS[0], index) !== count(RUNS[1], index))) return undefined;
    // Code that is known to run, and was not counted, runs in a process that does not look at the switch.
    const isSeen = tallies.some(([position]) => position === RUNS[1]);
    const indexes = new Map(source.sites.map((site, index) => [site, index]));
    return source.mutants.filter((mutant) => {
      const index = mutant.site && indexes.get(mutant.site);
      if (index === undefined || count(LOADING, index) > 0) return false;
      return uncovered.has(mutant) ? isSeen : count(RUNS[1], index) > 0;
    });
  } finally {
    await switched.close();
  }
}

/**
 * Whether some statement clears away what an earlier case has left. Without it, a case fails in a process that has run the
 * suite, and passes in a fresh one.
 */
async function resetsState(baseline: Baseline, copy: SubjectCopy, mutants: readonly Mutant[]): Promise<boolean> {
  const dropped = mutants.filter(({ operator }) => operator === "dropped statement");
  if (dropped.length === 0) return false;
  const killers = new Map<Mutant, Case>();
  const switched = new SwitchedMutants(baseline, copy, dropped);
  try {
    for (const mutant of dropped) {
      if (!switched.isRunning && (await switched.killerOf(undefined)) !== "none") return true;
      const by = await switched.killerOf(mutant);
      if (typeof by === "object") killers.set(mutant, by);
    }
  } finally {
    await switched.close();
  }
  for (const [mutant, by] of killers) {
    copy.plant(mutant.source, mutatedText(mutant));
    const unbuilt = await copy.build(baseline.limits.buildMs).catch(invalidAt("build"));
    if (!unbuilt && (await runBatches(baseline, copy, [[by]])).status === "survived") return true;
  }
  return false;
}
