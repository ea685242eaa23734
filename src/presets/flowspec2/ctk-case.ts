import { type Case, type CaseDefinition, type Json, type JsonObject, parseJson } from "../../suite/module-api.ts";
import { pythonJson } from "./python-json.ts";

export const CTK_CORPUS_FORMAT = "flowspec2/ctk-corpus";
export const CTK_REPORT_FORMAT = "flowspec2/ctk-report";
export const CTK_VERSION = "1";

export type Compilation = "not_requested" | "skipped" | "succeeded" | "failed";

/** The part of a diagnostic that a corpus can demand. */
export type DiagnosticOracle = {
  readonly code: string;
  readonly severity: "warning" | "error";
  /** A JSON Pointer into the flow. */
  readonly path: string;
};

/** A case of a corpus, with its flow in place of the `source` that described it. */
export interface CtkCase {
  readonly identifier: string;
  readonly source: JsonObject;
  readonly expected: {
    readonly compilation: Compilation;
    readonly diagnostics: readonly DiagnosticOracle[];
    /** The IR's format, flow, version and digests. */
    readonly ir?: Readonly<Record<string, string>>;
  };
  readonly turns: readonly { readonly payload: JsonObject; readonly expected_trace: JsonObject }[];
}

/** The CTK runs every case at this fixed time. */
const NOW = "2025-01-01T00:00:00Z";

/** The CTK hands an engine its values with their names sorted, and a diagnostic can depend on that order. */
const sorted = (value: Json): Json => parseJson(pythonJson(value));

export function toCase({ identifier, source, expected, turns }: CtkCase): CaseDefinition {
  const opening = { id: identifier, input: sorted(source), expect: { custom: expected } };
  if (turns.length === 0) return opening;
  return {
    ...opening,
    now: NOW,
    turns: turns.map(({ payload, expected_trace }) => ({
      input: { user: `ctk-${identifier}`, payload: sorted(payload) },
      expect: { value: expected_trace },
    })),
  };
}

export function fromCase({ id, input, expect, turns = [] }: Case): CtkCase {
  return {
    identifier: id,
    source: input as JsonObject,
    expected: expect?.custom as CtkCase["expected"],
    turns: turns.map((turn) => ({
      payload: (turn.input as JsonObject).payload as JsonObject,
      expected_trace: turn.expect?.value as JsonObject,
    })),
  };
}
