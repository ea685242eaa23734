// Sorts a test's steps into what the SDK is told, what its server replies, and what is judged afterwards.
import { InvigilError, type Place } from "invigil";
import type { Action, Assertion, MockResponse } from "./format.ts";

const DEFAULTS = { api_key: "phc_test_key", flush_at: 100, max_retries: 3 };

/**
 * The contract's flush timer of 500 ms can split a batch on a busy machine, and would send one that `flush_at` should
 * have sent within a wait of 1 s. So it fires only in a test that waits after a flush: later, but within the 2 s that
 * await a wrong retry.
 */
const flushIntervalOf = (steps: readonly (Action | Assertion)[]): number =>
  ["flush", "wait"].every((name) => steps.some(({ action }) => action === name)) ? 1500 : 60_000;

export interface Plan {
  readonly isV1: boolean;
  readonly init: object;
  readonly calls: readonly { readonly action: string }[];
  readonly responses: readonly MockResponse[];
  /** Each with its place, and the position of the last call before it. */
  readonly assertions: readonly { readonly assertion: Assertion; readonly after: number; readonly place: Place }[];
  /** The seconds of a wait that no call follows. */
  readonly quiet: number | undefined;
}

export const countCalls = ({ calls }: Plan, action: string): number =>
  calls.filter((call) => call.action === action).length;

const isAssertion = (step: Action | Assertion): step is Assertion => step.action.startsWith("assert_");

function callsOf(step: Action): { action: string }[] {
  if (step.action !== "capture_multiple") return [{ action: step.action, ...step.params }];
  return Array.from({ length: step.params.count }, (_, index) => {
    const numbered = Object.entries(step.params.params).map(([name, value]) => [
      name,
      typeof value === "string" ? value.replaceAll("{index}", String(index)) : value,
    ]);
    return { action: "capture", ...Object.fromEntries(numbered) };
  });
}

export function planOf(
  steps: readonly (Action | Assertion)[],
  requires: readonly string[],
  placeOf: (step?: number) => Place,
): Plan {
  // The tests for flags and AI events do not ask for version 1, so they run with version 0 of capturing.
  const isV1 = requires.includes("capture_v1");
  const encoding = requires.find((name) => name.startsWith("encoding_"))?.slice("encoding_".length) ?? "gzip";
  const calls: Plan["calls"][number][] = [];
  const assertions: Plan["assertions"][number][] = [];
  let init: object | undefined;
  let responses: Plan["responses"] | undefined;
  let quiet: number | undefined;

  for (const [at, step] of steps.entries()) {
    const need = (holds: boolean, what: string): void => {
      if (!holds) throw new InvigilError(`${step.action} must ${what}.`, { place: placeOf(at) });
    };
    if (isAssertion(step)) {
      assertions.push({ assertion: step, after: calls.length - 1, place: placeOf(at) });
      continue;
    }
    const isSeen = assertions.some(({ assertion }) => assertion.action !== "assert_action_result");
    need(!isSeen, "come before the assertions on requests, which are judged when the case has ended");
    if (step.action === "configure_mock_responses") {
      need(!responses && calls.length === 0, "come once, before the SDK is called");
      responses = step.params.responses;
    } else if (step.action === "init") {
      need(!init && calls.length === 0, "come once, before the SDK is called");
      const { enable_compression, ...options } = step.params ?? {};
      const compression = enable_compression ? encoding : "none";
      const capture_mode = isV1 ? "v1" : "v0";
      init = { ...DEFAULTS, ...options, flush_interval_ms: flushIntervalOf(steps), capture_mode, compression };
    } else if (step.action === "wait" && steps.slice(at + 1).every(isAssertion)) {
      quiet = step.params.duration_ms / 1000;
    } else calls.push(...callsOf(step));
  }
  if (!init || assertions.length === 0)
    throw new InvigilError("A test needs an init and an assertion.", { place: placeOf() });
  return { isV1, init, calls, responses: responses ?? [], assertions, quiet };
}
