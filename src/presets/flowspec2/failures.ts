import { type Json, type Mismatch, printPointer } from "../../suite/module-api.ts";
import type { CtkCase } from "./ctk-case.ts";
import type { CtkObservation, FlowCheck } from "./observation.ts";
import { pythonDifference, pythonJson } from "./python-json.ts";

export interface CtkFailure {
  /** The line in a `ctk-report`, whose wording is part of that format. */
  readonly line: string;
  /** A shorter form, for Invigil's own views. */
  readonly mismatch: Mismatch;
}

type Expected = CtkCase["expected"];

const mismatchLine = (subject: string, expected: Json, observed: Json): string =>
  `${subject} mismatch: expected ${pythonJson(expected)}, observed ${pythonJson(observed)}`;

const atOpening = (line: string, message: string = line): CtkFailure => ({ line, mismatch: { turn: 0, message } });

/** Every way in which an observation fails a case, in the report's order. An empty list is a pass. */
export function failuresOf({ expected, turns }: CtkCase, { check, ir, traces, stop }: CtkObservation): CtkFailure[] {
  const stopped = stop && {
    line: `conformance execution failed: ${stop.cause}`,
    mismatch: { turn: stop.turn, message: stop.cause },
  };
  const oracles = check && [
    compilationFailure(expected, check),
    diagnosticsFailure(expected, check),
    irFailure(expected, ir),
    traceFailure(turns, traces),
  ];
  return [...(oracles ?? []), stopped].filter((failure) => failure !== undefined);
}

function compilationFailure({ compilation }: Expected, check: FlowCheck): CtkFailure | undefined {
  if (check.compilation === compilation) return undefined;
  return atOpening(`compilation mismatch: expected '${compilation}', observed '${check.compilation}'`);
}

function diagnosticsFailure({ diagnostics }: Expected, check: FlowCheck): CtkFailure | undefined {
  const observed = check.diagnostics.map(({ code, severity, path }) => ({ code, severity, path }));
  return pythonDifference(diagnostics, observed) && atOpening(mismatchLine("diagnostic order", diagnostics, observed));
}

function irFailure({ ir: expected }: Expected, ir: CtkObservation["ir"]): CtkFailure | undefined {
  if (expected === undefined) return undefined;
  if (ir === undefined) return atOpening("IR oracle mismatch: no IR was produced");
  const names = Object.keys(expected);
  const observed = Object.fromEntries(names.map((name) => [name, ir[name] as Json]));
  const wrong = names.filter((name) => observed[name] !== expected[name]);
  if (wrong.length === 0) return undefined;
  return atOpening(mismatchLine("IR oracle", expected, observed), `IR oracle mismatch in ${wrong.join(", ")}`);
}

function traceFailure(turns: CtkCase["turns"], traces: readonly Json[]): CtkFailure | undefined {
  const expected = turns.map((turn) => turn.expected_trace);
  const difference = pythonDifference(expected, traces);
  if (difference === undefined) return undefined;
  const [index, ...path] = difference;
  return {
    line: mismatchLine("runtime trace", expected, traces),
    mismatch: { turn: Number(index) + 1, pointer: path.length > 0 ? printPointer(path) : undefined },
  };
}
