import type { Case } from "../judge/case.ts";
import type { Result } from "../judge/result.ts";
import { judgesNothing } from "../report/report.ts";

/**
 * Finds whole runs among cases that a test runner checks one at a time, in any order. A case's first result belongs to
 * the first round, its second to the second, and so on, since one loaded suite may serve several implementations.
 */
export class Rounds {
  /** How many results each case has had, by id. */
  private readonly counts: Map<string, number>;
  /** The results of each round so far, or `judged` once one of them was. */
  private readonly rounds: (Result[] | "judged")[] = [];

  constructor(selected: readonly Case[]) {
    // A test runner may leave the disabled cases out.
    const enabled = selected.filter(({ disabled }) => disabled === undefined);
    this.counts = new Map((enabled.length > 0 ? enabled : selected).map(({ id }) => [id, 0]));
  }

  /** Calls `onUnjudged` if this result completes a round in which no case was judged. */
  add(result: Result, onUnjudged: (results: readonly Result[]) => void): void {
    const round = this.counts.get(result.id);
    if (round === undefined) return;
    this.rounds[round] ??= [];
    const earlier = this.rounds[round];
    if (earlier === "judged" || !judgesNothing([result])) this.rounds[round] = "judged";
    else if (earlier.length + 1 < this.counts.size) earlier.push(result);
    else onUnjudged([...earlier, result]);
    // Not reached if that throws, so a test runner's retry fails in the same way.
    this.counts.set(result.id, round + 1);
  }
}
