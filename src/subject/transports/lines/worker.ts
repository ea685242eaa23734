import { InvigilError } from "../../../errors.ts";
import { LineSplitter } from "../../../text/lines.ts";
import { type Breakdown, breakdown } from "../../answer.ts";
import { InFlight, type SentTask } from "../../in-flight.ts";
import { Child, printExit } from "../../process/child.ts";
import { type Launch, type Limits, limitsFor, pastLineLimit } from "../../process/launch.ts";
import { excerpt, greetingIn, isMessage, looksLikeAnswer, WHAT_AN_ANSWER_IS } from "../../protocol.ts";
import type { Task } from "../../request.ts";
import type { Greeting } from "../../subject.ts";
import { after, subjectTime, within } from "../../timer.ts";
import type { LinePool } from "./pool.ts";

/** How long a subject has to exit once its input has ended. */
export const EXIT_MS = 2000;
/** The time that is left can shrink faster than the clock runs, so it is looked at this often. */
const RECHECK_MS = 100;

export interface Feed {
  /** The next task, given how many are in flight. */
  take(inFlight: number): Task | undefined;
  settle(attempt: SentTask): void;
}

/** Why a process broke down, and what it left unanswered. */
export interface WorkerFailure {
  readonly cause: Breakdown;
  readonly unanswered: readonly SentTask[];
  /** Those that were answered, but whose quiet time had not passed. */
  readonly interrupted: readonly SentTask[];
  /** The attempt that outlasted a timeout of its own. */
  readonly overdue: SentTask | undefined;
}

/** One process that speaks the line protocol. */
export class Worker {
  /** Settles at the greeting; under a dialect, at once. */
  readonly greeted: Promise<Greeting | undefined>;
  /** How many tasks this process has been given. */
  given = 0;
  /** Whether the process has ended. */
  hasEnded = false;
  /** The first ignored line since the last answer that looks like a malformed answer. */
  malformed: string | undefined;
  /** Runs between a timeout and the end of the process. */
  beforeKill: (() => Promise<void>) | undefined;
  private onLateAnswer: (() => void) | undefined;
  private readonly launch: Launch;
  /** Receives the events that belong to no particular case. */
  private readonly pool: LinePool;
  private readonly child: Child;
  private readonly inFlight: InFlight;
  private readonly stopped: Promise<void>;
  private greeter: { resolve(greeting?: Greeting): void; reject(error: unknown): void } | undefined;
  private job: { feed: Feed; resolve(): void; reject(error: unknown): void } | undefined;
  private settled: SentTask[] = [];
  private cause: Breakdown | undefined;
  private lastActivity = 0;
  /** No timeout starts before this, which allows for a process that is still starting. */
  private readyAt = 0;
  private overdue: SentTask | undefined;
  private cancelTimer: () => void = () => {};

  constructor(launch: Launch, pool: LinePool, firstId: number) {
    this.launch = launch;
    this.pool = pool;
    this.inFlight = new InFlight(launch, firstId);
    this.greeted = new Promise((resolve, reject) => {
      if (launch.dialect) resolve(undefined);
      else this.greeter = { resolve, reject };
    });
    const lines = new LineSplitter(launch.maxLine, {
      line: (text, wellFormed) => this.onLine(text, wellFormed),
      overflow: (start) => this.breakDown("protocol", `${pastLineLimit(launch)} It starts: ${start.slice(0, 60)}…`),
    });
    this.child = new Child(launch, (chunk) => this.onOutput(() => lines.push(chunk)));
    this.stopped = this.child.ended.then((exit) => {
      const earlier = this.cause;
      this.advance(() => lines.end(), true);
      // Half a line from a process that was dying is a crash, not a fault of protocol.
      if (exit.status !== 0) this.cause = earlier;
      const ended = `the subject ${printExit(exit)}`;
      this.greeter?.reject(
        exit.failure ??
          new InvigilError(this.child.withStderr(`${this.cause?.detail ?? ended} before it greeted`), {
            hint: exit.status === 0 ? "A program that has no adapter needs --transport exec." : undefined,
          }),
      );
      if (this.inFlight.size > 0 || exit.status !== 0) this.breakDown("crash", `The subject ${printExit(exit)}.`);
      this.hasEnded = true;
      this.job?.resolve();
    });
  }

  /** The oldest unanswered task, and how long the process has been silent. */
  get waiting(): { readonly task: Task; readonly ms: number } | undefined {
    const [oldest] = this.inFlight.unanswered();
    return oldest && { task: oldest.task, ms: subjectTime() - this.lastActivity };
  }

  withStderr(sentence: string): string {
    return this.child.withStderr(sentence);
  }

  /** Runs tasks until all are answered or the process breaks down. `extraMs` extends the first answer's timeout. */
  async work(feed: Feed, extraMs = 0): Promise<WorkerFailure | undefined> {
    if (!this.cause && !this.hasEnded) {
      try {
        await new Promise<void>((resolve, reject) => {
          this.job = { feed, resolve, reject };
          this.readyAt = subjectTime() + extraMs;
          this.advance(() => {});
          this.lastActivity = subjectTime() + extraMs;
          this.watchTimeout();
        });
      } finally {
        this.cancelTimer();
        this.job = undefined;
      }
    }
    return this.cause && this.failure();
  }

  endInput(): void {
    this.child.endInput();
  }

  /** Ends the input, once the quiet time of its tasks has passed, and waits up to `exitMs` for the exit. */
  async finish(exitMs: number = EXIT_MS): Promise<WorkerFailure | "lingered" | undefined> {
    await Promise.race([this.inFlight.quiet(), this.stopped]);
    this.child.endInput();
    if (await within(exitMs, this.child.ended)) return this.stopped.then(() => this.cause && this.failure());
    await this.killAndWait();
    return "lingered";
  }

  kill(): Promise<void> {
    this.child.kill();
    return this.stopped;
  }

  /** For a process whose place another takes at once. */
  async killAndWait(): Promise<void> {
    await this.child.killAndWait();
    await this.stopped;
  }

  private async failure(): Promise<WorkerFailure> {
    await this.stopped;
    const interrupted = this.inFlight.abandon();
    const { reason, detail } = this.cause as Breakdown;
    return {
      cause: breakdown(reason, this.child.withStderr(detail)),
      unanswered: this.inFlight.unanswered(),
      overdue: this.overdue,
      interrupted,
    };
  }

  private breakDown(reason: Breakdown["reason"], detail: string): void {
    this.cause ??= breakdown(reason, detail);
    this.child.kill();
  }

  private watchTimeout(): void {
    this.cancelTimer();
    if (this.inFlight.hasProgressed()) this.lastActivity = subjectTime();
    const { attempt, limits, at } = this.nextDeadline();
    const left = at - subjectTime();
    if (left > 0) {
      this.cancelTimer = after(Math.min(left, RECHECK_MS), () => this.watchTimeout());
      return;
    }
    this.overdue = attempt;
    const { timeoutMs, timeoutAdvice } = limits;
    const advice = this.malformed ? `${WHAT_AN_ANSWER_IS} It printed: ${this.malformed}` : timeoutAdvice;
    const detail = `No answer came within ${timeoutMs / 1000} s. ${advice}`;
    this.cause ??= breakdown("timeout", detail);
    if (this.beforeKill) this.beforeKill().finally(() => this.child.kill());
    else this.child.kill();
  }

  /** A task's own timeout is on its own silence. The run's is on that of the whole process. */
  private nextDeadline(): { readonly attempt?: SentTask; readonly limits: Limits; readonly at: number } {
    const { launch, inFlight } = this;
    const timed = inFlight.timed();
    const own = timed.map((attempt) => {
      const limits = limitsFor(launch, attempt.task);
      // The process's clock also runs while its log lines are read.
      const since = Math.min(Math.max(attempt.activeAt as number, this.readyAt), this.lastActivity);
      return { attempt, limits, at: since + limits.timeoutMs };
    });
    const shared = { limits: launch, at: this.lastActivity + launch.timeoutMs };
    const all = timed.length > 0 && timed.length >= inFlight.size ? own : [shared, ...own];
    return all.reduce((first, next) => (next.at < first.at ? next : first));
  }

  /** For a process that has timed out: what it does next, within `ms`. An answer no longer counts. */
  nextSign(ms: number, endInput: boolean): Promise<"answer" | "exit" | undefined> {
    if (endInput) this.child.endInput();
    const sign = new Promise<"answer" | "exit">((resolve) => {
      this.onLateAnswer = () => resolve("answer");
      this.stopped.then(() => resolve("exit"));
    });
    return within(ms, sign);
  }

  private onOutput(read: () => void): void {
    const [before, counted, start] = [this.lastActivity, subjectTime(), performance.now()];
    this.advance(read);
    // Time spent on output that answers nothing is the subject's, or a flood of log lines would hold the clock.
    if (this.lastActivity === before) this.lastActivity -= performance.now() - start - (subjectTime() - counted);
  }

  /** Runs `read`, then sends more requests before judging the answers, so that the subject works meanwhile. */
  private advance(read: () => void, exited = false): void {
    const { job, inFlight } = this;
    let hasOwnTimeout = false;
    try {
      read();
      while (job && !this.cause && !exited) {
        const task = job.feed.take(inFlight.size);
        if (task === undefined) break;
        this.given++;
        hasOwnTimeout ||= task.timeout !== undefined;
        inFlight.add(task);
      }
      const requests = inFlight.takeOutbox();
      if (requests !== "") this.child.write(requests);
      const settled = this.settled;
      this.settled = [];
      for (const attempt of settled) job?.feed.settle(attempt);
      if (settled.length > 0 || requests !== "") this.lastActivity = subjectTime();
      if (hasOwnTimeout) this.watchTimeout();
      if (inFlight.size === 0) job?.resolve();
    } catch (error) {
      (this.greeter ?? job)?.reject(error);
    }
  }

  private onLine(line: string, wellFormed: boolean): void {
    if (this.cause) {
      if (isMessage(line)) this.onLateAnswer?.();
      return;
    }
    const greeting = this.greeter && greetingIn(line);
    if (greeting) {
      this.greeter?.resolve(greeting);
      this.greeter = undefined;
    } else if (this.greeter || !isMessage(line)) {
      if (line !== "") this.pool.strayLine(line);
      if (!this.greeter && looksLikeAnswer(line)) this.malformed ??= excerpt(line);
    } else {
      this.malformed = undefined;
      const receipt = this.inFlight.receive(line, wellFormed);
      if (receipt.type === "garbled") this.breakDown("protocol", receipt.detail);
      else if (receipt.type === "repeated") this.pool.repeated(receipt.detail);
      else this.pool.answered();
      if (receipt.type === "settled") this.settled.push(receipt.attempt);
    }
  }
}
