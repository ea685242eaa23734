import { join } from "node:path";
import { expect, test } from "vitest";
import { goDecoder, tomlTestCommand } from "../../scripts/toml-test.ts";
import { exec, workspace } from "../support/invigil.ts";
import { CORPORA, describeWith } from "../support/needs.ts";
import { example, runPreset, tally } from "./run-preset.ts";
import { CHECKOUT, PAIRS } from "./spellings.ts";

async function byTomlTest(root, version, decoder, ...options) {
  const [program, ...args] = tomlTestCommand(root, version, decoder);
  const { stdout } = await exec(program, [...args, "-json", "-v", "-timeout=60s", ...options]);
  return Object.fromEntries(JSON.parse(stdout).tests.map(({ path, failure }) => [path, failure ? "fail" : "pass"]));
}

async function byInvigil(root, version, decoder, ...options) {
  const { results } = await runPreset(`toml@${version}`, root, decoder, ["--transport", "exec", ...options]);
  return Object.fromEntries(results.map(({ id, verdict }) => [id, verdict]));
}

const counts = (verdicts) => tally(Object.values(verdicts), (verdict) => verdict);

describeWith(["corpora", "go"], "Invigil and toml-test, on the same files", () => {
  const root = join(CORPORA, "toml-test");

  test.each([
    ["1.0.0", { pass: 683, fail: 26 }],
    ["1.1.0", { pass: 694, fail: 18 }],
  ])("give BurntSushi/toml the same verdict on each case of TOML %s", async (version, expected) => {
    const verdicts = await byInvigil(root, version, [goDecoder()]);
    expect(verdicts).toEqual(await byTomlTest(root, version, [goDecoder()]));
    expect(counts(verdicts)).toEqual(expected);
  });

  test("agree on a decoder that gives wrong values, refuses valid files and accepts invalid ones", async () => {
    const decoder = example("smol-toml.js", "--stdin", "--no-bigint");
    const globs = ["valid/float/*", "valid/integer/long", "valid/datetime/*", "invalid/datetime/feb-*"];
    const verdicts = await byInvigil(root, "1.0.0", decoder, ...globs.flatMap((glob) => ["--filter", glob]));
    expect(verdicts).toEqual(await byTomlTest(root, "1.0.0", decoder, `-run=${globs}`));
    expect(verdicts).toMatchObject({
      "valid/float/zero": "fail",
      "valid/integer/long": "fail",
      "invalid/datetime/feb-30": "fail",
      "valid/datetime/milliseconds": "pass",
    });
  });
});

describeWith(["go"], "toml-test's own comparison", () => {
  test("bears out the table of spellings that the preset is tested by", async () => {
    const verdicts = await byTomlTest(workspace(CHECKOUT).folder, "1.0.0", ["cat"]);
    expect(PAIRS.map(([want, have], at) => [want, have, verdicts[`valid/${at}`] === "pass"])).toEqual(PAIRS);
  });
});
