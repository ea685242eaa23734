import type { Timer } from "./clock.ts";
import { CLASSES, type RequestClass } from "./rate-budget.ts";

interface Arrival {
  readonly class: RequestClass;
  readonly arrivesAt: number;
}

/**
 * Yields the most urgent request that has arrived, sleeping while none has; equals keep their order of arrival.
 * The timer is read afresh for each, so one that arrives during another's wait can overtake those in line.
 */
export function* byUrgency<T extends Arrival>(requests: readonly T[], timer: Timer): Generator<T> {
  const byArrival = requests.toSorted((a, b) => a.arrivesAt - b.arrivesAt);
  const lines = CLASSES.map((name) => byArrival.filter((request) => request.class === name));
  for (let left = requests.length; left > 0; left--) {
    const heads = lines.map((line) => line[0]?.arrivesAt ?? Infinity);
    timer.sleep(Math.max(0, Math.min(...heads) - timer.now()));
    yield lines[heads.findIndex((arrivesAt) => arrivesAt <= timer.now())]?.shift() as T;
  }
}
