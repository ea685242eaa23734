import type { Case } from "../../judge/case.ts";
import { questionOf } from "../question.ts";
import { smallerCases } from "./smaller.ts";

/** Candidates for one case. A few hundred are usual; this ends the search on a large input that resists. */
const MOST_TRIES = 5000;
/** Candidates after the first success are wasted, so an offer grows to this only while none succeeds. */
const WIDEST = 32;

/**
 * The search for a minimal form of one case. It asks nobody itself, so that the candidates of many can travel in one
 * batch: fast-check's shrinker wants a verdict on each before it gives the next.
 */
export class Shrinker {
  best: Case;
  /** No step makes `best` smaller. */
  isMinimal = false;
  private readonly admits: (testCase: Case) => boolean;
  private readonly tried = new Set<string>();
  private candidates: Iterator<Case>;
  private position = 0;
  private width = 1;
  /** Whether the candidates were taken up in the middle, so that the earlier ones are still to be tried. */
  private resumed = false;
  private offered = new Map<Case, number>();

  constructor(start: Case, admits: (testCase: Case) => boolean) {
    this.best = start;
    this.admits = admits;
    this.candidates = smallerCases(start);
    this.tried.add(questionOf(start));
  }

  /** The next candidates. None means that the search is over. */
  offer(most: number = this.width): Case[] {
    this.offered = new Map();
    const questions = new Set<string>();
    while (this.offered.size < most && this.tried.size < MOST_TRIES) {
      const { done, value: candidate } = this.candidates.next();
      if (done && !this.resumed) break;
      if (done) {
        this.restart(0);
        continue;
      }
      const question = questionOf(candidate);
      if (!this.tried.has(question) && !questions.has(question) && this.admits(candidate)) {
        this.offered.set(candidate, this.position);
      }
      questions.add(question);
      this.position++;
    }
    this.isMinimal = this.offered.size === 0 && this.tried.size < MOST_TRIES;
    return [...this.offered.keys()];
  }

  /** Takes the first of the offered candidates that still shows the fault. */
  settle(stillShows: (candidate: Case) => boolean): void {
    for (const [candidate, position] of this.offered) {
      this.tried.add(questionOf(candidate));
      if (!stillShows(candidate)) continue;
      this.best = candidate;
      this.width = 1;
      // The steps that have just failed would mostly fail again, so they wait for the next pass.
      this.restart(position);
      return;
    }
    this.width = Math.min(2 * this.width, WIDEST);
  }

  private restart(position: number): void {
    this.candidates = smallerCases(this.best);
    this.resumed = position > 0;
    for (this.position = 0; this.position < position && !this.candidates.next().done; ) this.position++;
  }
}
