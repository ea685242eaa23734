import { countingFromNow, usedUp } from "../../explore/budget.ts";
import { comparedSubjects, disagrees, type Split } from "../../explore/split.ts";
import { take } from "../../explore/vary/stream.ts";
import type { Case } from "../../judge/case.ts";
import { isValue } from "../../subject/answer.ts";
import type { ComparedSubjects } from "./subjects.ts";

/** An input on which the subjects disagree. */
export interface Disagreement {
  readonly testCase: Case;
  readonly split: Split;
  /** 0 for a case of the suite itself; otherwise how many variations had been asked, with this one. */
  readonly after: number;
}

type OnAnswered = (testCase: Case, split: Split, after: number) => void;

/** Why a search ended before it had asked all its variations. */
export type Stop = "exhausted" | "timeouts" | "crashes" | "time" | "interrupted";

/** A hang costs two timeouts and a crash two new processes, so the search stops after this many. */
const BUDGET = { timeouts: 32, crashes: 100 };
/** One operation that hangs, as on a huge count, must not end the search of the others. */
const HANGS_OF_A_KIND = 4;
/** Batches grow while nothing hangs. */
const FIRST_BATCH = 16;
const LARGEST_BATCH = 1024;

/** Asks the suite's cases, then variations of them, and keeps those on which the subjects disagree. */
export class DisagreementSearch {
  readonly disagreements: Disagreement[] = [];
  varied = 0;
  /** How many variations got a value from some subject, and how many got only refusals. */
  valued = 0;
  refused = 0;
  /** How many inputs got replies from two subjects or more, or a disagreement. */
  compared = 0;
  /** The subjects, by position, that were compared on some variation. */
  readonly reached = new Set<number>();
  /** The kinds that were given up since their variations time out, and how many variations that left unasked. */
  readonly givenUp = { kinds: new Set<string>(), variations: 0 };
  private readonly hangsByKind = new Map<string, number>();
  private readonly subjects: ComparedSubjects;
  private readonly onAnswered: OnAnswered;

  constructor(subjects: ComparedSubjects, onAnswered: OnAnswered) {
    [this.subjects, this.onAnswered] = [subjects, onAnswered];
  }

  async askOwn(cases: readonly Case[]): Promise<void> {
    for (const { kind } of cases) this.hangsByKind.set(kind, 0);
    for (const [at, split] of (await this.subjects.ask(cases)).entries()) this.record(cases[at] as Case, split, 0);
  }

  /** Asks up to `cases` variations, for up to `seconds`, which include the time that `onBatch` takes. */
  async askVaried(
    variations: Iterator<Case, void>,
    { cases, seconds = Infinity }: { readonly cases: number; readonly seconds?: number | undefined },
    onBatch: () => Promise<void>,
  ): Promise<Stop | undefined> {
    const deadline = performance.now() + 1000 * seconds;
    const spent = { timeouts: 0, crashes: 0 };
    const { givenUp } = this;
    const left = (): number => cases - this.varied - givenUp.variations;
    for (let size = FIRST_BATCH; left() > 0; ) {
      const stop = this.subjects.hasStopped ? "interrupted" : usedUp(BUDGET, spent);
      if (stop) return stop;
      if (givenUp.kinds.size === this.hangsByKind.size) return "timeouts";
      const started = performance.now();
      const wanted = Math.min(size, left());
      const taken = take(variations, wanted);
      const batch = taken.filter(({ kind }) => !givenUp.kinds.has(kind));
      givenUp.variations += taken.length - batch.length;
      const inBatch = countingFromNow(this.subjects.breakdowns);
      for (const [at, split] of (await this.subjects.ask(batch, (hung) => this.noteHang(hung))).entries()) {
        if (this.subjects.hasStopped && split.groups.length === 0) continue;
        this.record(batch[at] as Case, split, ++this.varied);
        const last = split.groups.flatMap(({ answers }) => answers.slice(-1));
        if (last.some(isValue)) this.valued++;
        else if (last.some(({ type }) => type === "refusal")) this.refused++;
      }
      const { timeouts, crashes } = inBatch();
      spent.timeouts += timeouts;
      spent.crashes += crashes;
      if (this.subjects.hasStopped) return "interrupted";
      await onBatch();
      if (taken.length < wanted) return "exhausted";
      if (timeouts > 0) size = FIRST_BATCH;
      else if (crashes < FIRST_BATCH) size = Math.min(2 * size, LARGEST_BATCH);
      const now = performance.now();
      if (now >= deadline && left() > 0) return "time";
      // No more than fit into the time that is left, at the last batch's pace.
      size = Math.min(size, Math.ceil((wanted * (deadline - now)) / (now - started)));
    }
    return undefined;
  }

  private noteHang({ kind }: Case): void {
    const hangs = (this.hangsByKind.get(kind) ?? 0) + 1;
    this.hangsByKind.set(kind, hangs);
    if (hangs >= HANGS_OF_A_KIND) this.givenUp.kinds.add(kind);
  }

  private record(testCase: Case, split: Split, after: number): void {
    this.onAnswered(testCase, split, after);
    if (disagrees(split)) this.disagreements.push({ testCase, split, after });
    const subjects = comparedSubjects(split);
    if (subjects.length > 0) this.compared++;
    if (after > 0) for (const subject of subjects) this.reached.add(subject);
  }
}
