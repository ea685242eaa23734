import { InvigilError } from "../errors.ts";
import { type Case, exchangeOf, referencesOf } from "../judge/case.ts";
import type { OracleContext } from "../judge/oracles/kind.ts";
import { type Answer, renamed } from "../subject/answer.ts";
import { capabilitiesOf, connect } from "../subject/connect.ts";
import type { Task } from "../subject/request.ts";
import type { Connection, ConnectOptions, Findings, InProcessSubject, Subject } from "../subject/subject.ts";
import type { Suite } from "../suite/suite.ts";
import { type Plan, planFor, type SetAside, withReferenced } from "./plan.ts";

/** Gives the final answer of a case that others are compared with. */
export type AnswerOf = OracleContext["answerOf"];

/** Takes each case's result, in the order in which the results come. */
export interface Sink {
  /** A case that is compared with others comes only when their answers are known. */
  answered(testCase: Case, answers: readonly Answer[], answerOf: AnswerOf): void;
  setAside?(testCase: Case, why: SetAside): void;
}

export interface Job {
  readonly suite: Suite;
  /** Those that will be asked, so that one which the transport cannot carry is refused before the subject starts. */
  readonly cases: Iterable<Case>;
  readonly subject: Subject | InProcessSubject;
  readonly options: ConnectOptions;
}

/** One subject, started and ready for a suite's cases. Every command that asks a subject does it through this. */
export interface Executor extends Omit<Connection, "ask"> {
  readonly plan: Plan;
  /**
   * Pulls cases as the subject is ready for them, and pushes each result. After the cases it asks those that they are
   * compared with and that were not among them. Returns how many of the cases were asked.
   */
  ask(cases: Iterable<Case>, sink: Sink): Promise<number>;
}

/** Throws if the subject won't start. The caller must `close` it. */
export async function openExecutor(job: Job): Promise<Executor> {
  const { suite, subject, options } = job;
  const { errors } = subject;
  const { signal } = options;
  signal?.throwIfAborted();
  if (!capabilitiesOf(subject).conversations || suite.wire.dialect?.batch) refuseConversations(job);
  const connection = await connect(subject, suite.wire, options).catch((error: unknown) => {
    throw signal?.aborted ? signal.reason : error;
  });
  const plan = planFor(suite, connection.greeting?.features);

  const ask: Executor["ask"] = async (cases, sink) => {
    const finalAnswers = new Map<string, Answer | undefined>();
    const answerOf: AnswerOf = (id) => finalAnswers.get(id);
    const waiting: (readonly [Case, readonly Answer[]])[] = [];
    let asked = 0;

    const taskFor = (testCase: Case, deliver?: (answers: readonly Answer[]) => void): Task => {
      const isReferenced = suite.referenced.has(testCase.id);
      if (isReferenced) finalAnswers.set(testCase.id, undefined);
      const settle = (given: readonly Answer[]): void => {
        // An abort kills the subject, which must not be taken for a crash.
        signal?.throwIfAborted();
        const answers = errors ? given.map((answer) => renamed(answer, errors)) : given;
        if (isReferenced) finalAnswers.set(testCase.id, answers.at(-1));
        deliver?.(answers);
      };
      return { exchange: exchangeOf(testCase), settle };
    };

    function* tasks(): Generator<Task> {
      const wanted = new Set<string>();
      for (const testCase of cases) {
        const why = plan.setAside(testCase);
        if (why) {
          sink.setAside?.(testCase, why);
          continue;
        }
        asked++;
        const references = suite.referenced.size > 0 ? referencesOf(testCase) : [];
        for (const id of references) wanted.add(id);
        yield taskFor(testCase, (answers) =>
          references.length > 0 ? waiting.push([testCase, answers]) : sink.answered(testCase, answers, answerOf),
        );
      }
      for (const id of wanted) if (!finalAnswers.has(id)) yield taskFor(suite.byId.get(id) as Case);
    }

    await connection.ask(tasks()).finally(() => signal?.throwIfAborted());
    for (const [testCase, answers] of waiting) sink.answered(testCase, answers, answerOf);
    return asked;
  };
  return { ...connection, plan, ask };
}

function refuseConversations({ suite, cases, subject }: Job): void {
  for (const testCase of cases) {
    if (testCase.disabled !== undefined || !withReferenced(suite, testCase).some(({ turns }) => turns)) continue;
    if (suite.wire.dialect?.batch)
      throw new InvigilError("a dialect with batch cannot hold a conversation, and a selected case has turns");
    const message = `the ${(subject as Subject).transport} transport cannot hold a conversation, and a selected case has turns`;
    throw new InvigilError(message, { hint: "Select the other cases, or write an adapter: invigil init starts one." });
  }
}

/** Starts a subject, does the work with it, and stops it whatever happened. */
export async function execute(job: Job, work: (executor: Executor) => Promise<unknown>): Promise<Executor & Findings> {
  const executor = await openExecutor(job);
  let findings: Findings;
  try {
    await work(executor);
  } finally {
    findings = await executor.close();
  }
  return { ...executor, ...findings };
}
