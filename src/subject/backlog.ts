import { watchHeap } from "../memory/heap.ts";
import type { Task } from "./request.ts";

/** The tasks that nobody is working on, in order. It pulls them from their source only as they are needed. */
export class Backlog {
  private readonly source: Iterator<Task>;
  /** Pulled or put back, from `head` on. `shift` would copy a long array each time. */
  private queue: Task[] = [];
  private head = 0;

  constructor(tasks: Iterable<Task>) {
    this.source = tasks[Symbol.iterator]();
  }

  get isEmpty(): boolean {
    return this.count(1) === 0;
  }

  /** How many tasks wait, counting no further than `most`. */
  count(most: number): number {
    while (this.queue.length - this.head < most) {
      const { done, value } = this.source.next();
      if (done) break;
      watchHeap();
      this.queue.push(value);
    }
    return Math.min(most, this.queue.length - this.head);
  }

  peek(): Task | undefined {
    return this.isEmpty ? undefined : this.queue[this.head];
  }

  take(): Task | undefined {
    if (2 * this.head > this.queue.length) [this.queue, this.head] = [this.queue.slice(this.head), 0];
    return this.isEmpty ? undefined : this.queue[this.head++];
  }

  /** Takes the task at this fraction (0 to 1) of the backlog. Any fraction above 0 drains the source. */
  takeAt(part: number): Task | undefined {
    if (part === 0 || this.isEmpty) return this.take();
    const last = this.count(Infinity) - 1;
    return this.queue.splice(this.head + last - Math.round((1 - part) * last), 1)[0];
  }

  putBack(tasks: readonly Task[]): void {
    this.queue.splice(this.head, 0, ...tasks);
  }
}
