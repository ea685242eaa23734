import { InvigilError } from "../errors.ts";
import { type Case, exchangeOf, referencesOf } from "../judge/case.ts";
import { hasVariables, variablesOf } from "../judge/case-variables.ts";
import { withCrashes } from "../judge/crashes.ts";
import { valuesToMask } from "../judge/evidence/mask.ts";
import type { Attempt } from "../judge/failures.ts";
import { NOTHING_OBSERVED, type Observation } from "../judge/observation.ts";
import type { Variables } from "../judge/patterns/variables.ts";
import type { Script } from "../judge/script.ts";
import { type List, lazyMap } from "../list.ts";
import type { Servers } from "../mock/servers.ts";
import { once } from "../once.ts";
import { refuseSecretIds, secretsOf } from "../secrets/secrets.ts";
import { type Answer, renamed } from "../subject/answer.ts";
import { capabilitiesOf } from "../subject/connect.ts";
import { Folders } from "../subject/process/folders.ts";
import type { Scope, Task } from "../subject/request.ts";
import {
  type Connection,
  type ConnectOptions,
  type Findings,
  type InProcessSubject,
  isInProcess,
  type Subject,
} from "../subject/subject.ts";
import type { Suite } from "../suite/suite.ts";
import { checkInputs } from "./check-inputs.ts";
import { isolatorFor } from "./isolation.ts";
import { connectMasked, withMaskedBreakdown } from "./masked-connection.ts";
import { type Plan, planFor, type SetAside, withReferenced } from "./plan.ts";
import { QuietCases } from "./quiet.ts";
import { isTimedAcrossTurns, openScope, openStandIn } from "./scope.ts";

/** Takes each case's result, in the order in which the results come. */
export interface Sink {
  /** A case that is compared with others comes only when their answers are known. */
  answered(testCase: Case, attempt: Attempt): void;
  setAside?(testCase: Case, why: SetAside): void;
}

type Deliver = (answers: readonly Answer[], observed?: Observation) => void;

export interface Job {
  readonly suite: Suite;
  /** Those that will be asked, so that one which the transport cannot carry is refused before the subject starts. */
  readonly cases: List<Case>;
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
  const secrets = secretsOf([subject as Partial<Subject>], suite.files);
  // Loading has checked the ids against all but the variables that a subject lists.
  if ((subject as Partial<Subject>).secrets)
    refuseSecretIds(
      lazyMap(job.cases, ({ id }) => id),
      [subject as Partial<Subject>],
      suite.files,
    );
  const { needs, termsFor } = isolatorFor(job);
  checkInputs(suite, job.cases, capabilitiesOf(subject));
  const folders = new Folders();
  const servers = await serversFor(job, needs.has("url"));
  const standIn = needs.size > 0 ? await openStandIn(needs) : undefined;
  const release = once(() => {
    servers?.release();
    standIn?.close();
    folders.removeAll();
  });
  const direct =
    servers && !isInProcess(subject) ? { ...subject, env: { ...subject.env, ...servers.variables } } : subject;
  const connection = await connectMasked(secrets, direct, suite.wire, options, standIn?.given).catch(
    (error: unknown) => {
      release();
      throw signal?.aborted ? signal.reason : error;
    },
  );
  const { concurrency = 1 } = connection.greeting ?? {};
  const isTimed = (testCase: Case): boolean => isTimedAcrossTurns(testCase, suite.judge !== undefined);
  // A subject that lets waits overlap would gain little if its other scripted cases had to end first.
  const overlapsTimed = concurrency > 1 && servers !== undefined && suite.cases.toCheck().some(isTimed);
  const isLast = (testCase: Case): boolean => (overlapsTimed ? testCase.http !== undefined : isTimed(testCase));
  const plan = planFor(suite, connection.greeting?.features);

  const ask: Executor["ask"] = async (cases, sink) => {
    const finalAnswers = new Map<string, Answer | undefined>();
    const answerOf: Attempt["answerOf"] = (id) => finalAnswers.get(id);
    const hidden = new Map<string, Variables | undefined>();
    const waiting: (readonly [Case, readonly Answer[], Observation | undefined])[] = [];
    const open = new Set<Scope>();
    const quietCases = new QuietCases();
    // Their turns must not queue behind other cases, or wait while the runner reads and judges large values.
    const timed: Task[] = [];
    let asked = 0;

    /** Undefined for a task that is kept for last. */
    const taskFor = (testCase: Case, deliver?: Deliver): Task | undefined => {
      const isReferenced = suite.referenced.has(testCase.id);
      if (isReferenced) finalAnswers.set(testCase.id, undefined);
      const settle: Deliver = (given, observed) => {
        // An abort kills the subject, which must not be taken for a crash.
        signal?.throwIfAborted();
        const named = errors ? given.map((answer) => renamed(answer, errors)) : given;
        const answers = withMaskedBreakdown(withCrashes(testCase, named), secrets);
        if (isReferenced) finalAnswers.set(testCase.id, answers.at(-1));
        if (isReferenced && observed)
          hidden.set(testCase.id, valuesToMask(observed, variablesOf(testCase, answers, observed)));
        deliver?.(answers, observed);
      };
      const { timeout, ownProcess, mostInFlight } = termsFor(testCase, concurrency);
      const task = { exchange: exchangeOf(testCase), settle, timeout, ownProcess, mostInFlight };
      if (needs.size === 0 && !hasVariables(testCase)) return task;
      const scoped = {
        ...task,
        open: () => openScope(testCase, { errors, open, quietCases, folders, servers, needs, settle }),
      };
      if (!isLast(testCase)) return scoped;
      timed.push({ ...scoped, mostInFlight: Math.min(mostInFlight ?? concurrency, concurrency) });
      return undefined;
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
        const task = taskFor(testCase, (answers, observed) =>
          references.length > 0 || isLast(testCase)
            ? waiting.push([testCase, answers, observed])
            : sink.answered(testCase, { answers, answerOf, observed }),
        );
        if (task) yield task;
      }
      for (const id of wanted) {
        const task = finalAnswers.has(id) ? undefined : taskFor(suite.byId.get(id) as Case);
        if (task) yield task;
      }
    }

    try {
      await quietCases.askAll(tasks(), connection.ask, signal);
      if (timed.length > 0) await quietCases.askAll(timed, connection.ask, signal);
    } finally {
      for (const scope of open) scope.close();
      signal?.throwIfAborted();
    }
    for (const [testCase, answers, observed] of waiting)
      sink.answered(testCase, { answers, answerOf, observed: withOthers(testCase, observed, hidden) });
    return asked;
  };
  return { ...connection, plan, ask, close: () => connection.close().finally(release) };
}

async function serversFor({ suite, subject }: Job, needsUrl: boolean): Promise<Servers | undefined> {
  const hasScript = (test: (script: Script) => unknown): boolean =>
    suite.cases.toCheck().some(({ http }) => Boolean(http && test(http)));
  if (!needsUrl && !hasScript(() => true)) return undefined;
  const { prepareServers } = await import("../mock/servers.ts");
  return prepareServers(
    subject,
    hasScript(({ tls, otherTls }) => tls || otherTls),
    suite.reply,
  );
}

/** Adds what is hidden of the cases that this one is compared with, since its result may hold their answers. */
function withOthers(
  testCase: Case,
  observed: Observation | undefined,
  hidden: ReadonlyMap<string, Variables | undefined>,
): Observation | undefined {
  const named = referencesOf(testCase).flatMap((id) =>
    Array.from(hidden.get(id) ?? [], ([name, value]) => [`${name} of ${id}`, value] as const),
  );
  return named.length > 0 ? { ...(observed ?? NOTHING_OBSERVED), valuesOfOtherCases: new Map(named) } : observed;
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
