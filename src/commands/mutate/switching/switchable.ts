// Decides which mutants are tried in a running process, and whether they may be searched there too.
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
/** Positions that switch no mutant on, and tell runs apart. The last is there to bring out the tally of the one before. */
const [SUITE, INPUTS, AGAIN, END] = [-2, -3, -4, -5];

/** Asks some cases, and says whether that went well. */
type Run = (switched: SwitchedCopy) => Promise<boolean>;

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

/** By a site's index, how often it was reached in these positions. */
function countsIn(tallies: readonly SiteTally[], ...positions: number[]): Map<number, number> {
  const sums = new Map<number, number>();
  for (const [at, counts] of tallies)
    if (positions.includes(at))
      for (const [index, count] of Object.entries(counts)) sums.set(+index, (sums.get(+index) ?? 0) + count);
  return sums;
}

/** The tallies of each file's sites, or undefined unless every run goes well. */
async function talliesOf(
  baseline: Baseline,
  copies: readonly SubjectCopy[],
  files: readonly ParsedSource[],
  run: Run,
): Promise<Map<ParsedSource, SiteTally[]> | undefined> {
  const found = new Map<ParsedSource, SiteTally[]>();
  let goesWell = true;
  await spread(copies, files, async (source, copy) => {
    if (!goesWell) return;
    const switched = new SwitchedCopy(baseline, copy, source, source.sites);
    try {
      if (!(await run(switched))) goesWell = false;
      found.set(source, switched.tallies());
    } finally {
      await switched.close();
    }
  });
  return goesWell ? found : undefined;
}

const sitesIn = (found: ReadonlyMap<ParsedSource, SiteTally[]>, position: number): Set<SwitchSite | undefined> =>
  new Set(
    [...found].flatMap(([{ sites }, tallies]) => Array.from(countsIn(tallies, position).keys(), (at) => sites[at])),
  );

/** Those of the mutants that can be switched on in a running process, if that saves time. */
export async function findSwitchable(
  baseline: Baseline,
  copies: readonly SubjectCopy[],
  mutants: readonly Mutant[],
  uncovered: ReadonlySet<Mutant>,
): Promise<Set<Mutant>> {
  const { subject, hasBuild } = copies[0] as SubjectCopy;
  const candidates = mutants.filter(({ site }) => site);
  const files = [...new Set(candidates.map(({ source }) => source))];
  // A build may refuse a mutant alone that it accepts beside the original code, as for a variable that is no longer used.
  if (hasBuild || transportOf(subject).processPerCase || candidates.length < FEWEST_MUTANTS * files.length)
    return new Set();
  const found = await talliesOf(baseline, copies, files, async (switched) => {
    const start = performance.now();
    await switched.ask(LOADING, [], () => {});
    const due = performance.now() + MOST_STARTS * (performance.now() - start);
    return (await switched.firstFailing(SUITE, baseline.cases)) === "none" && performance.now() <= due;
  });
  if (!found) return new Set();
  const reached = sitesIn(found, SUITE);
  // Code that is known to run, and was not counted, runs as the subject loads or in a process that does not look at the switch.
  const counting = new Set(files.filter(({ sites }) => sites.some((site) => reached.has(site))));
  return new Set(
    candidates.filter((each) => (uncovered.has(each) ? counting.has(each.source) : reached.has(each.site))),
  );
}

/**
 * The sites that these cases reach. Undefined if a call may leave something behind, which could hide a mutant from the
 * inputs of a search: an adapter that calls the source as it loads may keep what that makes, and one with a cache reaches
 * a site less often in a second run.
 */
export async function sitesReachedIfSteady(
  baseline: Baseline,
  copies: readonly SubjectCopy[],
  files: readonly ParsedSource[],
  cases: readonly Case[],
): Promise<Set<SwitchSite | undefined> | undefined> {
  const runs = [
    [SUITE, baseline.cases],
    [INPUTS, cases],
    [AGAIN, [...baseline.cases, ...cases]],
    [END, baseline.cases],
  ] as const;
  const found = await talliesOf(baseline, copies, files, async (switched) => {
    for (const [position, asked] of runs) if (await switched.ask(position, asked, () => {})) return false;
    return true;
  });
  const isSteady = (tallies: readonly SiteTally[]): boolean =>
    countsIn(tallies, LOADING).size === 0 &&
    isDeepStrictEqual(countsIn(tallies, SUITE, INPUTS), countsIn(tallies, AGAIN));
  return found && [...found.values()].every(isSteady) ? sitesIn(found, INPUTS) : undefined;
}
