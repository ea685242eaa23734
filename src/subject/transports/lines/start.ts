import { InvigilError } from "../../../errors.ts";
import { Child, printExit } from "../../process/child.ts";
import type { Launch } from "../../process/launch.ts";
import type { Greeting } from "../../subject.ts";
import { within } from "../../timer.ts";
import { HOW_TO_FLUSH, probeFlushing, STALL_MS } from "./flush-probe.ts";
import type { Worker } from "./worker.ts";

/** Waits for a worker's greeting. With `diagnose`, a silent subject is probed before the time limit. */
export async function awaitGreeting(worker: Worker, launch: Launch, diagnose: boolean): Promise<Greeting | undefined> {
  const greeted = worker.greeted.then((greeting) => ({ greeting }));
  const limited = within(launch.startTimeoutMs, greeted);
  const ended = limited.catch(() => {});
  try {
    if (diagnose && launch.timeoutMs !== Infinity && !(await within(STALL_MS, greeted))) {
      const diagnosis = await probeFlushing(launch, "", (line) => line.includes('"invigil"'), Infinity, ended);
      if (diagnosis === "held") {
        throw new InvigilError("the subject greets only when its input ends", { hint: HOW_TO_FLUSH });
      }
      if (diagnosis === "absent") {
        throw new InvigilError(worker.withStderr("the subject waits for input without greeting"), {
          hint: 'An adapter first prints {"invigil":1,"name":"…"}. A program that has none needs --transport exec.',
        });
      }
    }
    const outcome = await limited;
    if (outcome) return outcome.greeting;
    throw new InvigilError(worker.withStderr(`the subject did not greet within ${launch.startTimeoutMs / 1000} s`), {
      hint: "If it is slow to start, raise --start-timeout.",
    });
  } catch (error) {
    await worker.kill();
    throw error;
  }
}

/**
 * Without a greeting nothing tells when a subject is up, or that it can start at all. So it is run once on no input.
 * Returns the milliseconds to allow for a start.
 */
export async function dryStart(launch: Launch): Promise<number> {
  const start = performance.now();
  const child = new Child(launch, () => {});
  child.endInput();
  const exit = await within(launch.startTimeoutMs, child.ended);
  child.kill();
  if (exit === undefined) return 0;
  if (exit.status === 0) return 2 * (performance.now() - start);
  throw (
    exit.failure ?? new InvigilError(child.withStderr(`the subject ${printExit(exit)} before it was sent any case`))
  );
}
