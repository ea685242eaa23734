import { setImmediate } from "node:timers/promises";
import { InvigilError, isInvigilError } from "../../errors.ts";
import { type Answers, hasValue, oracleFor, passes } from "../../explore/answers.ts";
import type { Breakdowns } from "../../explore/budget.ts";
import { withTurns } from "../../explore/inputs.ts";
import { type Agreement, replied, type Split, splitOf } from "../../explore/split.ts";
import type { Covering } from "../../gaps/matching.ts";
import { groupBy } from "../../group-by.ts";
import { type Case, oraclesOf, turnsOf } from "../../judge/case.ts";
import { judgeCase } from "../../judge/judge.ts";
import { isFailing } from "../../judge/result.ts";
import { once } from "../../once.ts";
import type { ProjectSubject } from "../../project/subjects.ts";
import { type Executor, type Job, openExecutor } from "../../run/executor.ts";
import { rulesFor } from "../../run/judging.ts";
import { secretsOf } from "../../secrets/secrets.ts";
import { type Answer, isReply, type Reply } from "../../subject/answer.ts";
import { transportOf } from "../../subject/connect.ts";
import type { Findings } from "../../subject/subject.ts";
import type { Suite } from "../../suite/suite.ts";
import { type SlowInput, SlowInputs } from "./slow-inputs.ts";

export type ComparedSubject = Pick<ProjectSubject, "subject" | "options">;

/** Counts of how one subject answered. */
interface SubjectStats {
  /** Inputs to which it replied, and another subject did too. */
  compared: number;
  replied: number;
  gaveValue: boolean;
  /** The first skip or breakdown. */
  firstNonReply?: Answer;
}

/** The subjects that are compared, all kept running. */
export interface ComparedSubjects {
  readonly names: readonly string[];
  readonly stats: readonly SubjectStats[];
  readonly agreement: Agreement;
  readonly breakdowns: Breakdowns;
  /** While this holds, nothing is asked. */
  readonly hasStopped: boolean;
  /** Asks every subject at once, each in one pipelined batch. A case that a stop has left unanswered has no groups. */
  ask(cases: readonly Case[], onTimeout?: (testCase: Case) => void): Promise<Split[]>;
  /** For each subject, the ids of the cases that it would fail in a run under its gaps. */
  failing(cases: readonly Case[], gaps: readonly Covering[]): Promise<Set<string>[]>;
  /** Kills the subjects, in the middle of a batch if need be. */
  stop(): void;
  /** Starts them again after a stop, for this long. */
  resume(ms: number): Promise<void>;
  close(): Promise<Findings[]>;
}

const UNANSWERED: Split = { groups: [], turn: 0 };
/** A signal waits while answers are compared, which a suite's judge or normalizer can make slow. */
const PAUSE_AFTER_MS = 1000;

/** Each batch reports its problems anew. */
const distinct = (findings: Findings): Findings => ({
  ...findings,
  problems: Array.from(groupBy(findings.problems, ({ message }) => message).values(), ([first]) => first),
});

export async function openSubjects(
  job: Pick<Job, "suite" | "cases">,
  members: readonly ComparedSubject[],
  errorNames: boolean,
  onSlow: (subject: string, input: SlowInput) => void,
): Promise<ComparedSubjects> {
  const commands = members.map(({ subject }) =>
    secretsOf([subject], job.suite.files).text(subject.name ?? subject.url ?? subject.command.join(" ")),
  );
  let controller = new AbortController();
  const start = async (): Promise<Executor[]> => {
    const { signal } = controller;
    const started = await Promise.allSettled(
      members.map(({ subject, options }) => openExecutor({ ...job, subject, options: { ...options, signal } })),
    );
    const opened = started.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
    for (const [at, each] of started.entries()) {
      if (each.status === "fulfilled") continue;
      await Promise.all(opened.map((executor) => executor.close()));
      if (!isInvigilError(each.reason)) throw each.reason;
      throw new InvigilError(`${commands[at]}: ${each.reason.message}`, { hint: each.reason.hint });
    }
    return opened;
  };
  const first = await start();
  let executors = first;
  const closeFirst = once(() => Promise.all(first.map((executor) => executor.close().then(distinct))));
  /** Does some work with each subject. A stop ends that without an error. */
  const withEach = async (work: (executor: Executor, at: number) => Promise<unknown>): Promise<void> => {
    const { signal } = controller;
    const unlessStopped = (error: unknown): void => {
      if (!signal.aborted) throw error;
    };
    if (!signal.aborted) await Promise.all(executors.map((executor, at) => work(executor, at).catch(unlessStopped)));
  };
  const greeted = members.map(({ subject }, at) => subject.name ?? executors[at]?.greeting?.name ?? commands[at]);
  const isUnique = (list: readonly unknown[], at: number): boolean => list.filter((x) => x === list[at]).length === 1;
  const names = commands.map((command, at) =>
    isUnique(greeted, at) ? `${greeted[at]}` : isUnique(commands, at) ? command : `${command} (${at + 1})`,
  );
  const agreement = { errorNames, judgedAlike: judgeOf(job.suite, errorNames) };
  const stats = names.map((): SubjectStats => ({ compared: 0, replied: 0, gaveValue: false }));
  const breakdowns = { crashes: 0, timeouts: 0 };
  const timers = members.map(({ subject }) => new SlowInputs(transportOf(subject).processPerCase));

  const count = (own: SubjectStats, answers: Answers, isCompared: boolean): void => {
    const last = answers.at(-1) as Answer;
    own.gaveValue ||= hasValue(answers);
    if (isReply(last)) own.replied++;
    else own.firstNonReply ??= last;
    if (isReply(last) && isCompared) own.compared++;
    if (last.type !== "breakdown") return;
    if (last.reason === "timeout") breakdowns.timeouts++;
    if (last.reason === "crash" || last.reason === "protocol") breakdowns.crashes++;
  };
  const ask: ComparedSubjects["ask"] = async (cases, onTimeout) => {
    // Drop the oracles, or the cases that `sameAs` and `differsFrom` name would be asked too.
    const questions = cases.map((testCase) => withTurns(testCase, turnsOf(testCase)));
    const bySubject = members.map(() => new Map<Case, Answers>());
    await withEach(async (executor, at) => {
      const timer = timers[at] as SlowInputs;
      await timer.ask(executor, questions, { answered: (one, { answers }) => bySubject[at]?.set(one, answers) });
      const slow = await timer.find(executor);
      if (slow) onSlow(names[at] as string, slow);
    });
    const splits = cases.map(() => UNANSWERED);
    let paused = performance.now();
    for (const [at, testCase] of cases.entries()) {
      const all = bySubject.map((answers) => answers.get(questions[at] as Case));
      if (controller.signal.aborted && all.includes(undefined)) continue;
      const split = splitOf(testCase, all, agreement);
      splits[at] = split;
      const isCompared = split.groups.filter(replied).flatMap(({ subjects }) => subjects).length > 1;
      const { timeouts } = breakdowns;
      for (const [subject, own] of stats.entries()) if (all[subject]) count(own, all[subject], isCompared);
      if (breakdowns.timeouts > timeouts) onTimeout?.(testCase);
      if (performance.now() - paused < PAUSE_AFTER_MS) continue;
      // The first may come before the event loop has looked for signals.
      await setImmediate().then(() => setImmediate());
      if (controller.signal.aborted) break;
      paused = performance.now();
    }
    return splits;
  };
  const failing: ComparedSubjects["failing"] = async (cases, gaps) => {
    const ids = members.map(() => new Set<string>());
    await withEach(({ ask }, at) => {
      const { subject, options } = members[at] as ComparedSubject;
      const rules = rulesFor(job.suite, subject, gaps[at] as Covering);
      return ask(cases, {
        answered: (one, attempt) => {
          const { verdict } = judgeCase(one, attempt, rules).outcome;
          if (verdict !== "stale" && isFailing(verdict, options.strict)) ids[at]?.add(one.id);
        },
      });
    });
    return ids;
  };
  return {
    names,
    stats,
    agreement,
    breakdowns,
    ask,
    failing,
    get hasStopped() {
      return controller.signal.aborted;
    },
    stop: () => controller.abort(),
    async resume(ms) {
      await closeFirst();
      controller = new AbortController();
      setTimeout(() => controller.abort(), ms).unref();
      // What has been found must not be lost to a subject that won't start again.
      executors = await start().catch(() => []);
      if (executors.length === 0) controller.abort();
    },
    async close() {
      if (executors !== first) {
        controller.abort();
        await Promise.all(executors.map((executor) => executor.close()));
      }
      return closeFirst();
    },
  };
}

/** Uses the suite's judge to decide whether two answers are equivalent, unless it needs custom oracles or data. */
function judgeOf(suite: Suite, errorNames: boolean): Agreement["judgedAlike"] {
  const hasOwnOracles = (testCase: Case): boolean =>
    testCase.data !== undefined || oraclesOf(testCase).some(({ custom }) => custom !== undefined);
  if (!suite.judge || suite.cases.some(hasOwnOracles)) return () => false;
  const accepts = (testCase: Case, expected: readonly Reply[], actual: Answers): boolean => {
    const [opening, ...turns] = turnsOf(testCase).map((turn, at) => {
      const reply = expected[at];
      const isAnyRefusal = reply?.type === "refusal" && !errorNames;
      return { ...turn, expect: isAnyRefusal ? { error: true as const } : reply && oracleFor(reply, undefined) };
    });
    return passes(suite, { ...testCase, ...opening, turns: testCase.turns && turns }, actual);
  };
  return (testCase, a, b) =>
    a.every(isReply) &&
    b.every(isReply) &&
    a.every(({ type }, at) => type === b[at]?.type) &&
    accepts(testCase, a, b) &&
    accepts(testCase, b, a);
}
