import { join } from "node:path";
import { expect, test } from "vitest";
import { PYTHON } from "../../../scripts/python-env.ts";
import { goDecoder, goEncoder, tomlTestCommand } from "../../../scripts/toml-test.ts";
import { exec, workspace } from "../../support/invigil.ts";
import { CORPORA, describeWith } from "../../support/needs.ts";
import { checkoutOf, ENCODINGS } from "./encodings.ts";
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

const encodingByTomlTest = (root, version, encoder) =>
  byTomlTest(root, version, ["cat"], `-encoder=${encoder.join(" ")}`, "-run=encoder/*,encoder/*/*");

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

  test.each([
    ["BurntSushi/toml", "1.0.0", () => [goEncoder()], { pass: 210 }],
    ["BurntSushi/toml", "1.1.0", () => [goEncoder()], { pass: 220 }],
    ["smol-toml", "1.0.0", () => example("smol-toml.js", "--stdin", "--encode", "--no-bigint"), { pass: 201, fail: 9 }],
  ])("give the encoder of %s the same verdict on each case of TOML %s", async (_, version, encoder, expected) => {
    const verdicts = await byInvigil(root, `${version}-encoder`, encoder());
    expect(verdicts).toEqual(await encodingByTomlTest(root, version, encoder()));
    expect(counts(verdicts)).toEqual(expected);
  });

  test("a folder made by toml-test copy is the same suite as the checkout", async () => {
    const { folder } = workspace();
    await exec(tomlTestCommand(root, "1.1.0", [])[0], ["copy", "-toml=1.1.0", folder]);
    const suiteIn = async (from) => (await runPreset("toml@1.1.0", from, example("smol-toml.js"))).suite;
    expect(await suiteIn(folder)).toEqual(await suiteIn(root));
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

/** Python's tomllib, which lets its exception end the process. `bug` is a statement that runs on each document. */
const uncaughtDecoder = (bug = "") => `import datetime, json, sys, tomllib
TYPES = {str: "string", bool: "bool", int: "integer", float: "float", datetime.date: "date-local", datetime.time: "time-local"}
def tagged(value):
    if isinstance(value, dict): return {key: tagged(each) for key, each in value.items()}
    if isinstance(value, list): return [tagged(each) for each in value]
    kind = TYPES.get(type(value)) or ("datetime" if value.tzinfo else "datetime-local")
    text = json.dumps(value) if kind == "bool" else value.isoformat() if hasattr(value, "isoformat") else str(value)
    return {"type": kind, "value": text}
source = sys.stdin.buffer.read().decode()
${bug}
print(json.dumps(tagged(tomllib.loads(source))))`;

describeWith(["corpora", "go", "python"], "a decoder that refuses by an uncaught exception", () => {
  const root = join(CORPORA, "toml-test");
  const REFUSES = ["--refuses", "TOMLDecodeError", "--refuses", "UnicodeDecodeError"];
  // Without a version manager's shim, which takes longer than the decoder.
  const python = async () => (await exec(PYTHON, ["-c", "import sys; print(sys.executable)"])).stdout.trim();
  const decoder = async (bug?: string) => [
    await python(),
    "-S",
    workspace({ "d.py": uncaughtDecoder(bug) }).path("d.py"),
  ];

  test("scores as under toml-test once --refuses names it", { timeout: 900_000 }, async () => {
    const command = await decoder();
    const verdicts = await byInvigil(root, "1.0.0", command, ...REFUSES);
    expect(verdicts).toEqual(await byTomlTest(root, "1.0.0", command));
    expect(Object.keys(verdicts)).toHaveLength(709);
    expect(Object.keys(verdicts).filter((id) => verdicts[id] === "pass" && id.startsWith("invalid/"))).toHaveLength(
      499,
    );
  });

  test("fails for a bug that toml-test takes for a refusal", async () => {
    const command = await decoder('if "= t" in source and "true" not in source: report_bad_boolean()');
    const glob = "invalid/bool/*";
    expect(counts(await byTomlTest(root, "1.0.0", command, `-run=${glob}`))).toEqual({ pass: 15 });
    const { failures } = await runPreset("toml", root, command, ["--transport", "exec", "--filter", glob, ...REFUSES]);
    expect(failures.map(({ id, reason }) => `${id} ${reason}`)).toEqual(["invalid/bool/just-t crash"]);
  });
});

describeWith(["go"], "toml-test's own comparison", () => {
  test("bears out the table of spellings that the preset is tested by", async () => {
    const verdicts = await byTomlTest(workspace(CHECKOUT).folder, "1.0.0", ["cat"]);
    expect(PAIRS.map(([want, have], at) => [want, have, verdicts[`valid/${at}`] === "pass"])).toEqual(PAIRS);
  });

  test("bears out the table of encodings", async () => {
    const verdicts = await encodingByTomlTest(workspace(checkoutOf(ENCODINGS, String)).folder, "1.0.0", ["cat"]);
    expect(ENCODINGS.map(([want, have], at) => [want, have, verdicts[`encoder/${at}`] === "pass"])).toEqual(ENCODINGS);
  });
});
