import type { Breakdown } from "../../answer.ts";
import type { Backlog } from "../../backlog.ts";
import { settleAttempt } from "../../in-flight.ts";
import type { Task } from "../../request.ts";
import { OwnProcesses } from "./own-process.ts";
import type { LinePool } from "./pool.ts";
import type { Feed, Worker, WorkerFailure } from "./worker.ts";

/** Requests in flight to one process. More gain no speed, and each is sent again after a crash. */
const WINDOW = 512;

/** One of the `--jobs`: runs one process at a time, and finds the case to blame when a process breaks down. */
export class Lane {
  worker: Worker | undefined;
  /** No process would start. */
  cannotStart = false;
  readonly own: OwnProcesses;
  private readonly pool: LinePool;

  constructor(pool: LinePool, worker?: Worker) {
    this.pool = pool;
    this.worker = worker;
    this.own = new OwnProcesses(pool);
  }

  /** Pipelines the backlog until it is empty, or until the next breakdown has been investigated. */
  async pipeline(backlog: Backlog): Promise<void> {
    if (backlog.peek()?.ownProcess) {
      await this.tryAlone(backlog.take() as Task, backlog);
      return;
    }
    const { jobs } = this.pool;
    // Shares shrink with the backlog, so that several jobs finish together.
    const share = (): number =>
      jobs === 1 ? WINDOW : Math.min(WINDOW, Math.ceil(backlog.count(2 * jobs * WINDOW) / (2 * jobs)));
    // The lowest limit of the tasks that were taken since none was in flight.
    let most = WINDOW;
    const outcome = await this.work(backlog, (inFlight) => {
      if (inFlight === 0) most = WINDOW;
      if (inFlight >= Math.min(most, share())) return undefined;
      const { mostInFlight = WINDOW, ownProcess = false } = backlog.peek() ?? {};
      if (inFlight >= mostInFlight || ownProcess) return undefined;
      most = Math.min(most, mostInFlight);
      return backlog.take();
    });
    if (outcome === undefined || outcome.blamed) return;

    // A subject may have answered into a buffer that died with it, so an unanswered
    // request is only a suspect until it fails alone.
    const suspects = outcome.unanswered.map(({ task }) => task);
    const late = outcome.overdue?.task;
    if (late && (late.mostInFlight ?? WINDOW) > 1) {
      // Its neighbours may have held it up, so its own timeout counts only when it is alone.
      backlog.putBack(suspects.filter((task) => task !== late));
      await this.tryAlone(late, backlog);
      return;
    }
    let explained = false;
    while (suspects.length > 0 && !explained && !this.cannotStart) {
      explained = (await this.tryAlone(suspects.shift() as Task, backlog))?.reason === outcome.cause.reason;
    }
    backlog.putBack(suspects);
    if (!explained) this.pool.unexplained(outcome.cause);
  }

  /** Runs one task with no other in flight, and gives the breakdown that it is blamed for, if any. */
  async tryAlone(task: Task, backlog: Backlog): Promise<Breakdown | undefined> {
    if (task.ownProcess) return this.askApart(task);
    const unsent = [task];
    const outcome = await this.work(backlog, () => unsent.pop());
    if (outcome?.blamed) return outcome.cause;
    if (this.cannotStart) {
      backlog.putBack(unsent);
      return undefined;
    }
    const open = unsent.length > 0 || (outcome?.unanswered.length ?? 0) > 0;
    const blame = open ? await this.tryAlone(task, backlog) : undefined;
    if (outcome && !blame) this.pool.unexplained(outcome.cause);
    return blame;
  }

  /** The lane's process ends first, since it may hold a lock or a port that the next one needs. */
  private async askApart(task: Task): Promise<Breakdown | undefined> {
    const { worker } = this;
    this.worker = undefined;
    // A task with a scope may need what it is given in the process's command or environment.
    const unused = worker?.given === 0 && !worker.hasEnded && !task.open ? worker : undefined;
    if (worker && !unused) await this.pool.finish(worker);
    this.cannotStart ||= this.pool.abandoned;
    return this.pool.abandoned ? undefined : this.own.ask(task, unused);
  }

  private async work(backlog: Backlog, take: Feed["take"]): Promise<(WorkerFailure & { blamed: boolean }) | undefined> {
    const fresh = this.worker === undefined;
    this.worker ??= await this.pool.start();
    const { worker } = this;
    if (worker === undefined) {
      this.cannotStart = true;
      return undefined;
    }
    const failure = await this.pool.work(worker, { take, settle: settleAttempt });
    if (failure || worker.hasEnded) this.worker = undefined;
    // Give up if a fresh process ends before it gets a task, or it would be restarted endlessly.
    if (fresh && worker.given === 0 && this.worker === undefined) this.cannotStart = true;
    if (failure === undefined) return undefined;
    // A process that has ended makes no late request, which must not pass for one that would have made none.
    // Each breakdown settles a task or ends in a problem, so no task is asked again for ever.
    const unsettled = this.pool.hasProblem ? [] : failure.interrupted.filter(({ scope }) => scope?.close());
    backlog.putBack(unsettled.map(({ task }) => task));
    const [alone] = worker.given === 1 ? failure.unanswered : [];
    if (alone) settleAttempt({ ...alone, answers: [...alone.answers, failure.cause] });
    return { ...failure, blamed: alone !== undefined };
  }
}

/** Writes what the feed offers at once, ends the input, and waits for the answers and the exit. That uses the process up. */
export async function workInBatch(worker: Worker, feed: Feed, extraMs: number): Promise<WorkerFailure | undefined> {
  let isOpen = true;
  const work = worker.work({ ...feed, take: (inFlight) => (isOpen ? feed.take(inFlight) : undefined) }, extraMs);
  isOpen = false;
  worker.endInput();
  const end = (await work) ?? (await worker.finish());
  return end === "lingered" ? undefined : end;
}
