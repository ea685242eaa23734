import { InvigilError, isInvigilError } from "../../errors.ts";
import { groupBy } from "../../group-by.ts";
import type { Case } from "../../judge/case.ts";
import { maskedAnswer, maskedCase } from "../../judge/evidence/masked.ts";
import type { Progress } from "../../run/run.ts";
import { type Secrets, secretsOf } from "../../secrets/secrets.ts";
import { shuffled } from "../../select/shuffle.ts";
import type { Answer } from "../../subject/answer.ts";
import { counted } from "../../text/visible.ts";
import { type Baseline, type Copying, measureBaseline, runOriginal, type Standard } from "./baseline.ts";
import { checkKills } from "./chance.ts";
import { findUncovered } from "./coverage.ts";
import { neverCalled, provedToRun, refuseSharedBuild, WHY_NOT_CALLED, WHY_NOT_RUN } from "./proof.ts";
import { isUnnoticed, NOT_COVERED, type Score, withLoneRuns } from "./score.ts";
import { scoreAll } from "./score-all.ts";
import { type Hole, HoleSearch, type SearchSettings } from "./search.ts";
import { searchAll } from "./search-all.ts";
import type { Mutant, ParsedSource } from "./source.ts";
import { type SubjectCopy, spread } from "./subject-copy.ts";

export type Stage = "files checked" | "files measured" | "mutants scored" | "kills checked" | "survivors searched";

export interface MutateSettings extends SearchSettings, Copying {
  /** How many mutants to try at most. */
  readonly sample?: number | undefined;
  readonly jobs: number;
  onProgress(stage: Stage, progress: Progress): void;
}

export interface MutantResult {
  readonly mutant: Mutant;
  readonly score: Score;
  readonly hole?: Hole | undefined;
}

export interface Mutation {
  readonly suite: string;
  readonly seed: string;
  /** In the order of the files and their text. */
  readonly results: readonly MutantResult[];
  /** How many mutants there are, sampled or not. */
  readonly possible: number;
  /** How many cases mutants were held to, and how many were left out since the original fails them. */
  readonly cases: number;
  readonly failing: number;
  /** Inputs tried on each survivor. 0 if there was no search. */
  readonly searched: number;
  /** How many survivors' searches ended early, with an error. */
  readonly unsearched: number;
}

/** Plants each mutant in a copy of the subject, scores the suite on it, and looks for the inputs that expose the survivors. */
export async function mutate(
  standard: Standard,
  selected: readonly Case[],
  sources: readonly ParsedSource[],
  settings: MutateSettings,
): Promise<Mutation> {
  const { seed, sample } = settings;
  const all = sources.flatMap(({ mutants }) => mutants);
  if (all.length === 0)
    throw new InvigilError("the source has nothing to mutate: no condition, sum, constant or statement");
  const sampled = new Set(sample === undefined ? all : shuffled(all, seed).slice(0, sample));
  const chosen = all.filter((mutant) => sampled.has(mutant));

  // A suite keeps like cases together, so that in its own order a killer may come last.
  const cases = [...shuffled(selected, "mutate")];
  const { copy: original, trial, makeCopy } = await runOriginal(standard, cases, settings);
  const copies = Array.from({ length: Math.min(settings.jobs, chosen.length) }, makeCopy);
  // Only the search needs it, but by then the user may have changed the folder.
  const witness = settings.cases > 0 && standard.suite.byReference === undefined ? makeCopy() : undefined;
  try {
    const baseline = withLoneRuns(await measureBaseline(standard, cases, trial, copies), original);
    const mutation = await tryMutants(baseline, chosen, [original, ...copies], witness, settings);
    return { ...mutation, possible: all.length };
  } finally {
    // A build may put its output at an absolute path, where the last one must not leave a mutant.
    const [copy, { source }] = [copies[0] as SubjectCopy, chosen[0] as Mutant];
    if (copy.hasBuild && copies.some((each) => each.hasHeldMutant)) await rebuild(copy, source, settings);
  }
}

async function rebuild(copy: SubjectCopy, source: ParsedSource, { warn }: MutateSettings): Promise<void> {
  try {
    copy.plant(source, source.text);
    await copy.build();
  } catch (error) {
    if (!isInvigilError(error)) throw error;
    warn(`could not build the unchanged source at the end: ${error.message}`);
  }
}

async function tryMutants(
  baseline: Baseline,
  chosen: readonly Mutant[],
  [original, ...copies]: readonly [SubjectCopy, ...SubjectCopy[]],
  witness: SubjectCopy | undefined,
  settings: MutateSettings,
): Promise<Omit<Mutation, "possible">> {
  const { seed, warn } = settings;
  const files = [...new Set(chosen.map(({ source }) => source))];
  const proved = await provedToRun(baseline, copies, files, counter("files checked", files.length, settings));
  await refuseSharedBuild(baseline, original, copies[0] as SubjectCopy, [...proved][0] as ParsedSource);
  const unproved = files.filter((file) => !proved.has(file)).map(({ name }) => name);
  if (unproved.length > 0) warn(`left out ${unproved.join(", ")}, which no case was seen to run. ${WHY_NOT_RUN}`);

  const loaded = chosen.filter(({ source }) => proved.has(source));
  const uncovered = await uncoveredAmong(baseline, copies, loaded, settings);
  const onScored = counter("mutants scored", loaded.length - uncovered.size, settings);
  const scores = await scoreAll(baseline, copies, loaded, uncovered, onScored);
  const unsound = await checkKills(baseline, original, copies[0] as SubjectCopy, scores, (total) =>
    counter("kills checked", total, settings),
  );
  const unstable = [...baseline.unstable, ...unsound];
  if (unstable[0]) {
    const which = `${counted(unstable.length, "case")}, such as ${JSON.stringify(unstable[0].id)}`;
    warn(
      `left out ${which}, that the unchanged subject fails only sometimes. If its copies share a port or a file, use --jobs 1`,
    );
  }
  if ([...scores.values()].every(({ status }) => status === "invalid"))
    throw new InvigilError("no mutant could be built and started, so there is no score", {
      hint: "Try a larger --sample, and see why with --stderr.",
    });

  const uncalled = await neverCalled(baseline, copies, scores);
  for (const mutant of uncalled) scores.set(mutant, NOT_COVERED);
  const idle = [...new Set(uncalled.map(({ source }) => source.name))];
  if (idle.length > 0) warn(`no case calls a function of ${idle.join(", ")}. ${WHY_NOT_CALLED}`);

  const survivors = chosen.filter((mutant) => isUnnoticed(scores.get(mutant)));
  const search = witness && (await HoleSearch.open(baseline, [original, witness], settings));
  if (!search && settings.cases > 0 && survivors.length > 0)
    warn("no input of this suite can be varied, so the survivors were not searched");
  const onEach = counter("survivors searched", survivors.length, settings);
  const holes = search
    ? await searchAll({ baseline, search, scores, uncovered, warn, onEach }, copies, survivors).finally(() =>
        search.close(),
      )
    : new Map<Mutant, undefined>();
  const secrets = secretsOf([original.subject], baseline.suite.files);
  return {
    suite: baseline.suite.name,
    seed,
    results: chosen.map((mutant) => ({
      mutant,
      score: scores.get(mutant) ?? NOT_COVERED,
      hole: maskedHole(holes.get(mutant), secrets),
    })),
    cases: baseline.cases.length - unsound.length,
    failing: baseline.failing,
    searched: search ? settings.cases : 0,
    unsearched: search ? survivors.length - holes.size : 0,
  };
}

async function uncoveredAmong(
  baseline: Baseline,
  copies: readonly SubjectCopy[],
  mutants: readonly Mutant[],
  settings: MutateSettings,
): Promise<Set<Mutant>> {
  const files = [...groupBy(mutants, ({ source }) => source)];
  const found = new Map<ParsedSource, Mutant[] | undefined>();
  const count = counter("files measured", files.length, settings);
  await spread(copies, files, async ([source, own], copy) => {
    found.set(source, await findUncovered(baseline, copy, source, own));
    count();
  });
  const unknown = files.flatMap(([source]) => (found.get(source) ? [] : source.name));
  if (unknown.length > 0)
    settings.warn(`cannot tell which lines of ${unknown.join(", ")} the cases run, so every mutant there is tried`);
  return new Set(files.flatMap(([source]) => found.get(source) ?? []));
}

function maskedHole(hole: Hole | undefined, secrets: Secrets): Hole | undefined {
  const masked = <T extends Answer>(answers: readonly T[]): T[] =>
    answers.map((each) => maskedAnswer(each, secrets) as T);
  return (
    hole && {
      ...hole,
      testCase: maskedCase(hole.testCase, secrets),
      original: masked(hole.original),
      mutant: masked(hole.mutant),
    }
  );
}

function counter(stage: Stage, total: number, { onProgress }: MutateSettings): () => void {
  let done = 0;
  return () => onProgress(stage, { done: ++done, total, failing: 0 });
}
