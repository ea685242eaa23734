import type { Case } from "../../judge/case.ts";
import { questionOf } from "../question.ts";
import { smallerCases } from "./smaller.ts";

/** Candidates for one case. A few hundred are usual; this ends the search on a large input that resists. */
const MOST_TRIES = 5000;

/**
 * The search for a minimal form of one case. It asks nobody itself, so that the candidates of many can travel in one
 * batch: fast-check's shrinker wants a verdict on each before it gives the next.
 */
export class Shrinker {
  best: Case;
  private readonly admits: (testCase: Case) => boolean;
  private readonly tried = new Set<string>();
  private candidates: Iterator<Case>;
  private position = 0;
  /** Whether the candidates were taken up in the middle, so that the earlier ones are still to be tried. */
  private resumed = false;
  private offered = new Map<Case, number>();

  constructor(start: Case, admits: (testCase: Case) => boolean) {
    this.best = start;
    this.admits = admits;
    this.candidates = smallerCases(start);
    this.tried.add(questionOf(start));
  }

  /** Whether it stopped at its limit, and not at a case that no step makes smaller. */
  get gaveUp(): boolean {
    return this.tried.size > MOST_TRIES;
  }

  /** Up to so many candidates. None means that the search is over. */
  offer(most: number): Case[] {
    this.offered = new Map();
    const questions = new Set<string>();
    while (this.offered.size < most && !this.gaveUp) {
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
    return [...this.offered.keys()];
  }

  /** Takes the first of the offered candidates that still shows the fault. */
  settle(stillShows: (candidate: Case) => boolean): void {
    for (const [candidate, position] of this.offered) {
      this.tried.add(questionOf(candidate));
      if (!stillShows(candidate)) continue;
      this.best = candidate;
      // The steps that have just failed would mostly fail again, so they wait for the next pass.
      this.restart(position);
      return;
    }
  }

  private restart(position: number): void {
    this.candidates = smallerCases(this.best);
    this.resumed = position > 0;
    for (this.position = 0; this.position < position && !this.candidates.next().done; ) this.position++;
  }
}
