import { type Amount, amount } from "./amount.ts";
import type { Timer } from "./clock.ts";
import { Reservoir } from "./reservoir.ts";

/** The most urgent first. */
export const CLASSES = ["interactive", "automation", "poll", "monitoring"] as const;
export type RequestClass = (typeof CLASSES)[number];

/** How much of each bucket is kept for a class, against the less urgent ones, while it is in use. */
const SHARE_PERCENT = { interactive: 30n, automation: 30n, poll: 25n, monitoring: 15n };
const IN_USE_MS = 60_000;
const LONGEST_WAIT_MS = 5000;

export interface Request {
  readonly class: RequestClass;
  readonly account: string;
  readonly cost: number;
  /** Whether it changes something on the site. */
  readonly action: boolean;
}

interface Bucket {
  readonly capacity: Amount;
  readonly tokens: Reservoir;
  readonly burst: Reservoir;
}

function bucket(capacity: number, perSecond: number, burst: number): Bucket {
  return { capacity: amount(capacity), tokens: new Reservoir(capacity, perSecond), burst: new Reservoir(burst, burst) };
}

/** The request rate of one network identity, which all of its accounts share. */
export class RateBudget {
  private readonly timer: Timer;
  private readonly host = bucket(60, 1, 10);
  private readonly writes = bucket(60, 0.0167, 5);
  private readonly accounts = new Map<string, Bucket>();
  private readonly lastAsked = new Map<RequestClass, number>();

  constructor(timer: Timer) {
    this.timer = timer;
  }

  /** Whether the request may leave, after at most one wait. Monitoring never waits: its data would be stale. */
  acquire(request: Request, mayWait: boolean): boolean {
    const wait = this.chargeOrWait(request);
    if (wait === 0) return true;
    if (!mayWait || request.class === "monitoring" || wait > LONGEST_WAIT_MS) return false;
    this.timer.sleep(wait);
    return this.chargeOrWait(request) === 0;
  }

  /** Charges every bucket and gives 0, or charges none and gives the wait of the first that objects. */
  private chargeOrWait(request: Request): number {
    const now = this.timer.now();
    this.lastAsked.set(request.class, now);
    const keptPercent = CLASSES.slice(0, CLASSES.indexOf(request.class))
      .filter((urgent) => now - (this.lastAsked.get(urgent) ?? -Infinity) <= IN_USE_MS)
      .reduce((sum, urgent) => sum + SHARE_PERCENT[urgent], 0n);
    const bill = this.billFor(request);
    for (const [{ capacity, tokens, burst }, price] of bill) {
      const wait = Math.max(tokens.waitFor(price + (capacity * keptPercent) / 100n, now), burst.waitFor(price, now));
      if (wait > 0) return wait;
    }
    for (const [{ tokens, burst }, price] of bill) {
      tokens.draw(price, now);
      burst.draw(price, now);
    }
    return 0;
  }

  private billFor({ account, cost, action }: Request): Map<Bucket, Amount> {
    const own = this.accounts.get(account) ?? bucket(30, 0.5, 5);
    this.accounts.set(account, own);
    const bill = new Map([this.host, own].map((payer) => [payer, amount(cost)]));
    return action ? bill.set(this.writes, amount(1)) : bill;
  }
}
