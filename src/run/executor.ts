import { InvigilError } from "../errors.ts";
import type { Case } from "../judge/case.ts";
import { exchangeOf, referencesOf } from "../judge/case.ts";
import type { OracleContext } from "../judge/oracles/kind.ts";
import type { Answer } from "../subject/answer.ts";
import { renamed } from "../subject/answer.ts";
import { capabilitiesOf, connect } from "../subject/connect.ts";
import type { Task } from "../subject/request.ts";
import type { Connection, ConnectOptions, Findings, Greeting, InProcessSubject, Subject } from "../subject/subject.ts";
import type { Suite } from "../suite/suite.ts";
import type { SetAside } from "./plan.ts";
import { setAsideFor } from "./plan.ts";

/** Gives the final answer of a case that others are compared with. */
export type AnswerOf = OracleContext["answerOf"];

/** Takes each case's result, in the order in which the results come. */
export interface Sink {
  /** A case that is compared with others comes only when their answers are known. */
  answered(testCase: Case, answers: readonly Answer[], answerOf: AnswerOf): void;
  setAside?(testCase: Case, why: SetAside): void;
}

/** One subject, started and ready for a suite's cases. Every command that asks a subject does it through this. */
export class Executor {
  readonly greeting: Greeting | undefined;
  private readonly suite: Suite;
  private readonly subject: Subject | InProcessSubject;
  private readonly connection: Connection;
  private readonly signal: AbortSignal | undefined;

  /** Throws if the subject won't start, or its transport cannot carry one of `cases`. The caller must `close` it. */
  static async open(
    suite: Suite,
    cases: Iterable<Case>,
    subject: Subject | InProcessSubject,
    options: ConnectOptions,
  ): Promise<Executor> {
    options.signal?.throwIfAborted();
    if (!capabilitiesOf(subject).conversations) refuseConversations(suite, cases, subject as Subject);
    try {
      return new Executor(suite, subject, await connect(subject, suite.wire, options), options.signal);
    } catch (error) {
      options.signal?.throwIfAborted();
      throw error;
    }
  }

  private constructor(
    suite: Suite,
    subject: Executor["subject"],
    connection: Connection,
    signal: AbortSignal | undefined,
  ) {
    [this.suite, this.subject, this.connection, this.signal] = [suite, subject, connection, signal];
    this.greeting = connection.greeting;
  }

  /**
   * Pulls cases as the subject is ready for them, and pushes each result. After the cases it asks those that they are
   * compared with and that were not among them. Returns how many of the cases were asked.
   */
  async ask(cases: Iterable<Case>, sink: Sink): Promise<number> {
    const { suite, signal, greeting } = this;
    const { errors } = this.subject;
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
        const why = setAsideFor(suite, testCase, greeting?.features);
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

    await this.connection.ask(tasks()).finally(() => signal?.throwIfAborted());
    for (const [testCase, answers] of waiting) sink.answered(testCase, answers, answerOf);
    return asked;
  }

  /** Ends the subject, and returns what went wrong that is no case's doing. */
  close(): Promise<Findings> {
    return this.connection.close();
  }
}

function refuseConversations(suite: Suite, cases: Iterable<Case>, { transport }: Subject): void {
  for (const testCase of cases) {
    const asked = [testCase, ...referencesOf(testCase).map((id) => suite.byId.get(id))];
    if (testCase.disabled !== undefined || !asked.some((each) => each?.turns)) continue;
    throw new InvigilError(`the ${transport} transport cannot hold a conversation, and a selected case has turns`, {
      hint: "Select the other cases, or write an adapter: invigil init starts one.",
    });
  }
}

/** Starts a subject, does the work with it, and ends it whatever happened. */
export async function execute(
  opening: Promise<Executor>,
  work: (executor: Executor) => Promise<unknown>,
): Promise<Findings & Pick<Executor, "greeting">> {
  const executor = await opening;
  let findings: Findings;
  try {
    await work(executor);
  } finally {
    findings = await executor.close();
  }
  return { ...findings, greeting: executor.greeting };
}
