import type { Case } from "../judge/case.ts";
import type { Result } from "../judge/result.ts";
import type { List } from "../list.ts";
import type { Ledger } from "./ledger.ts";
import type { Run } from "./run.ts";

/** What is known of a run that stopped early. It has no report, so nothing can take it for a finished one. */
export interface PartialRun extends Pick<Run, "suite" | "details"> {
  readonly subject: string;
  /** Of the cases that were judged, in the suite's order. */
  readonly results: List<Result>;
  /** Answers that were still to come. */
  readonly unjudged: number;
}

export class CutShort extends Error {
  readonly run: PartialRun;

  constructor(run: PartialRun) {
    super("the run was cut short");
    this.run = run;
  }
}

/** Ends a run, and its subject, once enough cases have failed. */
export class Bail {
  /** The run's own signal, which this may also abort. */
  readonly signal: AbortSignal;
  private readonly controller = new AbortController();
  private readonly failed = new Set<string>();
  private readonly most: number;

  constructor(most: number, signal: AbortSignal | undefined) {
    this.most = most;
    this.signal = signal ? AbortSignal.any([signal, this.controller.signal]) : this.controller.signal;
  }

  get hasStopped(): boolean {
    return this.controller.signal.aborted;
  }

  /** Call it after each case but the last. Before the last round, a stale case may yet turn out to be a gap. */
  observe(testCase: Case, ledger: Ledger, isLastRound: boolean): void {
    const verdict = ledger.outcomeOf(testCase)?.verdict;
    if (verdict === "fail" || (verdict === "stale" && isLastRound)) this.failed.add(testCase.id);
    if (this.failed.size >= this.most) this.controller.abort();
  }
}
