import type { Oracle } from "../../../index.ts";
import type { Part } from "../part.ts";
import { expectedEach } from "./scenarios.ts";

export function resumeOracle(scenario: Part): Oracle {
  scenario.at("ttl_ms").number();
  scenario.at("uptime_s").number();
  const steps = expectedEach(scenario, scenario.at("steps").items().length, "step");
  return { value: steps.map((step) => step.items().map((id) => id.text())) };
}
