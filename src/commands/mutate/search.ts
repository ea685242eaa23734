import { type Answers, hasValue } from "../../explore/answers.ts";
import { countingFromNow, usedUp } from "../../explore/budget.ts";
import { differingTurn, type Likeness } from "../../explore/differing-turn.ts";
import { canBeRecorded } from "../../explore/generated-cases.ts";
import { inputValidator } from "../../explore/input-filter.ts";
import { questionOf, withTurns } from "../../explore/inputs.ts";
import { Shrinker } from "../../explore/shrink/shrinker.ts";
import { Random } from "../../explore/vary/random.ts";
import { take, variationStream } from "../../explore/vary/stream.ts";
import { type Case, hasRestart, turnsOf } from "../../judge/case.ts";
import { hasVariables } from "../../judge/case-variables.ts";
import { once } from "../../once.ts";
import { generatedFilter } from "../../run/check-inputs.ts";
import type { Reply } from "../../subject/answer.ts";
import { transportOf } from "../../subject/connect.ts";
import { Asker } from "./asker.ts";
import type { Baseline } from "./baseline.ts";
import { literalsNear, pickEarly, withLiteral } from "./nearby-inputs.ts";
import { type Mutant, mutatedText } from "./source.ts";
import type { SubjectCopy } from "./subject-copy.ts";
import { sweep } from "./sweep.ts";

export interface SearchSettings extends Pick<Likeness, "errorNames"> {
  /** Inputs to try on each survivor. */
  readonly cases: number;
  readonly seed: string;
}

/** Two copies that hold no mutant. The second has not been built. */
type Unchanged = readonly [original: SubjectCopy, witness: SubjectCopy];

/** An input, and the original's answers to it. */
interface Probe {
  readonly testCase: Case;
  readonly original: readonly Reply[];
}

/** An input on which a survivor differs from the original. */
export interface Hole extends Probe {
  readonly mutant: Answers;
  readonly turn: number;
}

const BATCH = 256;
/** Attempts to make each input of a batch. */
const TRIES = 4;
/** Limits for shrinking one input, or for one batch of the original's. Each of these costs a process. */
const BUDGET = { timeouts: 2, crashes: 20 };
/** Differences that do not come back when they are asked again, after which a survivor is given up. */
const MAX_FLUKES = 3;
/** How often each side must repeat its answer. Two coins would pass once in 65,000 times. */
const REPEATS = 8;

function batchSizes(total: number): number[] {
  const size = Math.min(BATCH, Math.ceil(total / 4));
  return Array.from({ length: Math.ceil(total / size) }, (_, round) => Math.min(size, total - round * size));
}

/** Looks for inputs that tell survivors from the original. Its result for one does not depend on the others. */
export class HoleSearch {
  private readonly baseline: Baseline;
  private readonly settings: SearchSettings & Likeness;
  private readonly isValid: (testCase: Case) => boolean;
  private readonly original: Asker;
  /** Another unchanged copy, for the fresh starts, since `original` would have to warm up again after each. */
  private readonly witness: () => Promise<Asker>;
  /** The passing cases that can be varied, and those of them that gave a value. The smallest come first. */
  private readonly bases: readonly Case[];
  private readonly accepted: readonly Case[];
  /** Variations that are aimed at no mutant, so that the original answers them once for all. */
  private readonly shared: Promise<Probe[]>[] = [];
  private readonly variations: Iterator<Case, void>;

  private constructor(
    baseline: Baseline,
    [copy, witness]: Unchanged,
    settings: SearchSettings,
    bases: readonly Case[],
    fitsSuite: HoleSearch["isValid"],
  ) {
    const { suite, passing } = baseline;
    this.baseline = baseline;
    this.settings = { ...settings, suite };
    this.original = new Asker(baseline, copy);
    this.witness = once(async () => {
      await witness.build();
      return new Asker(baseline, witness);
    });
    this.bases = bases;
    const accepted = bases.filter((testCase) => hasValue(passing.get(testCase) ?? []));
    this.accepted = accepted.length > 0 ? accepted : bases;
    // The original's answer to a case that it fails must not become an oracle.
    const failed = new Set(suite.cases.filter((testCase) => !passing.has(testCase)).map(questionOf));
    const mayBeAsked = generatedFilter([transportOf(copy.subject)], bases);
    this.isValid = (each) => fitsSuite(each) && mayBeAsked(each) && !failed.has(questionOf(each));
    this.variations = variationStream(suite, bases, settings.seed, this.isValid);
  }

  /** Undefined if no case can be varied. */
  static async open(
    baseline: Baseline,
    unchanged: Unchanged,
    settings: SearchSettings,
  ): Promise<HoleSearch | undefined> {
    // As in `compare`: a varied address or path would send the subject somewhere else.
    const bases = [...baseline.passing.keys()]
      .filter((testCase) => !hasVariables(testCase) && !hasRestart(testCase))
      .map((testCase) => ({ testCase, size: questionOf(testCase).length }))
      .sort((a, b) => a.size - b.size)
      .map(({ testCase }) => testCase);
    if (bases.length === 0) return undefined;
    return new HoleSearch(baseline, unchanged, settings, bases, await inputValidator(baseline.suite, bases));
  }

  close(): Promise<void> {
    return this.original.close();
  }

  /**
   * `nearby` are cases that killed the mutant's neighbours, the nearest first. They are known to reach its code. The mutant
   * has a process of its own, since in a shared one a cache that another had filled could hide it.
   */
  async find(mutant: Mutant, copy: SubjectCopy, nearby: readonly Case[]): Promise<Hole | undefined> {
    copy.plant(mutant.source, mutatedText(mutant));
    await copy.build(this.baseline.limits.buildMs);
    const asker = new Asker(this.baseline, copy);
    let flukes = 0;
    try {
      for await (const probes of this.batchesFor(mutant, nearby)) {
        const holes = await this.holesAmong(probes, asker);
        const [smallest] = holes.toSorted((a, b) => questionOf(a.testCase).length - questionOf(b.testCase).length);
        if (smallest === undefined) continue;
        const hole = await this.confirm(await this.shrink(smallest, asker), asker);
        if (hole) return hole;
        // What the original has been asked so far may be the cause.
        await this.original.close();
        if (++flukes >= MAX_FLUKES) break;
      }
      return undefined;
    } finally {
      await asker.close();
    }
  }

  /** Batches of aimed inputs and of shared ones, in turn. */
  private async *batchesFor(mutant: Mutant, nearby: readonly Case[]): AsyncGenerator<readonly Probe[], void> {
    const { cases: total, seed } = this.settings;
    const random = new Random(`${seed}/${mutant.id}`);
    const literals = literalsNear(mutant);
    const reaching = nearby.filter((testCase) => this.bases.includes(testCase));
    const varied = variationStream(this.baseline.suite, reaching, `${seed}/${mutant.id}/varied`, () => true);
    const swept = sweep(reaching, literals[0]);
    const aim = (): Case => {
      const next = random.oneIn(3) ? swept.next().value : undefined;
      if (next) return next;
      const variation = reaching.length > 0 && random.oneIn(3) ? varied.next().value : undefined;
      if (variation) return variation;
      const among = reaching.length > 0 && !random.oneIn(3) ? reaching : random.oneIn(4) ? this.bases : this.accepted;
      const once = withLiteral(pickEarly(among, random) as Case, literals, random);
      return random.oneIn(3) ? withLiteral(once, literals, random) : once;
    };
    const seen = new Set<string>();
    for (const [round, size] of batchSizes(total).entries()) {
      if (round % 2 === 0) yield await this.probe(this.fresh(size, seen, aim));
      else yield await this.sharedBatch(round, size);
    }
  }

  private sharedBatch(round: number, size: number): Promise<Probe[]> {
    this.shared[round] ??= this.probe(take(this.variations, size));
    return this.shared[round];
  }

  private fresh(size: number, seen: Set<string>, make: () => Case): Case[] {
    const batch: Case[] = [];
    for (let tries = 0; batch.length < size && tries < TRIES * size; tries++) {
      const testCase = make();
      if (seen.size < seen.add(questionOf(testCase)).size && this.isValid(testCase)) batch.push(testCase);
    }
    return batch;
  }

  /** Asks the original, and keeps the inputs to which it replied. */
  private async probe(cases: readonly Case[]): Promise<Probe[]> {
    const probes: Probe[] = [];
    for (let [left, cost] = [cases, 0]; left.length > 0 && cost < BUDGET.crashes; ) {
      const all = await this.original.ask(left);
      for (const testCase of left) {
        const original = all.get(testCase);
        if (canBeRecorded(testCase, original)) probes.push({ testCase, original });
      }
      const last = [...all.values()].at(-1)?.at(-1);
      if (last?.type !== "breakdown") break;
      cost += last.reason === "timeout" ? BUDGET.crashes / BUDGET.timeouts : 1;
      left = left.filter((testCase) => !all.has(testCase));
    }
    return probes;
  }

  private async holesAmong(probes: readonly Probe[], asker: Asker): Promise<Hole[]> {
    const all = await asker.ask(probes.map(({ testCase }) => testCase));
    return probes.flatMap((probe) => {
      const mutant = all.get(probe.testCase);
      const turn = differingTurn(this.settings, probe.testCase, probe.original, mutant);
      return turn === undefined || mutant === undefined ? [] : [{ ...probe, mutant, turn }];
    });
  }

  private async shrink(start: Hole, asker: Asker): Promise<Hole> {
    const shrinker = new Shrinker(start.testCase, this.isValid);
    const spent = countingFromNow(asker.breakdowns);
    let best = start;
    while (!usedUp(BUDGET, spent())) {
      const batch = shrinker.nextBatch();
      if (batch.length === 0) break;
      const holes = await this.holesAmong(await this.probe(batch), asker);
      shrinker.keepFirst((candidate) => candidate === holes[0]?.testCase);
      best = holes[0] ?? best;
    }
    return best;
  }

  /** Asks both again in fresh processes, several times: an answer that depends on order or on chance proves nothing. */
  private async confirm({ testCase, original }: Hole, asker: Asker): Promise<Hole | undefined> {
    const repeats = Array.from({ length: REPEATS }, () => withTurns(testCase, turnsOf(testCase)));
    const turnOf = (answers: Answers | undefined): number | undefined =>
      differingTurn(this.settings, testCase, original, answers);
    const originals = await (await this.witness()).askAfresh(repeats);
    const isSame = (answers: Answers | undefined): boolean =>
      canBeRecorded(testCase, answers) && turnOf(answers) === undefined;
    if (!repeats.every((each) => isSame(originals.get(each)))) return undefined;
    // A crash or a hang ends the mutant's batch.
    const [mutant, ...others] = (await asker.askAfresh(repeats)).values();
    const turn = turnOf(mutant);
    if (mutant === undefined || turn === undefined || others.some((each) => turnOf(each) === undefined))
      return undefined;
    return { testCase, original, mutant, turn };
  }
}
