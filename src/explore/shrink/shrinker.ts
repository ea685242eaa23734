import type { Case } from "../../judge/case.ts";
import { CHEAP_LENGTH, costOf } from "../cost.ts";
import { questionOf } from "../inputs.ts";
import { smallerCases } from "./smaller.ts";

/** The limit on cheap candidates for one case, of which a few hundred are usual. A long one counts as several. */
const MAX_TRIES = 5000;
/** Making this many cheap candidates counts as one try. Most of those of a long input are skipped, and never asked. */
const MADE_PER_TRY = 1000;
/** The largest batch of candidates. Those after the first success are wasted, so batches grow only on failure. */
const MAX_BATCH = 32;

/**
 * Shrinks one case. The caller asks the subjects, so that the candidates of many cases can share a batch. fast-check's
 * shrinker cannot do that: it needs each candidate's result before it gives the next.
 */
export class Shrinker {
  best: Case;
  /** No step makes `best` smaller. */
  isMinimal = false;
  private readonly isValid: (candidate: Case, best: Case) => boolean;
  private readonly tried = new Set<string>();
  private candidates: Iterator<Case>;
  private spent = 0;
  private bestLength: number;
  private position = 0;
  private batchSize = 1;
  /** Whether this pass started partway through the candidates, so that the earlier ones are still to be tried. */
  private resumed = false;
  private batch = new Map<Case, number>();

  constructor(start: Case, isValid: (candidate: Case, best: Case) => boolean) {
    this.best = start;
    this.isValid = isValid;
    this.candidates = smallerCases(start);
    const question = questionOf(start);
    this.tried.add(question);
    this.bestLength = question.length;
  }

  /** The next candidates. None means that the search is over. */
  nextBatch(limit: number = this.batchSize): Case[] {
    this.batch = new Map();
    const questions = new Set<string>();
    let length = 0;
    while (this.batch.size < limit && length < MAX_BATCH * CHEAP_LENGTH && this.spent < MAX_TRIES) {
      const { done, value: candidate } = this.make();
      if (done && !this.resumed) break;
      if (done) {
        this.restart(0);
        continue;
      }
      const question = questionOf(candidate);
      if (!this.tried.has(question) && !questions.has(question) && this.isValid(candidate, this.best)) {
        this.batch.set(candidate, this.position);
        length += question.length;
      }
      questions.add(question);
      this.position++;
    }
    this.isMinimal = this.batch.size === 0 && this.spent < MAX_TRIES;
    return [...this.batch.keys()];
  }

  /** Keeps the first candidate of the last batch that still reproduces the disagreement. */
  keepFirst(reproduces: (candidate: Case) => boolean): void {
    for (const [candidate, position] of this.batch) {
      const question = questionOf(candidate);
      this.tried.add(question);
      this.spent += Math.ceil(question.length / CHEAP_LENGTH);
      if (!reproduces(candidate)) continue;
      this.best = candidate;
      this.bestLength = question.length;
      this.batchSize = 1;
      // The steps that have just failed would mostly fail again, so they wait for the next pass.
      this.restart(position);
      return;
    }
    this.batchSize = Math.min(2 * this.batchSize, MAX_BATCH);
  }

  private make(): IteratorResult<Case> {
    this.spent += costOf(this.bestLength, CHEAP_LENGTH) / MADE_PER_TRY;
    return this.candidates.next();
  }

  private restart(position: number): void {
    this.candidates = smallerCases(this.best);
    this.resumed = position > 0;
    this.position = 0;
    while (this.position < position && this.spent < MAX_TRIES && !this.make().done) this.position++;
  }
}
