// A case that fails by chance, or when it is asked out of turn, would kill every mutant that it meets.
import { InvigilError } from "../../errors.ts";
import { groupBy } from "../../group-by.ts";
import type { Case } from "../../judge/case.ts";
import { type Baseline, inSuiteOrder } from "./baseline.ts";
import { type Kill, passesIn, runBatches, type Score, score } from "./score.ts";
import { type Mutant, mutatedText } from "./source.ts";
import type { SubjectCopy } from "./subject-copy.ts";

/** Fresh processes that must agree. */
const STARTS = 3;
/** In each of them the killers are asked this often, or for this long. */
const [ROUNDS, ROUNDS_MS] = [20, 300];
/** Kills of one mutant that do not come back, after which no score can be trusted. */
const MOST_DOUBTS = 10;

async function everyTime(holds: (start: number) => Promise<boolean>): Promise<boolean> {
  for (let start = 0; start < STARTS; start++) if (!(await holds(start))) return false;
  return true;
}

/** A kill's case, unless the unchanged subject never passes it alone. Then only the suite in its order can repeat the kill. */
function loneCaseFinder(baseline: Baseline, original: SubjectCopy): (kill: Kill) => Promise<Case | undefined> {
  const needsOthers = new Map<Case, boolean>();
  return async ({ by }) => {
    if (!by || (await baseline.passesAlone(by))) return by;
    const fails = async (): Promise<boolean> => (await runBatches(baseline, original, [[by]])).status === "killed";
    needsOthers.set(by, needsOthers.get(by) ?? (await everyTime(fails)));
    return needsOthers.get(by) ? undefined : by;
  };
}

/** Whether the unchanged subject passes the kills' lone cases again and again, and with another first each time. */
function isSteady(baseline: Baseline, original: SubjectCopy, lone: readonly (Case | undefined)[]): Promise<boolean> {
  const killers = Array.from(groupBy(lone, (by) => by))
    .sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([by]) => by ?? []);
  function* batches(start: number): Generator<readonly Case[]> {
    const end = performance.now() + ROUNDS_MS;
    const order = [...killers.slice(start), ...killers.slice(0, start)];
    yield order.slice(0, 1);
    yield order.slice(1);
    for (let round = 1; round < ROUNDS && performance.now() < end; round++) yield order;
  }
  const whole = lone.includes(undefined) && [inSuiteOrder(baseline, baseline.cases)];
  return everyTime(
    async (start) =>
      (await passesIn(baseline, original, batches(start))) && (!whole || passesIn(baseline, original, whole)),
  );
}

/**
 * Scores the killed mutants again if a kill may be chance. It runs one process at a time, so that copies cannot get in
 * each other's way. Returns the cases that the unchanged subject then fails.
 */
export async function checkKills(
  baseline: Baseline,
  original: SubjectCopy,
  copy: SubjectCopy,
  scores: Map<Mutant, Score>,
  counterOf: (total: number) => () => void,
): Promise<Case[]> {
  const killed = Array.from(scores).flatMap(([mutant, kill]) => (kill.status === "killed" ? { mutant, kill } : []));
  const loneCaseOf = loneCaseFinder(baseline, original);
  const lone: (Case | undefined)[] = [];
  for (const { kill } of killed) lone.push(await loneCaseOf(kill));
  if (killed.length === 0 || (baseline.unstable.length === 0 && (await isSteady(baseline, original, lone)))) return [];
  /** By case: whether the unchanged subject passes it alone. */
  const soundness = new Map<Case, boolean>();
  const unsound = (): Case[] => Array.from(soundness).flatMap(([testCase, isSound]) => (isSound ? [] : testCase));

  /** A kill stands if the mutant always fails its case and the original never does. Otherwise the other cases decide. */
  const rescore = async (mutant: Mutant, { by }: Kill): Promise<Score> => {
    const doubted = new Set<Case | undefined>();
    for (let doubts = 0; doubts <= MOST_DOUBTS && unsound().length < baseline.cases.length; doubts++) {
      const cases = baseline.cases.filter((each) => !doubted.has(each) && soundness.get(each) !== false);
      const likely = by && cases.includes(by) ? [by] : [];
      const result = await score({ ...baseline, cases }, copy, [mutant.source, mutatedText(mutant)], likely);
      if (result.status !== "killed") return result;
      const alone = await loneCaseOf(result);
      const asked = alone ? [alone] : inSuiteOrder(baseline, cases);
      const always = (tried: SubjectCopy, status: Score["status"]): Promise<boolean> =>
        everyTime(async () => (await runBatches(baseline, tried, [asked])).status === status);
      const isSound = (result.by && soundness.get(result.by)) ?? (await always(original, "survived"));
      if (result.by) soundness.set(result.by, isSound);
      if (isSound && (await always(copy, "killed"))) return result;
      doubted.add(result.by);
    }
    throw new InvigilError("the unchanged subject fails cases by chance or by their order, so a kill proves nothing", {
      hint: "invigil run --repeat and --shuffle show which. Leave them out with --exclude.",
    });
  };
  const count = counterOf(killed.length);
  for (const { mutant, kill } of killed) {
    scores.set(mutant, await rescore(mutant, kill));
    count();
  }
  return unsound();
}
