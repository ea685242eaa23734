// A mutant that is switched on in a running process is the true mutant only if nothing is left of what ran before.
import { dirname, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Case } from "../../../judge/case.ts";
import { transportOf } from "../../../subject/connect.ts";
import type { Baseline } from "../baseline.ts";
import type { Mutant, ParsedSource } from "../source.ts";
import { type SubjectCopy, spread } from "../subject-copy.ts";
import type { SwitchSite } from "./sites.ts";
import { LOADING, type SiteTally, SwitchedCopy } from "./switched-copy.ts";

/** With fewer mutants than this for each file, the check would cost more than it saves. */
const FEWEST_MUTANTS = 10;
/** Nor is much saved if a run of the suite takes longer than this many starts. */
const MOST_STARTS = 10;
/** Positions for three runs. The last is there to bring out the tally of the second. */
const RUNS = [-2, -3, -4] as const;

/** Asks some cases with the switch in one position, and says whether that went well. */
type Run = (switched: SwitchedCopy, position: number, startMs: number) => Promise<boolean>;

/** Modules of Node.js that keep nothing for their callers. */
const STATELESS = /^(?:node:)?(?:assert|buffer|crypto|path|string_decoder|url|util)(?:\/|$)/;

const stemOf = (path: string): string => path.replace(/\.[cm]?[jt]sx?$/, "");

/** Whether the files, and all that they import, are among the sources and keep no state. */
export function areStateless(files: readonly ParsedSource[], sources: readonly ParsedSource[]): boolean {
  const byStem = new Map(sources.map((source) => [stemOf(source.path), source]));
  const reached = new Set(files);
  for (const { path, importsIfStateless } of reached) {
    if (importsIfStateless === undefined) return false;
    for (const specifier of importsIfStateless.filter((each) => !STATELESS.test(each))) {
      const stem = stemOf(resolve(dirname(path), specifier));
      const imported = specifier.startsWith(".") && (byStem.get(stem) ?? byStem.get(join(stem, "index")));
      if (!imported) return false;
      reached.add(imported);
    }
  }
  return true;
}

/** By a site's index, how often it was reached in one position. */
function countsIn(tallies: readonly SiteTally[], position: number): Map<number, number> {
  const sums = new Map<number, number>();
  for (const [at, counts] of tallies)
    if (at === position)
      for (const [index, count] of Object.entries(counts)) sums.set(+index, (sums.get(+index) ?? 0) + count);
  return sums;
}

/**
 * The tallies of each file's sites. Undefined unless a second run reaches each just as often as the first, as it does not
 * if the adapter has a cache, or builds an object on first use.
 */
async function steadyTallies(
  baseline: Baseline,
  copies: readonly SubjectCopy[],
  files: readonly ParsedSource[],
  run: Run,
): Promise<Map<ParsedSource, SiteTally[]> | undefined> {
  const found = new Map<ParsedSource, SiteTally[]>();
  let isSteady = true;
  await spread(copies, files, async (source, copy) => {
    if (!isSteady) return;
    const switched = new SwitchedCopy(baseline, copy, source, source.sites);
    try {
      const start = performance.now();
      await switched.ask(LOADING, [], () => {});
      const startMs = performance.now() - start;
      for (const position of RUNS) if (isSteady && !(await run(switched, position, startMs))) isSteady = false;
      const tallies = switched.tallies();
      found.set(source, tallies);
      isSteady &&= isDeepStrictEqual(countsIn(tallies, RUNS[0]), countsIn(tallies, RUNS[1]));
    } finally {
      await switched.close();
    }
  });
  return isSteady ? found : undefined;
}

/** Those mutants of stateless files that may be switched on in a running process. */
export async function findSwitchable(
  baseline: Baseline,
  copies: readonly SubjectCopy[],
  files: readonly ParsedSource[],
  uncovered: ReadonlySet<Mutant>,
): Promise<Set<Mutant>> {
  const { subject, hasBuild } = copies[0] as SubjectCopy;
  // A build may refuse a mutant alone that it accepts beside the original code, as for a variable that is no longer used.
  const isPossible =
    !hasBuild &&
    !transportOf(subject).processPerCase &&
    files.flatMap(({ mutants }) => mutants).length >= FEWEST_MUTANTS * files.length;
  const passesSoon: Run = async (switched, position, startMs) => {
    const due = performance.now() + MOST_STARTS * startMs;
    return (await switched.firstFailing(position, baseline.cases)) === "none" && performance.now() <= due;
  };
  const found = isPossible ? await steadyTallies(baseline, copies, files, passesSoon) : undefined;
  // An adapter that calls the source as it loads may keep what that makes, such as an instance of a class.
  if (
    !found ||
    [...found.values()].flat().some(([position, counts]) => position === LOADING && Object.keys(counts).length > 0)
  )
    return new Set();
  const switchableIn = ([{ sites, mutants }, tallies]: [ParsedSource, SiteTally[]]): Mutant[] => {
    const indexes = new Map(sites.map((site, index) => [site, index]));
    const running = countsIn(tallies, RUNS[1]);
    return mutants.filter((mutant) => {
      const index = mutant.site && indexes.get(mutant.site);
      if (index === undefined) return false;
      // Code that is known to run, and was not counted, runs in a process that does not look at the switch.
      return uncovered.has(mutant) ? running.size > 0 : running.has(index);
    });
  };
  return new Set([...found].flatMap(switchableIn));
}

/** The sites that these cases reach. Undefined if they show a cache, on a path that the suite does not take. */
export async function sitesReachedBy(
  baseline: Baseline,
  copies: readonly SubjectCopy[],
  files: readonly ParsedSource[],
  cases: readonly Case[],
): Promise<Set<SwitchSite | undefined> | undefined> {
  const answersAll: Run = async (switched, position) => (await switched.ask(position, cases, () => {})) === undefined;
  const found = await steadyTallies(baseline, copies, files, answersAll);
  const reachedIn = ([{ sites }, tallies]: [ParsedSource, SiteTally[]]): (SwitchSite | undefined)[] =>
    Array.from(countsIn(tallies, RUNS[0]).keys(), (index) => sites[index]);
  return found && new Set([...found].flatMap(reachedIn));
}
