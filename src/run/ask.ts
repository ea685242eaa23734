// Asks a run's cases, round by round, and has each judged as its answers come.
import type { Case } from "../judge/case.ts";
import { judgeCase } from "../judge/judge.ts";
import type { Result } from "../judge/result.ts";
import type { List } from "../list.ts";
import { shuffled } from "../select/shuffle.ts";
import { SETTINGS } from "../settings/table.ts";
import { capabilitiesOf } from "../subject/connect.ts";
import type { Findings } from "../subject/subject.ts";
import { Bail } from "./bail.ts";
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
  const { repeat = SETTINGS.repeat.default, shuffle, onProgress } = settings;
  const ledger = new Ledger(suite, repeat > 1 || suite.nativeReport !== undefined);
  const [warnings, pointers] = [new RunWarnings(), new UnusedPointers()];
  const stopwatch = new Stopwatch(suite.byId, capabilitiesOf(subject).processPerCase);
  const bail = controls.bail === undefined ? undefined : new Bail(controls.bail, settings.signal);
  let [round, done, total] = [1, 0, cases.length * repeat];

  const sink: Sink = {
    answered(testCase, attempt) {
      if (bail?.hasStopped) return;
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
      if (done < total) bail?.observe(testCase, ledger, round >= repeat);
    },
    setAside: (testCase, why) => ledger.setAside(testCase, why),
  };
  const askRounds = async (executor: Executor): Promise<void> => {
    const { plan } = executor;
    const ask: Executor["ask"] = (some, to) => executor.ask(stopwatch.timing(some), to);
    for (const testCase of suite.cases.toCheck()) if (plan.setAside(testCase) && isSelected(testCase)) total -= repeat;
    for (; round <= repeat; round++) {
      let order = shuffle === undefined ? cases : shuffled(cases, `${shuffle}/${round}`);
      if (round === 1 && controls.first) order = await askFirst(controls.first, order, { ask, plan, sink, ledger });
      const asked = order.length > 0 && !bail?.hasStopped ? await ask(order, sink) : 0;
      if (asked === 0 && done === 0) throw plan.nothingAsked(cases);
    }
  };

  const job = { suite, cases, subject, options: bail ? { ...settings, signal: bail.signal } : settings };
  const {
    greeting,
    plan,
    problems,
    warnings: said,
  } = await execute(job, (executor) =>
    askRounds(executor).catch((error: unknown) => {
      if (!bail?.hasStopped) throw error;
    }),
  );
  const unjudged = bail?.hasStopped ? total - done : undefined;
  return { greeting, plan, findings: { problems, warnings: said }, ledger, warnings, pointers, stopwatch, unjudged };
}

export interface FirstCases {
  readonly ids: ReadonlySet<string>;
  /** `total` is how many of the ids are asked. */
  judged(result: Result, total: number): void;
}

type Asking = Pick<Executor, "ask" | "plan"> & { readonly sink: Sink; readonly ledger: Ledger };

/** Asks these cases by themselves, so that no other can delay their verdicts. Returns the rest. */
async function askFirst(
  { ids, judged }: FirstCases,
  cases: List<Case>,
  { ask, plan, sink, ledger }: Asking,
): Promise<List<Case>> {
  const isFirst = (testCase: Case): boolean => ids.has(testCase.id) && !plan.setAside(testCase);
  const first = cases.filter(isFirst);
  const answered: Sink["answered"] = (testCase, attempt) => {
    sink.answered(testCase, attempt);
    // A run that has been cut short judges no more.
    if (ledger.outcomeOf(testCase)) judged(ledger.resultOf(testCase), first.length);
  };
  if (first.length > 0) await ask(first, { answered });
  return cases.filter((testCase) => !isFirst(testCase));
}
