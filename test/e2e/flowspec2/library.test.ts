import { rmSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import {
  CTK_CORPUS_FORMAT,
  CTK_REPORT_FORMAT,
  CTK_VERSION,
  loadCtkCorpus,
  runCtkCorpus,
} from "../../../dist/flowspec2.js";
import { InvigilError, JsonNumber } from "../../../dist/index.js";
import { workspace } from "../../support/invigil.ts";
import { script } from "../../support/subjects.ts";
import { corpusOf } from "./reference.ts";

const HEX = "a".repeat(64);
const CHECK = { valid: true, compilation: "succeeded", diagnostics: [] };
const IR = {
  ...{ ir_format: "ir", flow: "f", version: "1", document: {} },
  ...{ source_digest: HEX, profile_digest: HEX, dependency_digest: HEX, digest: HEX },
};
const traceOf = (data) => ({ status: "progress", data });

/** Its state is the payloads so far, merged. */
const ENGINE = {
  profile: "test@1",
  check: () => CHECK,
  buildIr: async () => IR,
  start() {
    const data = {};
    return { execute: (payload) => traceOf(Object.assign(data, payload)) };
  },
};

const TALK = {
  identifier: "talk",
  source: { path: "flow.json", pointer: "" },
  expected: { compilation: "succeeded", diagnostics: [] },
  turns: [
    { payload: { a: 1 }, expected_trace: traceOf({ a: 1 }) },
    { payload: { b: 2 }, expected_trace: traceOf({ a: 1, b: 2 }) },
  ],
};

const spaceWith = (cases = [TALK], flow = "{}") => workspace({ "flow.json": flow, "a.ctk.json": corpusOf(...cases) });
const corpusWith = (...args) => loadCtkCorpus(spaceWith(...args).path("a.ctk.json"));
const runWith = async (methods, options = {}) =>
  runCtkCorpus(await corpusWith(), { engine: { ...ENGINE, ...methods }, ...options });

class Frost extends Error {}
const frost = () => {
  throw new Frost("−3 °C");
};

describe("options", () => {
  test("profile refuses an engine that has another, before it is called", async () => {
    const check = vi.fn(ENGINE.check);
    await expect(runWith({ check }, { profile: "other@1" })).rejects.toThrow('has the profile "test@1", not "other@1"');
    expect(check).not.toHaveBeenCalled();
    expect((await runWith({}, { profile: "test@1" })).passed).toBe(true);
  });

  test("profile refuses a program that greets with another", async () => {
    const space = spaceWith();
    space.write("engine.cjs", script("", { greeting: { info: { profile: "test@1" } } }));
    const options = { command: ["node", "engine.cjs"], cwd: space.folder, profile: "other@1" };
    await expect(runCtkCorpus(await loadCtkCorpus(space.folder), options)).rejects.toThrow('has the profile "test@1"');
  });

  test("that are unknown, or would have no effect, are refused", async () => {
    await expect(runWith({}, { profil: "a" })).rejects.toThrow('runCtkCorpus() has no option "profil"');
    await expect(runWith({}, { env: {} })).rejects.toThrow("cwd and env are for a command");
    await expect(loadCtkCorpus("a", { root: "b" } as never)).rejects.toThrow('loadCtkCorpus() has no option "root"');
  });
});

test("toJSON gives a corpus and a report in the CTK's own forms", async () => {
  const { identifier, expected, turns } = TALK;
  const corpus = await corpusWith([TALK, { ...TALK, identifier: "silent", turns: [] }]);
  expect(JSON.parse(JSON.stringify(corpus))).toEqual({
    format: CTK_CORPUS_FORMAT,
    version: CTK_VERSION,
    cases: [
      { identifier, source: {}, expected, turns },
      { identifier: "silent", source: {}, expected },
    ],
  });
  const report = await runCtkCorpus(corpus, { engine: ENGINE });
  expect(JSON.stringify(report)).toBe(report.canonicalJson());
  expect(report.toJSON().format).toBe(CTK_REPORT_FORMAT);
});

describe("an engine in this process", () => {
  test("gets the report that a program with the same answers gets", async () => {
    const body = `
      if (r.conversation === r.id) return say({ value: ${JSON.stringify({ check: CHECK, ir: IR })} });
      return say({ value: { status: "progress", data: Object.assign(data, r.input.payload) } });`;
    const space = spaceWith();
    space.write("engine.cjs", script(body, { greeting: { info: { profile: "test@1" } }, before: "const data = {};" }));
    const flags = ["--root", ".", "--native-report", "ctk.json"];
    await space.invigil(["run", "flowspec2", ...flags, "--", "node", "engine.cjs"]);
    const corpus = await loadCtkCorpus(space.folder);

    for (const options of [{ engine: ENGINE }, { command: ["node", "engine.cjs"], cwd: space.folder }]) {
      const report = await runCtkCorpus(corpus, options);
      expect(report.canonicalJson()).toBe(space.read("ctk.json"));
      const { digest, cases } = space.json("ctk.json");
      expect(report).toMatchObject({ passed: true, digest, corpusDigest: corpus.digest, profile: "test@1", cases });
    }
  });

  test("is started once for each conversation, with the CTK's user and clock", async () => {
    const start = vi.fn(ENGINE.start);
    const cases = [TALK, { ...TALK, identifier: "silent", turns: [] }, { ...TALK, identifier: "again" }];
    const report = await runCtkCorpus(await corpusWith(cases, '{"a": 1}'), { engine: { ...ENGINE, start } });
    expect(report.passed).toBe(true);
    const now = new Date("2025-01-01T00:00:00Z");
    expect(start.mock.calls).toEqual(["ctk-talk", "ctk-again"].map((user) => [{ a: 1 }, { user, now }]));
  });

  test("keeps floats and big integers, both those it is given and its own", async () => {
    const corpus = await corpusWith([TALK], '{"big": 9007199254740993, "half": 0.5, "one": 1.0, "tiny": 1e-5}');
    const execute = () => traceOf({ big: 2n ** 64n, two: new JsonNumber("2.0") });
    const engine = { ...ENGINE, buildIr: (document) => ({ ...IR, document }), start: () => ({ execute }) };
    const report = await runCtkCorpus(corpus, { engine });
    expect(report.canonicalJson()).toContain('"document":{"big":9007199254740993,"half":0.5,"one":1.0,"tiny":1e-05}');
    expect(report.canonicalJson()).toContain('"data":{"big":18446744073709551616,"two":2.0}');
    expect(report.cases[0].runtime_trace[0].data.two).toStrictEqual(new JsonNumber("2.0"));
  });

  test("may change its arguments without affecting a later call", async () => {
    const engine = {
      ...ENGINE,
      check: (flow) => Object.assign(flow, { checked: true }) && CHECK,
      buildIr: (flow) => ({ ...IR, document: Object.assign(flow, { built: true }) }),
    };
    const report = await runCtkCorpus(await corpusWith([TALK], '{"9": 0, "10": 0}'), { engine });
    expect(report.cases[0].ir.canonical_ir.document).toEqual({ 9: 0, 10: 0, built: true });
  });

  test.each([
    ["check throws", { check: frost }, "Frost: −3 °C"],
    ["buildIr throws", { buildIr: async () => frost() }, "Frost: −3 °C"],
    ["start throws", { start: frost }, "Frost: −3 °C"],
    ["execute has a bug", { start: () => ({ execute: () => null.x }) }, "TypeError: Cannot read properties of null"],
    ["execute throws no Error", { start: () => ({ execute: () => Promise.reject("no") }) }, "Error: no"],
    [
      "a trace holds NaN",
      { start: () => ({ execute: () => traceOf({ a: Number.NaN }) }) },
      "TypeError: JSON cannot hold NaN (at /data/a)",
    ],
    ["check returns null", { check: () => null }, 'MalformedAnswer: a missing or wrong part at "/check"'],
    ["execute never settles", { start: () => ({ execute: () => new Promise(() => {}) }) }, "NoAnswer: timeout"],
  ])("fails a case where %s", async (_, methods, cause) => {
    const report = await runWith(methods, { timeout: 1 });
    expect(report).toMatchObject({ passed: false, cases: [{ passed: false, runtime_trace: [] }] });
    expect(report.cases[0].failures.at(-1)).toContain(`conformance execution failed: ${cause}`);
  });

  test("fails a case that expects a failed compilation, if its checker throws", async () => {
    const corpus = await corpusWith([{ ...TALK, turns: [], expected: { compilation: "failed", diagnostics: [] } }]);
    expect((await runCtkCorpus(corpus, { engine: { ...ENGINE, check: frost } })).passed).toBe(false);
  });

  test("is not called again in a case after it throws, or after a flow fails to compile", async () => {
    const [execute, later] = [vi.fn(frost), vi.fn()];
    await runWith({ start: () => ({ execute }) });
    await runWith({ buildIr: frost, start: later });
    await runWith({ check: () => ({ ...CHECK, compilation: "failed" }), buildIr: later, start: later });
    expect([execute.mock.calls.length, later.mock.calls.length]).toEqual([1, 0]);
  });

  test("is stopped by a signal", async () => {
    const stop = new AbortController();
    const check = () => new Promise(() => stop.abort("enough"));
    await expect(runWith({ check }, { signal: stop.signal, timeout: 0 })).rejects.toBe("enough");
  });
});

test("the report is of the corpus as it was loaded", async () => {
  const space = spaceWith();
  const corpus = await loadCtkCorpus(space.path("a.ctk.json"));
  rmSync(space.folder, { recursive: true });
  expect(() => corpus.cases[0].turns.pop()).toThrow(TypeError);
  expect(corpus.cases).toEqual([{ ...TALK, source: {} }]);
  expect(await runCtkCorpus(corpus, { engine: ENGINE })).toMatchObject({ passed: true, corpusDigest: corpus.digest });
});

describe("an InvigilError", () => {
  const expectError = async (promise, message) => {
    await expect(promise).rejects.toThrow(InvigilError);
    await expect(promise).rejects.toThrow(message);
  };

  test("names the place of a corpus's defect", async () => {
    await expectError(corpusWith([TALK, TALK]), /a\.ctk\.json:1:\d+ .*must be unique/);
    await expectError(loadCtkCorpus(workspace().path("gone.json")), "gone.json does not exist");
    await expectError(loadCtkCorpus(), "the path of a manifest");
  });

  test("says what is wrong with the arguments", async () => {
    await expectError(runCtkCorpus("a.ctk.json", { engine: ENGINE }), "loadCtkCorpus");
    await expectError(runCtkCorpus(await corpusWith()), "either a command or an engine");
    await expectError(runWith({}, { command: ["node"] }), "either a command or an engine");
    await expectError(runWith({ profile: "" }), "profile must be text");
    await expectError(runWith({ buildIr: undefined }), "no method buildIr");
  });

  test("stands in for a report that would hide a problem of the run", async () => {
    const greeting = { info: { profile: "test@1" } };
    const space = workspace({ "engine.cjs": script("", { greeting, after: "process.exit(3);" }) });
    const running = runCtkCorpus(await corpusWith(), { command: ["node", space.path("engine.cjs")] });
    await expectError(running, /problems that a ctk-report cannot hold:\n.*crashed/);
  });
});
