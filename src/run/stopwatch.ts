import type { Case } from "../judge/case.ts";

/** In seconds. They differ from run to run, so they are never part of a report. */
export interface Durations {
  readonly total: number;
  readonly byId: ReadonlyMap<string, number>;
}

const now = (): number => process.uptime();

/**
 * Times a run and its cases. A long-lived process is sent requests ahead and works through them in turn, so there a
 * case's time starts at the answer before it.
 */
export class Stopwatch {
  private readonly started = now();
  private readonly asked = new Map<Case, number>();
  private readonly byId = new Map<string, number>();
  private readonly processPerCase: boolean;
  private lastAnswer = 0;

  constructor(processPerCase: boolean) {
    this.processPerCase = processPerCase;
  }

  /** Starts each case's time when it is pulled. */
  *timing(cases: Iterable<Case>): Generator<Case> {
    for (const testCase of cases) {
      this.asked.set(testCase, now());
      yield testCase;
    }
  }

  answered(testCase: Case): void {
    const end = now();
    const start = Math.max(this.asked.get(testCase) ?? end, this.processPerCase ? 0 : this.lastAnswer);
    this.asked.delete(testCase);
    this.byId.set(testCase.id, (this.byId.get(testCase.id) ?? 0) + end - start);
    this.lastAnswer = end;
  }

  stop(): Durations {
    return { total: now() - this.started, byId: this.byId };
  }
}
