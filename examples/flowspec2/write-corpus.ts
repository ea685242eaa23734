import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Case, type Json, type JsonObject, loadSuite, valueAt } from "../../src/api/index.ts";
import { prettyJson } from "../../src/json/print.ts";
import { describeIr } from "../../src/presets/flowspec2/observation.ts";

/** Writes recorded suites of the kind `flow` as one CTK corpus: NAME.ctk.json, and its flows in NAME.flows.json. */
export async function writeCorpus(suiteFiles: readonly string[], folder: string, name: string): Promise<string> {
  const suites = await Promise.all(suiteFiles.map((file) => loadSuite(file)));
  const cases = suites.flatMap((suite) => suite.cases);
  const fixture = `${name}.flows.json`;
  const manifest = join(folder, `${name}.ctk.json`);
  const entries = cases.map((testCase) => entryOf(testCase, fixture));
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, fixture),
    prettyJson(Object.fromEntries(cases.map(({ id, input }) => [id, input as Json]))),
  );
  writeFileSync(manifest, prettyJson({ format: "flowspec2/ctk-corpus", version: "1", cases: entries }));
  return manifest;
}

function entryOf({ id, expect, turns = [] }: Case, fixture: string): Json {
  const recorded = (value: Json | undefined): JsonObject => {
    if (value === undefined)
      throw new Error(`The case "${id}" lacks a recorded value, and a corpus holds no refusals.`);
    return value as JsonObject;
  };
  const { check, ir } = recorded(expect?.value);
  const { compilation, diagnostics } = recorded(check) as { compilation: string; diagnostics: JsonObject[] };
  return {
    identifier: id,
    source: { path: fixture, pointer: `/${id}` },
    expected: {
      compilation,
      diagnostics: diagnostics.map(({ code, severity, path }) => ({ code, severity, path }) as JsonObject),
      ...(ir !== undefined && { ir: irOracle(ir as JsonObject) }),
    },
    turns: turns.map(({ input, expect }) => ({
      payload: valueAt(input, ["payload"]) as Json,
      expected_trace: recorded(expect?.value),
    })),
  };
}

function irOracle(ir: JsonObject): JsonObject {
  const { canonical_ir: _, ...oracle } = describeIr(ir);
  return oracle;
}
