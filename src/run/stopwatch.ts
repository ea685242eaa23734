import type { Case } from "../judge/case.ts";
import type { CaseIndex } from "../suite/case-list.ts";

/** In seconds. They differ from run to run, so they are never part of a report. */
export interface Durations {
  readonly total: number;
  ofCase(id: string): number;
}

const now = (): number => process.uptime();

/**
 * Times a run and its cases. A long-lived process is sent requests ahead and works through them in turn, so there a
 * case's time starts at the answer before it.
 */
export class Stopwatch {
  private readonly started = now();
  /** Both by position. */
  private readonly asked: Float64Array;
  private readonly seconds: Float64Array;
  private readonly byId: CaseIndex;
  private readonly processPerCase: boolean;
  private lastAnswer = 0;

  constructor(byId: CaseIndex, processPerCase: boolean) {
    this.byId = byId;
    this.asked = new Float64Array(byId.size);
    this.seconds = new Float64Array(byId.size);
    this.processPerCase = processPerCase;
  }

  /** Starts each case's time when it is pulled. */
  *timing(cases: Iterable<Case>): Generator<Case> {
    for (const testCase of cases) {
      this.asked[this.byId.positionOf(testCase.id) as number] = now();
      yield testCase;
    }
  }

  answered(testCase: Case): void {
    const end = now();
    const position = this.byId.positionOf(testCase.id) as number;
    const start = Math.max(this.asked[position] as number, this.processPerCase ? 0 : this.lastAnswer);
    this.seconds[position] = (this.seconds[position] as number) + end - start;
    this.lastAnswer = end;
  }

  stop(): Durations {
    return { total: now() - this.started, ofCase: (id) => this.seconds[this.byId.positionOf(id) ?? -1] ?? 0 };
  }
}
