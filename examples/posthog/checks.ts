// What no pattern can say: that ids differ, how many events have a name, and that a time is recent.
import { isArray, type Json, type ObservedRequest, valueAt } from "invigil";

export type Check =
  | { readonly check: "ids differ"; readonly within: "a batch" | "the case"; readonly atLeast: number }
  | { readonly check: "events named"; readonly name: string; readonly count: number }
  | { readonly check: "created recently"; readonly seconds: number };

/**
 * A busy machine may judge a case many seconds after it was asked. So a batch's time is held to the time of sending that its
 * request states, and that one to the whole run.
 */
const RUN_STARTED = Date.now();

function eventsOf({ json }: ObservedRequest): readonly Json[] {
  const batch = valueAt(json, ["batch"]);
  return isArray(batch) ? batch : [];
}

/** What is wrong with the requests, if anything. */
export function findFault(check: Check, requests: readonly ObservedRequest[]): string | undefined {
  const batches = requests.map(eventsOf);
  switch (check.check) {
    case "ids differ": {
      const ids = batches.map((events) => events.flatMap((event) => valueAt(event, ["uuid"]) ?? []));
      if (ids.flat().length < check.atLeast) return `Fewer than ${check.atLeast} events with a uuid were sent.`;
      const groups = check.within === "a batch" ? ids : [ids.flat()];
      const repeats = groups.some((group) => new Set(group).size < group.length);
      return repeats ? `A uuid was sent twice within ${check.within}.` : undefined;
    }
    case "events named": {
      const { length } = batches.flat().filter((event) => valueAt(event, ["event"]) === check.name);
      return length === check.count ? undefined : `${check.name} was sent ${length} times, not ${check.count}.`;
    }
    case "created recently": {
      const created = Date.parse(String(valueAt(requests[0]?.json, ["created_at"])));
      const sent = Date.parse(String(requests[0]?.headers["posthog-request-timestamp"]));
      const margin = check.seconds * 1000;
      const isRecent =
        Math.abs(sent - created) <= margin && sent >= RUN_STARTED - margin && sent <= Date.now() + margin;
      return isRecent ? undefined : `created_at is not within ${check.seconds} s of when the batch was sent.`;
    }
  }
}
