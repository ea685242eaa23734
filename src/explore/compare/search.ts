import { sha256 } from "../../json/digest.ts";
import type { Case } from "../../judge/case.ts";
import { questionOf } from "../inputs.ts";
import type { Random } from "../vary/random.ts";
import { disagrees, replied, type Split } from "./split.ts";
import type { ComparedSubjects } from "./subjects.ts";
import { Symptoms } from "./symptoms.ts";
import { shapeOf } from "./traits.ts";

/** An input on which the subjects disagree. */
export interface Disagreement {
  readonly testCase: Case;
  readonly split: Split;
  /** 0 for a case of the suite itself; otherwise how many variations had been asked, with this one. */
  readonly after: number;
}

/** A hang costs two timeouts and a crash two new processes, so the search stops after this many. */
const MAX_TIMEOUTS = 4;
const MAX_CRASHES = 100;
/** Batches grow while nothing hangs. Changing their sizes changes which inputs a seed gives. */
const FIRST_BATCH = 16;
const LARGEST_BATCH = 1024;
/** Attempts to make each case of a batch. If the batch is still mostly empty, the variations have run out. */
const TRIES = 20;
/** A variation may be twice as long as the suite's longest case, plus this many characters. */
const EXTRA_LENGTH = 500;

interface Bases {
  /** Cases on which the subjects agree. Varying any other would mostly repeat its disagreement. */
  readonly agreeing: Case[];
  readonly others: Case[];
  /** Variations whose answer had a shape not seen before. */
  readonly novel: Case[];
}

/** Asks the suite's cases, then variations of them, and keeps those on which the subjects disagree. */
export class Search {
  readonly disagreements: Disagreement[] = [];
  readonly symptoms = new Symptoms();
  varied = 0;
  /** How many inputs got replies from two subjects or more, or a disagreement. */
  compared = 0;
  private readonly subjects: ComparedSubjects;
  private readonly bases = new Map<string, Bases>();
  private readonly asked = new Set<string>();
  private readonly shapes = new Set<string>();
  private longest = 0;

  constructor(subjects: ComparedSubjects) {
    this.subjects = subjects;
  }

  async askOwn(cases: readonly Case[]): Promise<void> {
    for (const [at, split] of (await this.subjects.ask(cases)).entries()) {
      const testCase = cases[at] as Case;
      const question = questionOf(testCase);
      this.asked.add(sha256(question));
      this.longest = Math.max(this.longest, question.length);
      this.isNovel(testCase, split);
      this.symptoms.learn(testCase, split);
      const agreed = this.record(testCase, split, 0);
      // If fewer than two subjects answer a case, its variations give nothing to compare either.
      if (split.groups.flatMap(({ subjects }) => subjects).length < 2) continue;
      const bases = this.bases.get(testCase.kind) ?? { agreeing: [], others: [], novel: [] };
      this.bases.set(testCase.kind, bases);
      (agreed ? bases.agreeing : bases.others).push(testCase);
    }
  }

  /** Asks up to `total` variations. Returns the reason if it stops early. */
  async askVaried(
    total: number,
    random: Random,
    vary: (base: Case) => Case | undefined,
    onBatch: () => void,
  ): Promise<"exhausted" | "timeouts" | "crashes" | undefined> {
    const start = { ...this.subjects.breakdowns };
    for (let size = FIRST_BATCH; this.varied < total; onBatch()) {
      const before = { ...this.subjects.breakdowns };
      if (before.timeouts - start.timeouts >= MAX_TIMEOUTS) return "timeouts";
      if (before.crashes - start.crashes >= MAX_CRASHES) return "crashes";
      const made = this.makeBatch(size, random, vary);
      const batch = made.slice(0, total - this.varied);
      for (const [at, split] of (await this.subjects.ask(batch)).entries()) {
        const testCase = batch[at] as Case;
        const agreed = this.record(testCase, split, ++this.varied);
        if (agreed && this.isNovel(testCase, split)) this.bases.get(testCase.kind)?.novel.push(testCase);
      }
      if (made.length < size / 4 && this.varied < total) return "exhausted";
      const { timeouts, crashes } = this.subjects.breakdowns;
      if (timeouts > before.timeouts) size = FIRST_BATCH;
      else if (crashes - before.crashes < FIRST_BATCH) size = Math.min(2 * size, LARGEST_BATCH);
    }
    return undefined;
  }

  private makeBatch(size: number, random: Random, vary: (base: Case) => Case | undefined): Case[] {
    const kinds = [...this.bases.values()];
    const batch: Case[] = [];
    for (let tries = 0; batch.length < size && tries < TRIES * size && kinds.length > 0; tries++) {
      const { agreeing, others, novel } = random.pick(kinds) as Bases;
      const among = (cases: readonly Case[], weight: number) =>
        [cases.length > 0 ? weight : 0, () => random.pick(cases) as Case] as const;
      const testCase = vary(random.choose(among(agreeing, 14), among(novel, 5), among(others, 1)));
      const question = testCase && questionOf(testCase);
      if (!testCase || !question || question.length > 2 * this.longest + EXTRA_LENGTH) continue;
      if (this.asked.size < this.asked.add(sha256(question)).size) batch.push(testCase);
    }
    return batch;
  }

  /** Records a case's outcome. Returns true if the subjects were compared and agree. */
  private record(testCase: Case, split: Split, after: number): boolean {
    const agreed = !disagrees(split) && split.groups.some((group) => replied(group) && group.subjects.length > 1);
    if (disagrees(split)) this.disagreements.push({ testCase, split, after });
    if (agreed || disagrees(split)) this.compared++;
    return agreed;
  }

  private isNovel({ kind }: Case, { groups }: Split): boolean {
    return this.shapes.size < this.shapes.add(`${kind} ${shapeOf(groups[0]?.answers ?? [])}`).size;
  }
}
