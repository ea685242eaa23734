import { type Case, type Json, type Mismatch, printJson, type Reply, valueAt } from "../../suite/module-api.ts";
import { type RateExpectation, type RateResult, rateMismatch } from "./vectors/rate-budget.ts";
import { type ExpectedAttempt, type RetryResult, retriesMismatch } from "./vectors/retries.ts";

/** Reads the `custom` oracles. The dialect has already checked the shape of each value. */
export function judge(
  { kind, expect, turns }: Case,
  [first, second]: readonly Reply[],
  byOracle: () => true | Mismatch,
): boolean | Mismatch {
  if (expect?.custom === undefined) return byOracle();
  if (first?.type !== "value") return false;
  // Compare a result's numbers by value, however they are written.
  const result: unknown = JSON.parse(printJson(first.value));
  if (kind === "rate_budget") return rateMismatch(expect.custom as RateExpectation, result as RateResult) ?? true;
  if (kind === "retries") return retriesMismatch(expect.custom as ExpectedAttempt[], result as RetryResult) ?? true;
  return (
    controlMismatch(expect.custom, first.value) ??
    (second?.type === "refusal" && second.name === turns?.[0]?.expect?.error)
  );
}

function controlMismatch(oracle: Json, answer: Json): Mismatch | undefined {
  if (answer !== valueAt(oracle, ["anything_but"])) return undefined;
  const message =
    "The participant also refuses a valid input, so its refusal proves nothing. Does it read the vectors in FUNORA_SPEC_DIR?";
  return { message, turn: 0 };
}
