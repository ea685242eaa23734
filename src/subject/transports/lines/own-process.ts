import { messageOf } from "../../../errors.ts";
import { type Answer, type Breakdown, breakdown, RESTARTED } from "../../answer.ts";
import type { Attempt, ResumedTask } from "../../in-flight.ts";
import type { Scope, Task } from "../../request.ts";
import type { WorkerPool } from "./lane.ts";
import type { Worker } from "./worker.ts";

/**
 * Asks a task in a process that serves no other, and in a new one after each restart. Nothing else can be to blame, so
 * there is one attempt. `unused` is a process that is up and has had no task. Gives the breakdown, if there is one.
 */
export async function askInOwnProcess(pool: WorkerPool, task: Task, unused?: Worker): Promise<Breakdown | undefined> {
  const scope = task.open?.();
  const settle = (answers: readonly Answer[], cause?: Breakdown): Breakdown | undefined => {
    // The runner killed the process itself, so this does not count as a crash.
    if (pool.abandoned) scope?.close();
    else (scope ?? task).settle(cause ? [...answers, cause] : answers);
    return cause;
  };
  let answers: readonly Answer[] = [];
  for (let ready = unused; ; ready = undefined) {
    const isRestart = answers.length > 0;
    const worker = ready ?? (await started(pool, scope, isRestart));
    if ("reason" in worker) return settle(answers, worker);
    const earlier = isRestart ? [...answers, RESTARTED] : answers;
    const unsent: ResumedTask[] = [{ ...task, open: scope && (() => scope), earlier }];
    const settled: Attempt[] = [];
    const failure = await pool.work(worker, { take: () => unsent.pop(), settle: (attempt) => settled.push(attempt) });
    const [attempt] = settled;
    if (attempt === undefined) {
      const cause = failure?.cause ?? breakdown("crash", worker.withStderr("The subject exited before it was asked."));
      await pool.kill(worker);
      return settle(failure?.unanswered[0]?.answers ?? earlier, cause);
    }
    answers = attempt.answers;
    if (!attempt.request?.restart) {
      await pool.finish(worker);
      return settle(answers);
    }
    // Whether a process that is about to be killed dies first is a matter of chance. What it wrote is not.
    if (failure?.cause.reason === "protocol") pool.unexplained(failure.cause);
    await pool.kill(worker);
  }
}

async function started(pool: WorkerPool, scope: Scope | undefined, isRestart: boolean): Promise<Worker | Breakdown> {
  try {
    return await pool.startFor(scope);
  } catch (error) {
    const what = isRestart ? "The subject did not come back" : "The case's process would not start";
    return breakdown("crash", `${what}: ${messageOf(error)}`);
  }
}
