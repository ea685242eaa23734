import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { parseJson } from "../../../src/json/parse.ts";
import { printJson } from "../../../src/json/print.ts";
import { PROJECT, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { ADAPTER, corpusOf, EXAMPLE, python, runBoth, upstream } from "./reference.ts";

const COMPILES = { compilation: "succeeded", diagnostics: [] };
const HEX = "0".repeat(64);
const WRONG_IR = {
  ir_format: "é",
  flow: "allotment",
  version: "0.3.1",
  source_digest: HEX,
  dependency_digest: HEX,
  digest: HEX,
  canonical_document_digest: HEX,
  canonical_execution_ir_digest: HEX,
};

const source = (mutations = {}) => ({
  path: "flow.json",
  pointer: "",
  mutations: Object.entries(mutations).map(([path, replacement]) => ({ path, replacement })),
});
const turn = (payload, expected_trace = {}) => ({ payload, expected_trace });
const error = (code, path) => ({ code: `FLOWSPEC_${code}`, severity: "error", path });

function spaceWith(...cases) {
  return workspace({
    "flow.json": readFileSync(join(EXAMPLE, "flows/allotment.json")),
    "greenhouse.py": readFileSync(join(PROJECT, "test/e2e/flowspec2/greenhouse.py")),
    "our.ctk.json": printJson(corpusOf(...cases)),
  });
}

/** What each case's failures are about: their words up to the first colon. */
const headings = ({ cases }) =>
  Object.fromEntries(cases.map(({ identifier, failures }) => [identifier, failures.map((line) => line.split(":")[0])]));

describeWith(["python<3.14"], "the native report, byte for byte beside run_ctk_corpus", () => {
  test("on the packaged corpus, by its manifest and by its folder", async () => {
    const [manifest] = await upstream(["locate"], ["authoring/corpus/flowspec2.ctk.json"]);
    const space = workspace();
    const { native, text } = await runBoth(space, manifest);
    expect(native).toMatchObject({ passed: true, cases: { length: 8 } });

    const flags = ["--root", dirname(manifest), "--jobs", "2", "--native-report", "again.json"];
    expect(await space.invigil(["run", "flowspec2", ...flags, "--", python(), ADAPTER])).toMatchObject({ status: 0 });
    expect(space.read("again.json")).toBe(text);
  });

  test("on each kind of failure", async () => {
    const broken = source({ "/flow": "Horta €", "/version": "um" });
    const found = [error("SCHEMA_PATTERN", "/flow"), error("SCHEMA_PATTERN", "/version")];
    const skipped = (diagnostics) => ({ compilation: "skipped", diagnostics });
    const space = spaceWith(
      { identifier: "sound", source: broken, expected: skipped(found) },
      { identifier: "compilation", source: source(), expected: { ...COMPILES, compilation: "not_requested" } },
      { identifier: "order", source: broken, expected: skipped(found.toReversed()) },
      { identifier: "severity", source: broken, expected: skipped([found[0], { ...found[1], severity: "warning" }]) },
      { identifier: "one-short", source: broken, expected: skipped([found[0]]) },
      { identifier: "ir", source: source(), expected: { ...COMPILES, ir: WRONG_IR } },
      {
        identifier: "whole-ir",
        source: source(),
        expected: { ...COMPILES, ir: { ...WRONG_IR, profile_digest: HEX, canonical_ir_digest: HEX } },
      },
      { identifier: "trace", source: source(), expected: COMPILES, turns: [turn({}), turn({ gardener: "Zé" })] },
      {
        identifier: "all",
        source: source({ "/path/0": { wait: 1 }, "/schema": "?" }),
        expected: { ...COMPILES, ir: WRONG_IR },
        turns: [turn({}), turn({})],
      },
      {
        identifier: "compiler",
        source: source({ "/slots/area/default": "wide" }),
        expected: COMPILES,
        turns: [turn({})],
      },
    );
    const { native, output } = await runBoth(space, "our.ctk.json");
    const [compilation, diagnostics, ir, trace] = ["compilation", "diagnostic order", "IR oracle", "runtime trace"].map(
      (what) => `${what} mismatch`,
    );
    expect(headings(native)).toEqual({
      sound: [],
      compilation: [compilation],
      order: [diagnostics],
      severity: [diagnostics],
      "one-short": [diagnostics],
      ir: [ir],
      "whole-ir": [ir],
      trace: [trace],
      all: [compilation, diagnostics, ir, trace],
      compiler: [compilation, diagnostics, trace],
    });
    expect(native.cases.at(-1).check.compilation).toBe("failed");
    expect(output).toMatch(/our\.ctk\.json:1/);
  });

  test("on floats, big integers and non-ASCII text, compared as Python compares them", async () => {
    const awkward = source({
      "/route/description": 'ação \u0000\u001f\u007f\u2028 "\\/ 😀',
      "/route/entry_args_schema": parseJson(
        '{"type": "object", "additionalProperties": false, "😀": 1E5, "\uffff": -0.0, "10": -0, "9": 0.000010, "__proto__": 1e22}',
      ),
      "/domains/Count/maximum": parseJson("1000000000000000000000000000001"),
    });
    const payload = parseJson(
      '{"gardener": "李小龙", "mail": "li@example.org", "area": 1E0, "seeds": 9007199254740993, "shed": true}',
    );
    const caseWith = (identifier, trace) => ({
      identifier,
      source: awkward,
      expected: COMPILES,
      turns: [turn(payload, trace)],
    });

    const first = await runBoth(spaceWith(caseWith("unknown", {})), "our.ctk.json");
    const [observed] = parseJson(first.text).cases[0].runtime_trace;
    expect(printJson(observed.data)).toContain('"area":1.0,"gardener":"李小龙"');

    const variants = {
      same: "{}",
      "int-for-float": '{"area": 1}',
      "true-for-float": '{"area": true}',
      "one-for-true": '{"shed": 1.00}',
      "same-double": '{"area": 1.00000000000000000001}',
      "next-double": '{"area": 1.0000000000000002}',
      "next-integer": '{"seeds": 9007199254740992}',
      "float-for-integer": '{"seeds": 9007199254740993.0}',
      "text-for-number": '{"area": "1.0"}',
      "null-for-absent": '{"extra": null}',
    };
    const cases = Object.entries(variants).map(([name, json]) =>
      caseWith(name, { ...observed, data: { ...observed.data, ...parseJson(json) } }),
    );
    const { native } = await runBoth(spaceWith(...cases), "our.ctk.json");
    expect(native.cases.filter(({ passed }) => passed).map(({ identifier }) => identifier)).toEqual(
      Object.keys(variants).slice(0, 5),
    );
  });

  test("under --profile, with a subflow that prints, reads the user's id, raises or stores NaN", async () => {
    const probing = source({
      "/uses": [{ ref: "probe@1" }],
      "/path": [{ use: "probe@1" }, { slot: "shed" }],
      "/slots": { shed: { domain: "Flag" } },
    });
    const talk = (identifier, ...actions) => ({
      identifier,
      source: probing,
      expected: COMPILES,
      turns: actions.map((action) => turn({ do: action })),
    });
    const space = spaceWith(talk("raises", "nothing", "raise", "nothing"), talk("nan", "nan"), talk("user", "nothing"));
    const { native } = await runBoth(space, "our.ctk.json", "greenhouse:PROFILE");
    expect(native.profile).toBe("test/estufa-à-prova@1");
    const [raises, nan, user] = native.cases;
    expect(raises).toMatchObject({ runtime_trace: [], ir: { flow: "allotment" } });
    expect(raises.failures.at(-1)).toBe("conformance execution failed: Frost: −3 °C in the greenhouse");
    expect(nan.failures.at(-1)).toContain("conformance execution failed: ValueError");
    expect(user.runtime_trace[0].data.seen).toBe("ctk-user");
  });
});
