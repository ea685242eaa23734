import { messageOf } from "../../../errors.ts";
import { type Answer, type Breakdown, breakdown, RESTARTED } from "../../answer.ts";
import type { ResumedTask, SentTask } from "../../in-flight.ts";
import type { Scope, Task } from "../../request.ts";
import type { LinePool } from "./pool.ts";
import type { Worker } from "./worker.ts";

/** Processes of one job that have answered, and are only waiting for their quiet time to pass. */
const MOST_QUIET = 8;

/** One job's tasks that each need a process that serves no other. */
export class OwnProcesses {
  private readonly pool: LinePool;
  /** One that fails stays in the set, and is thrown from there. */
  private readonly quiet = new Set<Promise<unknown>>();
  private mayOverlap: boolean;

  constructor(pool: LinePool) {
    this.pool = pool;
    this.mayOverlap = pool.mayOverlap;
  }

  /**
   * Asks a task, in a new process after each restart. Nothing else can be to blame, so it is asked once. `unused` is a
   * process that is up and has had no task. Gives the breakdown, if there is one.
   */
  async ask(task: Task, unused?: Worker): Promise<Breakdown | undefined> {
    const { pool, quiet } = this;
    const scope = task.open?.();
    const overlaps = this.mayOverlap && Boolean(scope?.quietMs) && !task.exchange.some(({ restart }) => restart);
    while (quiet.size >= (overlaps ? MOST_QUIET : 1)) await Promise.race(quiet);
    const hasNeighbours = quiet.size > 0;
    const first = unused ?? (await started(pool, scope, false));
    if ("reason" in first && hasNeighbours) {
      // A process that is still up may hold a lock or a port that this one needs.
      this.mayOverlap = false;
      scope?.close();
      return this.ask(task);
    }
    const { answers, cause, worker } = await converseFrom(first, pool, task, scope);
    const end = async (): Promise<void> => {
      if (worker) await pool.finish(worker);
      // The runner killed the process itself, so this does not count as a crash.
      if (pool.abandoned) scope?.close();
      else (scope ?? task).settle(cause ? [...answers, cause] : answers);
    };
    if (overlaps && worker) {
      const ended: Promise<unknown> = end().then(() => quiet.delete(ended));
      ended.catch(() => {});
      quiet.add(ended);
    } else await end();
    return cause;
  }

  /** Resolves when every task is settled. */
  settled(): Promise<unknown> {
    return Promise.all(this.quiet);
  }
}

interface Conversation {
  readonly answers: readonly Answer[];
  readonly cause?: Breakdown;
  /** The process that gave the last answer, unless there is a breakdown. */
  readonly worker?: Worker;
}

async function converseFrom(
  first: Worker | Breakdown,
  pool: LinePool,
  task: Task,
  scope: Scope | undefined,
): Promise<Conversation> {
  let answers: readonly Answer[] = [];
  for (let worker = first; ; worker = await started(pool, scope, true)) {
    if ("reason" in worker) return { answers, cause: worker };
    const earlier = answers.length > 0 ? [...answers, RESTARTED] : answers;
    const unsent: ResumedTask[] = [{ ...task, open: scope && (() => scope), earlier }];
    const settled: SentTask[] = [];
    const failure = await pool.work(worker, { take: () => unsent.pop(), settle: (attempt) => settled.push(attempt) });
    const [attempt] = settled;
    if (attempt === undefined) {
      const cause = failure?.cause ?? breakdown("crash", worker.withStderr("The subject exited before it was asked."));
      await pool.kill(worker);
      return { answers: failure?.unanswered[0]?.answers ?? earlier, cause };
    }
    answers = attempt.answers;
    if (!attempt.request?.restart) return { answers, worker };
    // Whether a process that is about to be killed dies first is a matter of chance. What it wrote is not.
    if (failure?.cause.reason === "protocol") pool.unexplained(failure.cause);
    await pool.kill(worker);
  }
}

async function started(pool: LinePool, scope: Scope | undefined, isRestart: boolean): Promise<Worker | Breakdown> {
  try {
    return await pool.startFor(scope);
  } catch (error) {
    const what = isRestart ? "The subject did not come back" : "The case's process would not start";
    return breakdown("crash", `${what}: ${messageOf(error)}`);
  }
}
