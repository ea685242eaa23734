import { messageOf } from "../../../errors.ts";
import type { Breakdown } from "../../answer.ts";
import { Backlog } from "../../backlog.ts";
import { giveUp, NEVER_ANSWERED, noteProblem, noteUnblamed, probeUntilAnswered } from "../../give-up.ts";
import { type Launch, launchFor } from "../../process/launch.ts";
import { excerpt } from "../../protocol.ts";
import type { Scope, Task } from "../../request.ts";
import type { Connection, Findings, Greeting } from "../../subject.ts";
import { deferred } from "../../timer.ts";
import { FlushWatch } from "./flush-watch.ts";
import { Lane, workInBatch } from "./lane.ts";
import { awaitGreeting, dryStart } from "./start.ts";
import { type Feed, Worker, type WorkerFailure } from "./worker.ts";

/** Long-lived processes that take requests on stdin, a line each. */
export class LinePool implements Connection {
  greeting: Greeting | undefined;
  readonly jobs: number;
  /** Whether a job may start a process while others of its own wait for their quiet time to pass. */
  readonly mayOverlap: boolean;
  /** Whether the run has ended early, so that nothing more is to be started or settled. */
  abandoned = false;
  private readonly launch: Launch;
  /** For a process that belongs to no case. */
  private readonly shared: Launch;
  private readonly flushWatch: FlushWatch;
  private readonly findings: Findings = { problems: [], warnings: [] };
  private readonly workers = new Set<Worker>();
  private lanes: Lane[] = [];
  private startMs = 0;
  private sent = 0;
  private hasAnswered = false;
  private alive = deferred();
  private firstStrayLine: string | undefined;
  private startFailure: string | undefined;
  private lingered = false;

  private constructor(launch: Launch, jobs: number) {
    this.launch = launch;
    this.jobs = jobs;
    // Without a greeting, a process that could not start beside another would look like one that crashed on its case.
    this.mayOverlap = !launch.isOneProcess && !launch.dialect;
    this.shared = launchFor(launch);
    this.flushWatch = new FlushWatch(this.shared, () => this.hasAnswered);
  }

  static async open(launch: Launch, jobs: number): Promise<Connection> {
    const pool = new LinePool(launch, jobs);
    const start = performance.now();
    const allowed = launch.dialect && (await dryStart(pool.shared));
    const first = pool.spawn(pool.shared);
    pool.greeting = await awaitGreeting(first, pool.shared, true);
    pool.startMs = allowed ?? 2 * (performance.now() - start);
    pool.lanes = Array.from({ length: jobs }, (_, at) => new Lane(pool, at === 0 ? first : undefined));
    return pool;
  }

  /** Whether the run fails, whatever the cases' verdicts are. */
  get hasProblem(): boolean {
    return this.findings.problems.length > 0;
  }

  async ask(tasks: Iterable<Task>): Promise<void> {
    const backlog = new Backlog(tasks);
    const [first, ...others] = this.lanes as [Lane, ...Lane[]];
    const drain = async (lane: Lane): Promise<void> => {
      while (!backlog.isEmpty && !lane.cannotStart) await lane.pipeline(backlog);
    };
    // One job works alone until the first answer, so that giving up doesn't depend on their number.
    this.alive = deferred();
    if (this.hasAnswered) this.alive.resolve();
    const lead = async (): Promise<void> => {
      if (!this.hasAnswered) await first.pipeline(backlog);
      const answering = await probeUntilAnswered(
        backlog,
        (task) => first.tryAlone(task, backlog),
        () => this.hasAnswered || first.cannotStart,
      );
      if (!answering) giveUp(backlog, this.findings, NEVER_ANSWERED);
      this.alive.resolve();
      await drain(first);
    };
    try {
      await Promise.all([lead(), ...others.map((lane) => this.alive.promise.then(() => drain(lane)))]);
      for (const lane of this.lanes) await drain(lane);
      await Promise.all(this.lanes.map((lane) => lane.own.settled()));
    } catch (error) {
      this.abandoned = true;
      throw error;
    }
    if (!backlog.isEmpty) {
      this.launch.signal?.throwIfAborted();
      const message = "The subject would not stay up to be asked, so some cases were not run.";
      giveUp(backlog, this.findings, message, this.startFailure);
    }
  }

  async close(): Promise<Findings> {
    const { warnings } = this.findings;
    const working = this.abandoned ? [] : this.lanes.flatMap((lane) => lane.worker ?? []);
    const ends = await Promise.all(working.map((worker) => worker.finish()));
    this.abandoned = true;
    await Promise.all([...this.workers].map((worker) => worker.kill()));
    for (const end of ends) if (typeof end === "object") this.unexplained(end.cause);
    if (this.lingered || ends.includes("lingered"))
      warnings.push("The subject did not exit at the end of its input, and was killed.");
    if (this.startFailure) warnings.push(`A further process would not start: ${this.startFailure}`);
    if (this.firstStrayLine !== undefined) {
      warnings.push(`Lines on stdout that are not protocol messages were ignored. The first: ${this.firstStrayLine}`);
    }
    return this.findings;
  }

  /** A fresh process that has greeted, or undefined if none will start. */
  async start(): Promise<Worker | undefined> {
    if (this.abandoned) return undefined;
    try {
      return await this.startWith(this.shared);
    } catch (error) {
      if (!this.launch.signal?.aborted) this.startFailure ??= messageOf(error);
      return undefined;
    }
  }

  /** A fresh process for one attempt, which has greeted. Throws if it won't start. */
  startFor(scope: Scope | undefined): Promise<Worker> {
    return this.startWith(launchFor(this.launch, {}, scope));
  }

  /** Ends a process's input, waits for its exit, and reports a bad one. */
  async finish(worker: Worker): Promise<void> {
    // A subject that ignores the end of its input would cost each case the whole wait.
    const end = await worker.finish(this.lingered ? 0 : undefined);
    if (end === "lingered") this.lingered = true;
    else if (end) this.unexplained(end.cause);
    await this.kill(worker);
  }

  async kill(worker: Worker): Promise<void> {
    await worker.killAndWait();
    this.workers.delete(worker);
  }

  async work(worker: Worker, feed: Feed): Promise<WorkerFailure | undefined> {
    const { given } = worker;
    const extraMs = this.launch.dialect && given === 0 ? this.startMs : 0;
    const failure = this.launch.dialect?.batch
      ? await workInBatch(worker, feed, extraMs)
      : await this.flushWatch.during(worker, worker.work(feed, extraMs), this.startMs);
    this.sent += worker.given - given;
    if (failure) this.workers.delete(worker);
    return failure;
  }

  /** Reports a breakdown that no single case caused. An abort kills the subject, which is no breakdown. */
  unexplained(cause: Breakdown): void {
    if (!this.launch.signal?.aborted) noteUnblamed(this.findings, cause);
  }

  answered(): void {
    if (!this.hasAnswered) this.alive.resolve();
    this.hasAnswered = true;
  }

  strayLine(line: string): void {
    this.firstStrayLine ??= excerpt(line);
  }

  repeated(detail: string): void {
    noteProblem(this.findings, "protocol", "The subject answered a request twice. The first answer stands.", detail);
  }

  private async startWith(launch: Launch): Promise<Worker> {
    if (this.abandoned) throw new Error("the run has ended");
    const worker = this.spawn(launch);
    await awaitGreeting(worker, launch, false);
    return worker;
  }

  private spawn(launch: Launch): Worker {
    // Ids continue across restarts, or a subject that numbers its own answers would pass whenever asked alone.
    const worker = new Worker(launch, this, this.sent + 1);
    this.workers.add(worker);
    return worker;
  }
}
