import type { Task } from "./in-flight.ts";
import type { Exchange } from "./request.ts";

/** The tasks that nobody is working on, in order. */
export class Backlog {
  /** The next task is the last item. */
  private readonly stack: Task[];

  constructor(exchanges: readonly Exchange[]) {
    this.stack = exchanges.map((exchange, index) => ({ index, exchange })).reverse();
  }

  get size(): number {
    return this.stack.length;
  }

  take(): Task | undefined {
    return this.stack.pop();
  }

  /** The task that lies this part of the way (0 to 1) from the next to the last. */
  takeAt(part: number): Task | undefined {
    return this.stack.splice(Math.round((1 - part) * (this.stack.length - 1)), 1)[0];
  }

  putBack(tasks: readonly Task[]): void {
    this.stack.push(...tasks.toReversed());
  }
}
