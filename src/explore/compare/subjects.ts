import { InvigilError, isInvigilError } from "../../errors.ts";
import { type Case, oraclesOf, turnsOf } from "../../judge/case.ts";
import { type Executor, openExecutor } from "../../run/executor.ts";
import { type Answer, isReply, type Reply } from "../../subject/answer.ts";
import type { ConnectOptions, Findings, Subject } from "../../subject/subject.ts";
import type { Suite } from "../../suite/suite.ts";
import { type Answers, hasValue, oracleFor } from "../answers.ts";
import { withTurns } from "../inputs.ts";
import { passes } from "../passes.ts";
import { type Agreement, replied, type Split, splitOf } from "./split.ts";

export interface ComparedSubject {
  readonly subject: Subject;
  readonly options: ConnectOptions;
}

/** Counts of how one subject answered. */
interface SubjectStats {
  /** Inputs to which it replied, and another subject did too. */
  compared: number;
  replied: number;
  gaveValue: boolean;
  crashes: number;
  timeouts: number;
  /** The first skip or breakdown. */
  firstNonReply?: Answer;
}

/** The subjects that are compared, all kept running. */
export class ComparedSubjects {
  readonly names: readonly string[];
  readonly stats: readonly SubjectStats[];
  private readonly executors: readonly Executor[];
  private readonly agreement: Agreement;

  static async open(
    suite: Suite,
    cases: readonly Case[],
    members: readonly ComparedSubject[],
    errorNames: boolean,
  ): Promise<ComparedSubjects> {
    const commands = members.map(({ subject }) => subject.name ?? subject.command.join(" "));
    const started = await Promise.allSettled(members.map((each) => openExecutor({ ...each, suite, cases })));
    const executors = started.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
    for (const [at, each] of started.entries()) {
      if (each.status === "fulfilled") continue;
      await Promise.all(executors.map((executor) => executor.close()));
      if (!isInvigilError(each.reason)) throw each.reason;
      throw new InvigilError(`${commands[at]}: ${each.reason.message}`, { hint: each.reason.hint });
    }
    const greeted = members.map(({ subject }, at) => subject.name ?? executors[at]?.greeting?.name ?? commands[at]);
    const isUnique = (list: readonly unknown[], at: number): boolean => list.filter((x) => x === list[at]).length === 1;
    const names = commands.map((command, at) =>
      isUnique(greeted, at) ? `${greeted[at]}` : isUnique(commands, at) ? command : `${command} (${at + 1})`,
    );
    return new ComparedSubjects(names, executors, { errorNames, judgedAlike: judgeOf(suite, errorNames) });
  }

  private constructor(names: readonly string[], executors: readonly Executor[], agreement: Agreement) {
    this.names = names;
    this.executors = executors;
    this.agreement = agreement;
    this.stats = names.map(() => ({ compared: 0, replied: 0, gaveValue: false, crashes: 0, timeouts: 0 }));
  }

  /** The answers so far that cost a new process, or a whole timeout. */
  get breakdowns(): { readonly crashes: number; readonly timeouts: number } {
    const sum = (key: "crashes" | "timeouts"): number => this.stats.reduce((all, each) => all + each[key], 0);
    return { crashes: sum("crashes"), timeouts: sum("timeouts") };
  }

  /** Asks every subject at once, each in one pipelined batch. */
  async ask(cases: readonly Case[]): Promise<Split[]> {
    // Drop the oracles, or the cases that `sameAs` and `differsFrom` name would be asked too.
    const questions = cases.map((testCase) => withTurns(testCase, turnsOf(testCase)));
    const bySubject = await Promise.all(
      this.executors.map(async (executor) => {
        const all = new Map<Case, Answers>();
        await executor.ask(questions, { answered: (question, answers) => all.set(question, answers) });
        return all;
      }),
    );
    return cases.map((testCase, at) => {
      const all = bySubject.map((answers) => answers.get(questions[at] as Case));
      const split = splitOf(testCase, all, this.agreement);
      this.count(all, split);
      return split;
    });
  }

  close(): Promise<Findings[]> {
    return Promise.all(this.executors.map((executor) => executor.close()));
  }

  private count(all: readonly (Answers | undefined)[], { groups }: Split): void {
    const repliers = groups.filter(replied).flatMap(({ subjects }) => subjects);
    for (const [at, stats] of this.stats.entries()) {
      const last = all[at]?.at(-1);
      if (last === undefined) continue;
      stats.gaveValue ||= hasValue(all[at] ?? []);
      if (isReply(last)) {
        stats.replied++;
        if (repliers.length > 1) stats.compared++;
        continue;
      }
      stats.firstNonReply ??= last;
      if (last.type !== "breakdown") continue;
      if (last.reason === "timeout") stats.timeouts++;
      if (last.reason === "crash" || last.reason === "protocol") stats.crashes++;
    }
  }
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
