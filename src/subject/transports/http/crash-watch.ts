import { once } from "../../../once.ts";
import { type Breakdown, breakdown } from "../../answer.ts";
import type { Task } from "../../request.ts";
import { deferred, QUIET_MS, within } from "../../timer.ts";
import type { HttpServer } from "./server.ts";

/** Asks a fresh server these tasks, and says how it ended if it did not outlive them by the quiet time. */
export type Replay = (tasks: readonly Task[]) => Promise<string | undefined>;

export interface Stopped {
  /** How the server had ended before it was stopped, if it had. */
  readonly end: string | undefined;
  /** Whether a task that it had answered is blamed for that. */
  readonly isExplained: boolean;
}

const AFTER_ANSWERING = "It had answered, but ended just after that.";

/** The tasks that one server has just answered. If it dies now, any of them may be the cause. */
export class CrashWatch {
  readonly server: HttpServer;
  /** How many tasks it has been asked. */
  given = 0;
  private readonly suspects = new Map<Task, Promise<unknown>>();
  private readonly culprits: () => Promise<ReadonlyMap<Task, Breakdown>>;
  private readonly wake = new Set<() => void>();

  constructor(server: HttpServer, replay: Replay) {
    this.server = server;
    this.culprits = once(async () => new Map(await blame([...this.suspects.keys()], replay)));
    server.ended.then(() => {
      for (const wake of this.wake) wake();
    });
  }

  /** Waits for the quiet time, and if the server dies in it, gives the crash or says that this task is not to blame. */
  watch(task: Task, quietMs = 0): Promise<Breakdown | "innocent" | undefined> {
    const verdict = this.outlives(Math.max(QUIET_MS, quietMs))
      .then(async (isAlive) => (isAlive ? undefined : ((await this.culprits()).get(task) ?? ("innocent" as const))))
      .finally(() => this.suspects.delete(task));
    this.suspects.set(task, verdict);
    return verdict;
  }

  /** Waits until no task is watched, and stops the server. */
  async stop(): Promise<Stopped> {
    await Promise.allSettled(this.suspects.values());
    const { end } = this.server;
    await this.server.stop();
    return { end, isExplained: end !== undefined && (await this.culprits()).size > 0 };
  }

  private async outlives(ms: number): Promise<boolean> {
    // Racing `ended` itself would keep something of every task for as long as the server lives.
    const { promise: died, resolve: wake } = deferred();
    this.wake.add(wake);
    if (this.server.end === undefined) await within(ms, died);
    this.wake.delete(wake);
    return this.server.end === undefined;
  }
}

/** Those of the tasks that end a fresh server alone. Hundreds may have been answered in the quiet time, so it halves them. */
async function blame(tasks: readonly Task[], replay: Replay): Promise<[Task, Breakdown][]> {
  const end = tasks.length > 0 ? await replay(tasks) : undefined;
  if (end === undefined) return [];
  if (tasks.length === 1) return [[tasks[0] as Task, breakdown("crash", end.replace(/$/m, ` ${AFTER_ANSWERING}`))]];
  const half = Math.ceil(tasks.length / 2);
  return [...(await blame(tasks.slice(0, half), replay)), ...(await blame(tasks.slice(half), replay))];
}
