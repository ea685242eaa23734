import { type Amount, amount } from "./amount.ts";

/** A level that starts full and rises steadily to its brim. Times are whole milliseconds and never go back. */
export class Reservoir {
  private readonly brim: Amount;
  private readonly perMs: Amount;
  private level: Amount;
  private drawnAt = 0;

  constructor(brim: number, perSecond: number) {
    this.brim = amount(brim);
    this.perMs = amount(perSecond) / 1000n;
    this.level = this.brim;
  }

  /** 0 if the level is that high now. Otherwise the first whole millisecond at which inflow would put it higher. */
  waitFor(wanted: Amount, now: number): number {
    const short = wanted - this.levelAt(now);
    return short > 0n ? Number(short / this.perMs) + 1 : 0;
  }

  draw(taken: Amount, now: number): void {
    this.level = this.levelAt(now) - taken;
    this.drawnAt = now;
  }

  private levelAt(now: number): Amount {
    const level = this.level + this.perMs * BigInt(now - this.drawnAt);
    return level < this.brim ? level : this.brim;
  }
}
