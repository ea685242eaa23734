import type { Task } from "./in-flight.ts";
import type { Exchange, Exchanges } from "./request.ts";

/** The tasks that nobody is working on, in order. */
export class Backlog {
  private readonly exchanges: Exchanges;
  /** Positions in `exchanges`. The next is the last item. */
  private readonly stack: number[];

  constructor(exchanges: Exchanges) {
    this.exchanges = exchanges;
    this.stack = Array.from({ length: exchanges.length }, (_, at) => exchanges.length - 1 - at);
  }

  get size(): number {
    return this.stack.length;
  }

  take(): Task | undefined {
    return this.taskAt(this.stack.pop());
  }

  /** The task that lies this part of the way (0 to 1) from the next to the last. */
  takeAt(part: number): Task | undefined {
    return this.taskAt(this.stack.splice(Math.round((1 - part) * (this.stack.length - 1)), 1)[0]);
  }

  putBack(tasks: readonly Task[]): void {
    this.stack.push(...tasks.map(({ index }) => index).reverse());
  }

  private taskAt(index: number | undefined): Task | undefined {
    return index === undefined ? undefined : { index, exchange: this.exchanges.at(index) as Exchange };
  }
}
