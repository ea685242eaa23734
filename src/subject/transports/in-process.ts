import { addAbortListener } from "node:events";
import { setImmediate } from "node:timers/promises";
import { greetingLine, requestIn, responder } from "../../adapter/respond.ts";
import { type Answer, breakdown } from "../answer.ts";
import { InFlight, type SentTask, settleAttempt } from "../in-flight.ts";
import { type Limits, limitsFor } from "../process/launch.ts";
import { greetingIn } from "../protocol.ts";
import type { Task } from "../request.ts";
import type { Connection, InProcessSubject, Wire } from "../subject.ts";
import { restarting, within } from "../timer.ts";

/** Handlers that never wait would keep timers and signals from being noticed, so the loop pauses this often. */
const PAUSE_EVERY_MS = 50;

/** Here the subject is what keeps the process busy, so all time counts. */
const wallTime = (): number => performance.now();

const isLate = ({ answers }: SentTask): boolean =>
  answers.some((answer) => answer.type === "breakdown" && answer.reason === "timeout");

/** Requests and answers are serialized as in the protocol, so that a handler behaves as it does under `serve()`. */
export function connectInProcess(subject: InProcessSubject, { resources }: Wire, limits: Limits): Connection {
  const { maxDepth, signal } = limits;
  const { concurrency = 1 } = subject;
  const greeting = greetingIn(greetingLine(subject));
  const respond = responder(subject, resources);
  let nextId = 1;
  const aborted = new Promise<undefined>((resolve) => signal && addAbortListener(signal, () => resolve(undefined)));

  const attemptAt = async (task: Task): Promise<SentTask> => {
    const requests = new InFlight({ dialect: undefined, maxDepth }, nextId);
    nextId += task.exchange.length;
    requests.add(task);
    const [attempt] = requests.unanswered() as [SentTask];
    const brokenBy = (cause: Answer): SentTask => ({ ...attempt, answers: [...attempt.answers, cause] });
    const { timeoutMs, timeoutAdvice } = limitsFor(limits, task);
    const hasProgressed = attempt.scope?.hasProgressed ?? (() => false);
    for (;;) {
      const clock = restarting(hasProgressed, wallTime);
      const pending = respond(requestIn(requests.takeOutbox()));
      const line =
        typeof pending === "string"
          ? pending
          : await within(timeoutMs, signal ? Promise.race([pending, aborted]) : pending, clock);
      // A handler that blocks cannot be stopped, and fails when it returns.
      if (line === undefined || clock() > timeoutMs)
        return brokenBy(breakdown("timeout", `No answer came within ${timeoutMs / 1000} s. ${timeoutAdvice}`));
      const receipt = requests.receive(line, true);
      if (receipt.type === "settled") return attempt;
      if (receipt.type !== "continued") return brokenBy(breakdown("protocol", receipt.detail));
    }
  };

  const ask = async (tasks: Iterable<Task>): Promise<void> => {
    let pausedAt = performance.now();
    const running = new Set<Promise<unknown>>();
    let started = 0;
    // A handler that blocks holds up all that are in flight, so a late one is only a suspect until it is late alone.
    const suspects: Task[] = [];
    try {
      for (const task of tasks) {
        if (performance.now() - pausedAt > PAUSE_EVERY_MS) pausedAt = await setImmediate(performance.now());
        const most = Math.min(concurrency, task.mostInFlight ?? concurrency);
        while (running.size >= most) await Promise.race(running);
        const [number, beganAlone] = [++started, running.size === 0];
        const work: Promise<unknown> = attemptAt(task).then((attempt) => {
          if (isLate(attempt) && !(beganAlone && number === started) && !signal?.aborted) {
            attempt.scope?.close();
            suspects.push(task);
          } else settleAttempt(attempt);
          running.delete(work);
        });
        // One that fails stays in the set, and is thrown from there.
        work.catch(() => {});
        running.add(work);
        while (running.size >= most) await Promise.race(running);
      }
      await Promise.all(running);
      for (const task of suspects) settleAttempt(await attemptAt(task));
    } finally {
      await Promise.allSettled(running);
    }
  };
  return { greeting, ask, close: async () => ({ problems: [], warnings: [] }) };
}
