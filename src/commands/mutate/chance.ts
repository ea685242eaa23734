// A case that fails by chance, or when it is asked out of turn, would kill every mutant that it meets.
import { InvigilError } from "../../errors.ts";
import { groupBy } from "../../group-by.ts";
import type { Case } from "../../judge/case.ts";
import type { Baseline } from "./baseline.ts";
import { type Kill, runBatches, type Score, score } from "./score.ts";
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

/** Whether the unchanged subject passes the cases that made these kills, again and again, and with another first each time. */
export function isSteady(baseline: Baseline, original: SubjectCopy, kills: readonly Kill[]): Promise<boolean> {
  const killers = Array.from(groupBy(kills, ({ by }) => by))
    .sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([by]) => by ?? []);
  function* batches(start: number): Generator<readonly Case[]> {
    const end = performance.now() + ROUNDS_MS;
    const order = [...killers.slice(start), ...killers.slice(0, start)];
    yield order.slice(0, 1);
    yield order.slice(1);
    for (let round = 1; round < ROUNDS && performance.now() < end; round++) yield order;
    if (kills.some(({ by }) => by === undefined)) yield baseline.cases;
  }
  return everyTime(async (start) => (await runBatches(baseline, original, batches(start))).status === "survived");
}

/** Checks the kills of a subject that is not steady. It runs one process at a time, so that copies cannot get in each other's way. */
export class KillCheck {
  /** By case: whether the unchanged subject passes it alone. */
  private readonly soundness = new Map<Case, boolean>();
  private readonly baseline: Baseline;
  private readonly original: SubjectCopy;
  private readonly copy: SubjectCopy;

  constructor(baseline: Baseline, original: SubjectCopy, copy: SubjectCopy) {
    this.baseline = baseline;
    this.original = original;
    this.copy = copy;
  }

  /** The cases that the unchanged subject was seen to fail. */
  get unsound(): Case[] {
    return Array.from(this.soundness).flatMap(([testCase, isSound]) => (isSound ? [] : testCase));
  }

  /** A kill stands if the mutant always fails its case and the original never does. Otherwise the other cases decide. */
  async rescore(mutant: Mutant, { by }: Kill): Promise<Score> {
    const doubted = new Set<Case | undefined>();
    for (let doubts = 0; doubts <= MOST_DOUBTS && this.unsound.length < this.baseline.cases.length; doubts++) {
      const cases = this.baseline.cases.filter((each) => !doubted.has(each) && this.soundness.get(each) !== false);
      const likely = by && cases.includes(by) ? [by] : [];
      const result = await score({ ...this.baseline, cases }, this.copy, [mutant.source, mutatedText(mutant)], likely);
      if (result.status !== "killed") return result;
      const always = (copy: SubjectCopy, status: Score["status"]): Promise<boolean> =>
        everyTime(async () => {
          return (await runBatches(this.baseline, copy, [result.by ? [result.by] : cases])).status === status;
        });
      const isSound = (result.by && this.soundness.get(result.by)) ?? (await always(this.original, "survived"));
      if (result.by) this.soundness.set(result.by, isSound);
      if (isSound && (await always(this.copy, "killed"))) return result;
      doubted.add(result.by);
    }
    throw new InvigilError("the unchanged subject fails cases by chance or by their order, so a kill proves nothing", {
      hint: "invigil run --repeat and --shuffle show which. Leave them out with --exclude.",
    });
  }
}
