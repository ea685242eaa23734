import type { CaseDefinition } from "../../../suite/module-api.ts";
import type { SpecPart } from "../part.ts";
import { notesOf, type ReaderContext, type Vectors } from "./vectors.ts";

const suite = "capabilities";

// The protocol's own words, which ids and answers must keep.
const ALLOWED = "разрешено";
const DECISION = "решение";
const OPTED_IN = "включено";
const NOT_OPTED_IN = "не включено";
const INITIAL = "начальное";

interface Row {
  readonly state: string;
  readonly opted_in: boolean;
  readonly answer: string;
  readonly part: SpecPart;
}

export async function capabilityVectors(file: SpecPart, { read }: ReaderContext): Promise<Vectors> {
  const declared = await read("spec/capabilities.yaml");
  const states = declared.at("states").keys();
  const capabilities = declared.at("capabilities");
  const names = capabilities.keys();
  const first = names[0] ?? capabilities.reject("is empty");

  const table = file.at("decision").at("rows");
  const rows = table.items().map((row) => rowIn(row, states));
  for (const state of states) {
    const lacking = [false, true].find((opted) => !rows.some((row) => row.state === state && row.opted_in === opted));
    if (lacking !== undefined) table.reject(`has no row for "${state}" with opted_in ${lacking}`);
  }
  const list = file.at("per_capability").at("branches");
  const branches = list.items().map((row) => rowIn(row, states));
  for (const state of ["supported", "unsupported"]) {
    if (!branches.some((branch) => branch.state === state)) list.reject(`has no branch for "${state}"`);
  }
  const check = file.at("initial_state").at("check");
  if (!check.flag()) check.reject("must be true");

  return {
    cases: [
      ...rows.map((row) =>
        decisionCase(`${DECISION}/${row.state}/${row.opted_in ? OPTED_IN : NOT_OPTED_IN}`, first, row),
      ),
      ...names.flatMap((name) => branches.map((branch) => decisionCase(`${name}/${branch.state}`, name, branch))),
      ...names.map((name) => initialCase(name, capabilities.at(name).at("initial"), states)),
    ],
  };
}

function stateIn(part: SpecPart, states: readonly string[]): string {
  if (states.includes(part.text())) return part.text();
  return part.reject("is not a state that capabilities.yaml declares", `The states are ${states.join(", ")}.`);
}

function rowIn(part: SpecPart, states: readonly string[]): Row {
  const allowed = part.at("allowed").flag();
  if (allowed && part.at("error").exists) part.at("error").reject("is given for a call that is allowed");
  const answer = allowed ? ALLOWED : part.at("error").text();
  return { state: stateIn(part.at("state"), states), opted_in: part.at("opted_in").flag(), answer, part };
}

function decisionCase(name: string, capability: string, { state, opted_in, answer, part }: Row): CaseDefinition {
  return {
    id: `${suite}/${name}`,
    kind: "capability_decision",
    tags: [suite],
    input: { suite, capability, state, opted_in },
    expect: { value: answer },
    ...notesOf(part),
  };
}

function initialCase(capability: string, initial: SpecPart, states: readonly string[]): CaseDefinition {
  return {
    id: `${suite}/${capability}/${INITIAL}`,
    kind: "capability_initial",
    tags: [suite],
    input: { suite, capability },
    expect: { value: stateIn(initial, states) },
    place: initial.place,
  };
}
