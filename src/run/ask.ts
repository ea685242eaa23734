// Asks a run's cases, round by round, and has each judged as its answers come.
import type { Case } from "../judge/case.ts";
import { judgeCase } from "../judge/judge.ts";
import { isFailing, type Result } from "../judge/result.ts";
import { shuffled } from "../select/shuffle.ts";
import { SETTINGS } from "../settings/table.ts";
import { capabilitiesOf } from "../subject/connect.ts";
import type { Findings } from "../subject/subject.ts";
import { type Executor, execute, type Sink } from "./executor.ts";
import { Ledger } from "./ledger.ts";
import type { Prepared, RunControls } from "./run.ts";
import { Stopwatch } from "./stopwatch.ts";
import { UnusedPointers } from "./unused-pointers.ts";
import { RunWarnings } from "./warnings.ts";

export interface Asked extends Pick<Executor, "greeting" | "plan"> {
  readonly findings: Findings;
  readonly ledger: Ledger;
  readonly warnings: RunWarnings;
  readonly pointers: UnusedPointers;
  readonly stopwatch: Stopwatch;
  /** If `bail` stopped the run, the answers that were still to come. */
  readonly unjudged: number | undefined;
}

export async function askAndJudge(prepared: Prepared, controls: RunControls): Promise<Asked> {
  const { suite, subject, settings, cases, isSelected, rules } = prepared;
  const { repeat = SETTINGS.repeat.default, shuffle, strict, onProgress } = settings;
  const ledger = new Ledger(suite, repeat > 1 || suite.nativeReport !== undefined, strict);
  const [warnings, pointers] = [new RunWarnings(), new UnusedPointers()];
  const stopwatch = new Stopwatch(suite.byId, capabilitiesOf(subject).processPerCase);
  const { bail, first } = controls;
  const failed = new Set<string>();
  // Ends the run, and its subject, once `bail` cases have failed.
  const stop = new AbortController();
  let [round, done, total] = [1, 0, cases.length * repeat];

  const sink: Sink = {
    answered(testCase, attempt) {
      if (stop.signal.aborted) return;
      stopwatch.answered(testCase);
      const judgement = judgeCase(testCase, attempt, rules);
      const earlier = round > 1 ? ledger.outcomeOf(testCase) : undefined;
      warnings.observe(
        testCase,
        attempt,
        judgement.outcome,
        earlier && { outcome: earlier, answers: ledger.answersOf(testCase) },
      );
      pointers.observe(testCase, attempt.answers);
      ledger.add(testCase, attempt, judgement);
      done++;
      onProgress?.({ done, total, failing: ledger.failing });
      if (bail === undefined || done >= total) return;
      const verdict = ledger.outcomeOf(testCase)?.verdict;
      // Before the last round, a stale case may yet turn out to be a gap.
      if (isFailing(verdict, strict) && (verdict !== "stale" || round >= repeat)) failed.add(testCase.id);
      if (failed.size >= bail) stop.abort();
    },
    setAside: (testCase, why) => ledger.setAside(testCase, why),
  };
  const stopHashing = ledger.hashAhead();
  const askRounds = async (executor: Executor): Promise<void> => {
    stopHashing();
    const { plan } = executor;
    const ask: Executor["ask"] = (some, to) => executor.ask(stopwatch.timing(ledger.hashing(some)), to);
    for (const testCase of suite.cases.toCheck()) if (plan.setAside(testCase) && isSelected(testCase)) total -= repeat;
    for (; round <= repeat; round++) {
      let order = shuffle === undefined ? cases : shuffled(cases, `${shuffle}/${round}`);
      if (round === 1 && first) {
        // These are asked by themselves, so that no other case can delay their verdicts.
        const isFirst = (testCase: Case): boolean => first.ids.has(testCase.id) && !plan.setAside(testCase);
        const early = order.filter(isFirst);
        const answered: Sink["answered"] = (testCase, attempt) => {
          sink.answered(testCase, attempt);
          // A run that has been cut short judges no more.
          if (ledger.outcomeOf(testCase)) first.judged(ledger.resultOf(testCase), early.length);
        };
        if (early.length > 0) await ask(early, { answered });
        order = order.filter((testCase) => !isFirst(testCase));
      }
      const asked = order.length > 0 && !stop.signal.aborted ? await ask(order, sink) : 0;
      if (asked === 0 && done === 0) throw plan.nothingAsked(cases);
    }
  };

  const signal = bail === undefined ? settings.signal : AbortSignal.any([settings.signal ?? [], stop.signal].flat());
  const job = { suite, cases, subject, options: { ...settings, signal } };
  const { greeting, plan, ...findings } = await execute(job, (executor) =>
    askRounds(executor).catch((error: unknown) => {
      if (!stop.signal.aborted) throw error;
    }),
  ).finally(stopHashing);
  const unjudged = stop.signal.aborted ? total - done : undefined;
  return { greeting, plan, findings, ledger, warnings, pointers, stopwatch, unjudged };
}

export interface FirstCases {
  readonly ids: ReadonlySet<string>;
  /** `total` is how many of the ids are asked. */
  judged(result: Result, total: number): void;
}
