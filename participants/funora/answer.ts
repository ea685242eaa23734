import * as z from "zod";
import { messageOf } from "../../src/errors.ts";
import { toNative } from "../../src/json/native.ts";
import { printPointer } from "../../src/json/pointer.ts";
import type { Json } from "../../src/json/value.ts";
import { fingerprinted, refusalName, serialized } from "./kinds/canonical.ts";
import { capabilityDecision, capabilityInitial } from "./kinds/capabilities.ts";
import { playOutbound } from "./kinds/outbound-governor.ts";
import { playRateBudget } from "./kinds/rate-budget.ts";
import { playResume } from "./kinds/resume.ts";
import { playRetries } from "./kinds/retries.ts";
import type { FunoraAnswer, FunoraCase, Results } from "./protocol.ts";
import { Refusal } from "./rules/refusal.ts";
import type { Lookup } from "./vector-files.ts";

/** The id that `funora.conformance` gives to a case that has none. */
const NO_ID = "<без идентификатора>";

/** The answer to one case. Whatever goes wrong is that case's `fail`: this participant skips nothing. */
export function answerWith(lookup: Lookup, request: FunoraCase): FunoraAnswer {
  const { id = NO_ID } = request;
  try {
    return { id, outcome: "pass", ...compute(request, lookup) };
  } catch (error) {
    return { id, outcome: "fail", detail: detailOf(error) };
  }
}

function compute(request: FunoraCase, lookup: Lookup): Results {
  const vector = (): Json => lookup("canonical-form", request.vector);
  const scenario = (file: string): unknown => toNative(lookup(file, request.vector));
  switch (request.kind) {
    case "serialize":
      return { value: serialized(vector()) };
    case "serialize_refuses":
      return { value: refusalName(serialized, vector()) };
    case "fingerprint":
      return { value: fingerprinted(vector()) };
    case "fingerprint_refuses":
      return { value: refusalName(fingerprinted, vector()) };
    case "resume":
      return playResume(scenario("resume"));
    case "rate_budget":
      return playRateBudget(scenario("rate-budget"));
    case "retries":
      return playRetries(scenario("retries"));
    case "outbound_governor":
      return playOutbound(scenario("outbound-governor"));
    case "capability_decision":
      return capabilityDecision(request);
    case "capability_initial":
      return capabilityInitial(request);
    default:
      throw new Error(`unknown kind ${JSON.stringify(request.kind)}`);
  }
}

function detailOf(error: unknown): string {
  if (error instanceof Refusal) return `${error.name}: ${error.message}`;
  if (!(error instanceof z.ZodError)) return messageOf(error);
  return error.issues.map(({ path, message }) => `${printPointer(path.map(String))} ${message}`.trim()).join("; ");
}
