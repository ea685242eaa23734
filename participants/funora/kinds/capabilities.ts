import * as z from "zod";
import { CAPABILITY_NAMES, initialState, refusalOf, STATES } from "../rules/capabilities.ts";

/** The protocol's word for "allowed". */
const ALLOWED = "разрешено";

const Named = z.object({ capability: z.enum(CAPABILITY_NAMES, "not a capability that this program knows") });
const Call = Named.extend({ state: z.enum(STATES), opted_in: z.boolean().default(false) });

export function capabilityDecision(request: unknown): { value: string } {
  const { capability, state, opted_in } = Call.parse(request);
  return { value: refusalOf(capability, state, opted_in)?.name ?? ALLOWED };
}

export function capabilityInitial(request: unknown): { value: string } {
  return { value: initialState(Named.parse(request).capability) };
}
