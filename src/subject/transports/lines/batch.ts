import type { Feed, Worker, WorkerFailure } from "./worker.ts";

/** Writes what the feed offers at once, ends the input, and waits for the answers and the exit. That uses the process up. */
export async function workInBatch(worker: Worker, feed: Feed, extraMs: number): Promise<WorkerFailure | undefined> {
  let isOpen = true;
  const work = worker.work({ ...feed, take: (inFlight) => (isOpen ? feed.take(inFlight) : undefined) }, extraMs);
  isOpen = false;
  worker.endInput();
  const end = (await work) ?? (await worker.finish());
  return end === "lingered" ? undefined : end;
}
