// What the transports share in which a job has one case in flight: the jobs, the turns, and giving up.
import { type Answer, type Breakdown, endsConversation } from "./answer.ts";
import { Backlog } from "./backlog.ts";
import { giveUp, NEVER_ANSWERED, probeUntilAnswered } from "./give-up.ts";
import { isOpening, type Request, type Scope, type Task } from "./request.ts";
import type { Connection, Findings } from "./subject.ts";

/** The answers of the attempt that counts, and its scope, which is still open. */
export interface Attempted {
  readonly answers: readonly Answer[];
  readonly scope: Scope | undefined;
  /** If the subject is still watched while the job goes on: the answers that count in the end, or a task to ask in their place. */
  readonly final?: Promise<readonly Answer[] | { readonly again: Task }> | undefined;
}

/** A connection on which each of the jobs, numbered from 0, attempts one task after another. */
export function oneAtATime(
  jobs: number,
  attempt: (task: Task, job: number) => Promise<Attempted>,
  findings: Findings = { problems: [], warnings: [] },
): Connection {
  let hasAnswered = false;
  let hasFailed = false;
  const fail = (error: unknown): never => {
    hasFailed = true;
    throw error;
  };
  /** One that fails stays in the set, and is thrown from there. */
  const watched = new Set<Promise<unknown>>();
  const toRepeat: Task[] = [];
  const execute = async (task: Task, job = 0): Promise<Breakdown | undefined> => {
    const { answers, scope, final } = await attempt(task, job);
    const settle = (counted: Awaited<NonNullable<typeof final>>): void => {
      if ("again" in counted) {
        scope?.close();
        toRepeat.push(counted.again);
      } else (scope ?? task).settle(counted);
    };
    if (final) {
      const settled: Promise<unknown> = final.then(settle).then(() => watched.delete(settled), fail);
      settled.catch(() => {});
      watched.add(settled);
    } else settle(answers);
    const last = answers.at(-1) as Answer;
    // Malformed output still shows that the program runs.
    const isSilent = last.type === "breakdown" && last.reason !== "protocol";
    if (isSilent && !answers.some(showsLife)) return last;
    hasAnswered = true;
    return undefined;
  };
  const ask = async (tasks: Iterable<Task>): Promise<void> => {
    const backlog = new Backlog(tasks);
    hasFailed = false;
    if (!(await probeUntilAnswered(backlog, execute, () => hasAnswered))) giveUp(backlog, findings, NEVER_ANSWERED);
    const drain = async (job: number): Promise<void> => {
      while (!hasFailed && !backlog.isEmpty) await execute(backlog.take() as Task, job);
    };
    const ends: PromiseSettledResult<unknown>[] = await Promise.allSettled(
      Array.from({ length: jobs }, (_, job) => drain(job).catch(fail)),
    );
    ends.push(...(await Promise.allSettled(watched)));
    watched.clear();
    for (const end of ends) if (end.status === "rejected") throw end.reason;
    if (toRepeat.length > 0) await ask(toRepeat.splice(0));
  };
  return { greeting: undefined, ask, close: async () => findings };
}

/** A turn that awaits nothing gives null, even from a subject that is dead. */
export const showsLife = (answer: Answer): boolean =>
  answer.type !== "breakdown" && !(answer.type === "value" && answer.value === null);

/**
 * Asks a task's requests in order, up to an answer that ends the conversation. For one that has `restart`, `ask` must
 * replace the process and give `RESTARTED`, or a breakdown.
 */
export async function converse(
  { exchange }: Task,
  scope: Scope | undefined,
  ask: (request: Request) => Promise<Answer>,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  while (answers.length < exchange.length) {
    const request = scope ? scope.requestAfter(answers) : exchange[answers.length];
    if (request === undefined) break;
    const answer = await ask(request);
    const turn = answers.push(answer) - 1;
    if (endsConversation(answer, isOpening(exchange, turn))) break;
  }
  return answers;
}
