// Finds an input that holds a search up. Times only ever lead to a warning, so they cannot change what a seed asks.
import type { Case } from "../../judge/case.ts";
import type { Executor, Sink } from "../../run/executor.ts";

export interface SlowInput {
  readonly testCase: Case;
  readonly ms: number;
}

/** An input is slow if it takes this long, and this many times as long as most. */
const [SLOW_MS, SLOWER] = [250, 20];
/** Each look asks a slow input once more. */
const MOST_LOOKS = 3;
/** An adapter may write answers together, so the slow one may be any of so many after a silence. */
const MOST_SUSPECTS = 200;

/** Times one subject's answers. */
export class SlowInputs {
  private readonly processPerCase: boolean;
  private readonly namedKinds = new Set<string>();
  private looks = 0;
  /** Of the last batch, in the order of its answers. */
  private times: (SlowInput & { readonly isReply: boolean })[] = [];

  constructor(processPerCase: boolean) {
    this.processPerCase = processPerCase;
  }

  /** Asks a batch. A long-lived process works through its requests in turn, so there a time starts at the answer before. */
  async ask({ ask }: Executor, cases: readonly Case[], sink: Sink): Promise<void> {
    const starts = new Map<Case, number>();
    let lastAnswer = performance.now();
    function* started(): Generator<Case> {
      for (const testCase of cases) {
        starts.set(testCase, performance.now());
        yield testCase;
      }
    }
    this.times = [];
    await ask(this.processPerCase ? started() : cases, {
      answered: (testCase, attempt) => {
        const [start, last] = [starts.get(testCase) ?? lastAnswer, attempt.answers.at(-1)];
        lastAnswer = performance.now();
        const isReply = last?.type !== "breakdown" || last.reason === "fault";
        this.times.push({ testCase, ms: lastAnswer - start, isReply });
        sink.answered(testCase, attempt);
      },
    });
  }

  /** An input of the last batch that is also slow when it is asked alone, unless one of its kind has been given already. */
  async find({ ask }: Executor): Promise<SlowInput | undefined> {
    const { times, namedKinds } = this;
    if (this.looks >= MOST_LOOKS || !times.some(({ ms }) => ms >= SLOW_MS)) return undefined;
    // A crash or a hang is reported as such, and delays the answers around it.
    if (!times.every(({ isReply }) => isReply)) return undefined;
    const usual = times.map(({ ms }) => ms).sort((a, b) => a - b)[(times.length - 1) >> 1] as number;
    const limit = Math.max(SLOW_MS, SLOWER * usual);
    const first = times.findIndex(({ ms, testCase }) => ms >= limit && !namedKinds.has(testCase.kind));
    if (first === -1) return undefined;
    this.looks++;
    for (const { testCase } of times.slice(first, first + (this.processPerCase ? 1 : MOST_SUSPECTS))) {
      if (namedKinds.has(testCase.kind)) continue;
      const start = performance.now();
      await ask([testCase], { answered() {} });
      const ms = performance.now() - start;
      if (ms < limit / 2) continue;
      namedKinds.add(testCase.kind);
      return { testCase, ms };
    }
    return undefined;
  }
}
