import { sha256 } from "../../json/digest.ts";
import type { Case } from "../../judge/case.ts";
import { questionOf } from "../question.ts";
import type { Random } from "../vary/random.ts";
import { disagrees, replied, type Split } from "./split.ts";
import type { ComparedSubjects } from "./subjects.ts";
import { Symptoms } from "./symptoms.ts";
import { formOf } from "./traits.ts";

/** An input on which the subjects disagree. */
export interface Disagreement {
  readonly testCase: Case;
  readonly split: Split;
  /** 0 for a case of the suite itself; otherwise how many variations had been asked, with this one. */
  readonly after: number;
}

/** A hang costs two timeouts and a crash two new processes, so only so many are sat through. */
const MOST_TIMEOUTS = 4;
const MOST_CRASHES = 100;
/** Batches grow while nothing hangs. Their sizes are part of what a seed replays. */
const FIRST_BATCH = 16;
const LARGEST_BATCH = 1024;
/** Tries for each case of a batch. If they leave it mostly empty, the variations have run out. */
const TRIES = 20;
/** Characters that a variation may have beyond twice those of the suite's longest case. */
const ROOM = 500;

interface Bases {
  /** Cases on which the subjects agree. A variation of any other would mostly show the same again. */
  readonly good: Case[];
  readonly doubtful: Case[];
  /** Variations that brought a new form of answer. */
  readonly novel: Case[];
}

/** Asks the suite's cases, then variations of them, and keeps those that divide the subjects. */
export class Search {
  readonly disagreements: Disagreement[] = [];
  readonly symptoms = new Symptoms();
  varied = 0;
  /** Inputs to which two subjects or more replied, or that divided them. */
  compared = 0;
  private readonly subjects: ComparedSubjects;
  private readonly bases = new Map<string, Bases>();
  private readonly asked = new Set<string>();
  private readonly forms = new Set<string>();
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
      const agreed = this.note(testCase, split, 0);
      // A case that fewer than two subjects take on gives nothing to compare, however it is varied.
      if (split.groups.flatMap(({ subjects }) => subjects).length < 2) continue;
      const bases = this.bases.get(testCase.kind) ?? { good: [], doubtful: [], novel: [] };
      this.bases.set(testCase.kind, bases);
      (agreed ? bases.good : bases.doubtful).push(testCase);
    }
  }

  /** Gives the reason if it stops short of `total`. */
  async askVaried(
    total: number,
    random: Random,
    vary: (base: Case) => Case | undefined,
    onBatch: () => void,
  ): Promise<"exhausted" | "timeouts" | "crashes" | undefined> {
    const start = this.subjects.strain;
    for (let size = FIRST_BATCH; this.varied < total; onBatch()) {
      const before = this.subjects.strain;
      if (before.timeouts - start.timeouts >= MOST_TIMEOUTS) return "timeouts";
      if (before.crashes - start.crashes >= MOST_CRASHES) return "crashes";
      const made = this.batchOf(size, random, vary);
      const batch = made.slice(0, total - this.varied);
      for (const [at, split] of (await this.subjects.ask(batch)).entries()) {
        const testCase = batch[at] as Case;
        const agreed = this.note(testCase, split, ++this.varied);
        if (agreed && this.isNovel(testCase, split)) this.bases.get(testCase.kind)?.novel.push(testCase);
      }
      if (made.length < size / 4 && this.varied < total) return "exhausted";
      const { timeouts, crashes } = this.subjects.strain;
      if (timeouts > before.timeouts) size = FIRST_BATCH;
      else if (crashes - before.crashes < FIRST_BATCH) size = Math.min(2 * size, LARGEST_BATCH);
    }
    return undefined;
  }

  private batchOf(size: number, random: Random, vary: (base: Case) => Case | undefined): Case[] {
    const kinds = [...this.bases.values()];
    const batch: Case[] = [];
    for (let tries = 0; batch.length < size && tries < TRIES * size && kinds.length > 0; tries++) {
      const { good, doubtful, novel } = random.pick(kinds) as Bases;
      const among = (cases: readonly Case[], weight: number) =>
        [cases.length > 0 ? weight : 0, () => random.pick(cases) as Case] as const;
      const testCase = vary(random.choose(among(good, 14), among(novel, 5), among(doubtful, 1)));
      const question = testCase && questionOf(testCase);
      if (!testCase || !question || question.length > 2 * this.longest + ROOM) continue;
      if (this.asked.size < this.asked.add(sha256(question)).size) batch.push(testCase);
    }
    return batch;
  }

  /** True if the subjects were compared and agree. */
  private note(testCase: Case, split: Split, after: number): boolean {
    const agreed = !disagrees(split) && split.groups.some((group) => replied(group) && group.subjects.length > 1);
    if (disagrees(split)) this.disagreements.push({ testCase, split, after });
    if (agreed || disagrees(split)) this.compared++;
    return agreed;
  }

  private isNovel({ kind }: Case, { groups }: Split): boolean {
    return this.forms.size < this.forms.add(`${kind} ${formOf(groups[0]?.answers ?? [])}`).size;
  }
}
