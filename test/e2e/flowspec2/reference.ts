import { join } from "node:path";
import { expect } from "vitest";
import { FOR_FLOWSPEC2, requirePython } from "../../../scripts/python.ts";
import { pythonEnv } from "../../../scripts/python-env.ts";
import { exec, PROJECT } from "../../support/invigil.ts";

export const ADAPTER = join(PROJECT, "adapters/flowspec2/adapter.py");
export const EXAMPLE = join(PROJECT, "examples/flowspec2");

export const python = () =>
  pythonEnv(join(PROJECT, "adapters/flowspec2/requirements.txt"), requirePython(FOR_FLOWSPEC2));

/** Asks flowspec2's own CTK about each item: see upstream.py. */
export async function upstream(args, items, options = {}) {
  const script = join(PROJECT, "test/e2e/flowspec2/upstream.py");
  const { status, stdout, stderr } = await exec(python(), [script, ...args], {
    input: JSON.stringify(items),
    ...options,
  });
  expect(status, stderr).toBe(0);
  // The lines before the last are what a profile printed.
  return JSON.parse(stdout.trim().split("\n").at(-1));
}

/** Runs a corpus through the preset and through `run_ctk_corpus`, and requires the same bytes and the same verdict. */
export async function runBoth(space, manifest, profile = undefined) {
  const files = ["--native-report", "ctk.json", "--report", "report.json"];
  const adapter = [python(), ADAPTER, ...(profile ? ["--profile", profile] : [])];
  const [run, [theirs]] = await Promise.all([
    space.invigil(["run", "flowspec2", "--root", manifest, ...files, "--", ...adapter]),
    upstream(["run", ...(profile ? [profile] : [])], [manifest], { cwd: space.folder }),
  ]);
  const native = JSON.parse(theirs);
  expect(run.status, run.output).toBe(native.passed ? 0 : 1);
  expect(space.read("ctk.json")).toBe(theirs);
  expect(space.json("report.json").results.map(({ id, verdict }) => [id, verdict])).toEqual(
    native.cases.map(({ identifier, passed }) => [identifier, passed ? "pass" : "fail"]),
  );
  return { native, text: theirs, output: run.output };
}

export const corpusOf = (...cases) => ({ format: "flowspec2/ctk-corpus", version: "1", cases });
