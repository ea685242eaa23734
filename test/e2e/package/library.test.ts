import { describe, expect, test } from "vitest";
import { Refusal, Skip } from "../../../dist/adapter.js";
import { InvigilError, loadSuite, printReport, run } from "../../../dist/index.js";
import { exec, PROJECT, workspace } from "../../support/invigil.ts";
import { gapsOf, numbered, script, suiteOf, trial } from "../../support/subjects.ts";

test("run() gives the command line's report", async () => {
  const cli = await trial(numbered(3), script("if (r.input === 1) return say({ value: 0 })"));
  const subject = { command: ["node", "subject.cjs"], cwd: cli.folder };
  const { conforms, report } = await run({ suite: cli.path("suite.json"), subject, jobs: 2 });
  expect([conforms, printReport(report)]).toEqual([false, cli.read("report.json")]);
  const filtered = run({ suite: cli.path("suite.json"), subject, filter: ["none"] });
  await expect(filtered).rejects.toThrow(InvigilError);
  await expect(filtered).rejects.toThrow("selects no case");
  await expect(run({ suite: cli.path("suite.json"), subject, jobs: 0 })).rejects.toThrow(
    "jobs must be a whole number from 1 to 1024",
  );
});

const CASES = [
  { id: "double", input: 2, expect: { value: 4 } },
  { id: "refused", input: "x", expect: { error: "NotANumber" } },
  { id: "same", input: 2, expect: { sameAs: "double" } },
  { id: "known", input: 3, expect: { value: 7 } },
  { id: "skipped", input: null, expect: { value: 0 } },
  {
    id: "sum",
    kind: "sum",
    input: 1,
    turns: [
      { input: 2, expect: { value: 3 } },
      { input: 4, expect: { value: 7 } },
    ],
  },
  { id: "exotic", requires: ["exotic"], expect: { value: 0 } },
];
const GAPS = gapsOf({ cases: ["known", "skipped"] });

describe("check()", async () => {
  const space = workspace({
    "suite.json": suiteOf(CASES),
    "gaps.json": GAPS,
    "dead.json": gapsOf({ cases: ["gone"] }),
  });
  const { cases, check } = await loadSuite(space.path("suite.json"), { gaps: space.path("gaps.json") });
  const byId = Object.fromEntries(cases.map((each) => [each.id, each]));
  const handler = async (input, { kind, state }) => {
    if (input === null) throw new Skip("known");
    if (typeof input !== "number") throw new Refusal("NotANumber");
    state.sum = (state.sum ?? 0) + input;
    return kind === "sum" ? state.sum : input * 2;
  };

  test("judges each case in this process, gaps and features included", async () => {
    const results = await Promise.all(cases.map((each) => check(each, handler, { features: [] })));
    expect(results.map(({ verdict }) => verdict)).toEqual(["pass", "pass", "pass", "gap", "gap", "pass", "unclaimed"]);
  });

  test("throws on a wrong answer, a stale gap and a bug", async () => {
    await expect(check(byId.double, () => 5)).rejects.toThrow(/double: wrong answer[\s\S]*expected +4\n *got +5/);
    await expect(check(byId.known, () => 7)).rejects.toThrow("still lists it");
    await expect(check(byId.refused, () => null.x)).rejects.toThrow(/fault[\s\S]*TypeError/);
    await expect(check(byId.double, () => {})).rejects.toThrow("cannot hold undefined");
  });

  test("is not reached with a gap that matches nothing", async () => {
    await expect(loadSuite(space.path("suite.json"), { gaps: space.path("dead.json") })).rejects.toThrow(
      "matches no case",
    );
  });
});

describe("check() of every selected case", () => {
  const skip = () => {
    throw new Skip("known");
  };
  const echo = (input) => input;
  const load = (cases, gapped, options = {}) => {
    const space = workspace({ "suite.json": suiteOf(cases), "gaps.json": gapsOf({ cases: gapped }) });
    return loadSuite(space.path("suite.json"), { gaps: space.path("gaps.json"), ...options });
  };
  const [a, b, c] = ["a", "b", "c"].map((id) => ({ id, input: 1, expect: { value: 1 } }));
  const outcomes = async ({ cases, check }, handler, options = {}) => {
    const settled = await Promise.allSettled(cases.map((each) => check(each, handler, options)));
    return settled.map((each) => (each.status === "fulfilled" ? each.value.verdict : each.reason.message));
  };
  const NOTHING = expect.stringContaining("nothing was judged");

  test("fails at the last if all were skipped, and again when that is retried", async () => {
    const loaded = await load([a, b], ["**"]);
    expect(await outcomes(loaded, skip)).toEqual(["gap", NOTHING]);
    await expect(loaded.check(loaded.cases[1], skip)).rejects.toThrow(InvigilError);
  });

  test("passes if one was judged, even as a known failure", async () => {
    const { cases, check } = await load([a, b], ["**"]);
    expect([await check(cases[0], () => 2), await check(cases[1], skip)]).toMatchObject([
      { reason: "mismatch" },
      { reason: "skip" },
    ]);
  });

  test("holds a second implementation to the same rule", async () => {
    const loaded = await load([a, b], ["**"]);
    expect(await outcomes(loaded, () => 2)).toEqual(["gap", "gap"]);
    expect(await outcomes(loaded, skip)).toEqual(["gap", NOTHING]);
  });

  test("counts only the selection, and does not wait for disabled cases", async () => {
    expect(await outcomes(await load([a, b], ["b"], { case: ["b"] }), skip)).toEqual([NOTHING]);
    const { cases, check } = await load([a, { ...b, disabled: "Later." }], ["a"]);
    await expect(check(cases[0], skip)).rejects.toThrow("nothing was judged");
  });

  test("fails if none is claimed, or all are disabled", async () => {
    const optional = await load(
      [a, b].map((each) => ({ ...each, requires: ["x"] })),
      ["a"],
    );
    expect(await outcomes(optional, echo, { features: [] })).toEqual([
      "unclaimed",
      "the subject claims the features of no selected case",
    ]);
    const disabled = await load([{ ...a, disabled: "Later." }], ["a"]);
    expect(await outcomes(disabled, echo)).toEqual(["every selected case is disabled"]);
  });

  test("lets a shard hold only skips, unless every shard may", async () => {
    const shardOfA = async (gapped) => {
      const shards = await Promise.all(["1/3", "2/3", "3/3"].map((shard) => load([a, b, c], gapped, { shard })));
      return outcomes(
        shards.find(({ cases }) => cases[0].id === "a"),
        skip,
      );
    };
    expect(await shardOfA(["a"])).toEqual(["gap"]);
    expect(await shardOfA(["**"])).toEqual([NOTHING]);
  });
});

describe("serve()", () => {
  const adapter = (options) => `import("${PROJECT}dist/adapter.js").then(({ serve, Refusal, Skip }) => {
    class ParseError extends Error {}
    serve({ name: "lib", ${options} });
  });`;

  test("keeps values exact, carries bytes, and keeps prints off stdout", async () => {
    const suite = `{ format: invigil/suite@1, name: s, kind: k, compare: { numbers: text }, cases: [
      { id: a, input: &a [1.0, -0, 9007199254740993, {__proto__: "\\ud800"}], expect: { value: *a } },
      { id: b, inputBase64: /w==, expect: { valueBase64: /w== } } ] }`;
    const outcome = await trial(
      suite,
      adapter(`kinds: { k(input) { process.stdout.write('{"id":'); return input; } }`),
    );
    expect(outcome.stdout).toBe("✓ lib on s: 2 pass\n");
    expect((await trial(suite, adapter('numbers: "native", kinds: { k: (input) => input }'))).notPassed).toEqual({
      a: "mismatch",
    });
  });

  test("tells a refusal from a bug and from an unknown kind", async () => {
    const cases = [
      ["own", "Own"],
      ["listed", "ParseError"],
      ["bug", true],
      ["toString", true],
    ].map(([kind, error]) => ({ id: kind, kind, expect: { error } }));
    const kinds =
      'kinds: { own() { throw new Refusal("Own"); }, async listed() { throw new ParseError(); }, bug: () => null.x }';
    expect((await trial(cases, adapter(`refuses: [ParseError], ${kinds}`))).verdicts).toEqual({
      own: "pass",
      listed: "pass",
      bug: "fault",
      toString: "fault",
    });
  });

  test("reads requests from a file, and refuses another protocol", async () => {
    const space = workspace({
      "a.cjs": adapter("kinds: { k: (n) => n + 1 }"),
      "one.jsonl": '\ufeff{"id":1,"kind":"k","input":1}\r\n',
    });
    expect((await exec("node", ["a.cjs", "one.jsonl"], { cwd: space.folder })).stdout).toBe(
      '{"invigil":1,"name":"lib"}\n{"id":1,"value":2}\n',
    );
    expect(await exec("node", ["a.cjs"], { cwd: space.folder, env: { INVIGIL_PROTOCOL: "2" } })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("protocol 1, not 2"),
    });
  });
});
