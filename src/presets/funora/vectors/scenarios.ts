import { isArray, isObject, type Json, type Oracle } from "../../../suite/module-api.ts";
import type { SpecPart } from "../part.ts";
import { skipFor } from "../registry.ts";
import { notesOf, type VectorReader } from "./vectors.ts";

/** Keys hidden from the participant. All others are passed on, so that an input key added later still arrives. */
const WITHHELD = ["_", "name", "why", "note", "expected"];

/** Reads a file that is a list of `scenarios`, all of the kind that it is named for. */
export function scenarioVectors(stem: string, oracleOf: (scenario: SpecPart) => Oracle): VectorReader {
  const kind = stem.replace("-", "_");
  return (file, { registry }) => {
    const scenarios = file.at("scenarios").nonEmptyItems();
    const inputs = scenarios.map((scenario) => inputIn(scenario.present()));
    const cases = scenarios.map((scenario, at) => ({
      id: `${stem}/${scenario.at("name").text()}`,
      kind,
      tags: [kind],
      input: { suite: kind, vector: scenario.reference },
      expect: oracleOf(scenario),
      data: { vector: inputs[at], skip: skipFor(scenario, registry) },
      ...notesOf(scenario),
    }));
    return { cases, disclosed: { scenarios: inputs } };
  };
}

/** A scenario's `expected`, checked to be a list with one entry for each of `count` steps, sends or responses. */
export function expectedEach(scenario: SpecPart, count: number, noun: string): SpecPart[] {
  const expected = scenario.at("expected");
  const entries = expected.nonEmptyItems();
  if (entries.length !== count) expected.reject(`needs an entry for each ${noun}: ${count}, and not ${entries.length}`);
  return entries;
}

export function resumeOracle(scenario: SpecPart): Oracle {
  scenario.at("ttl_ms").number();
  scenario.at("uptime_s").number();
  const steps = expectedEach(scenario, scenario.at("steps").items().length, "step");
  return { value: steps.map((step) => step.items().map((id) => id.text())) };
}

export function outboundOracle(scenario: SpecPart): Oracle {
  const events = scenario.at("events").items();
  const sends = events.filter((event) => event.at("kind").text() === "send");
  return { value: expectedEach(scenario, sends.length, "send").map((decision) => decision.text()) };
}

function inputIn(value: Json): Json {
  if (isArray(value)) return value.map(inputIn);
  if (!isObject(value)) return value;
  const members = Object.entries(value).filter(([key]) => !WITHHELD.includes(key));
  return Object.fromEntries(members.map(([key, item]) => [key, inputIn(item)]));
}
