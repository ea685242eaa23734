import type { Oracle } from "../../../index.ts";
import type { Part } from "../part.ts";
import { expectedEach } from "./scenarios.ts";

export function outboundOracle(scenario: Part): Oracle {
  const events = scenario.at("events").items();
  const sends = events.filter((event) => event.at("kind").text() === "send");
  return { value: expectedEach(scenario, sends.length, "send").map((decision) => decision.text()) };
}
