import { describe, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { suiteOf, trial } from "../../support/subjects.ts";

const EXEC = ["--transport", "exec"];
const CAT = "process.stdin.pipe(process.stdout)";

test("puts text on stdin as it is and anything else as JSON, and never trims stdout", async () => {
  const cases = [
    { id: "text", input: " a\r\n\u0000é\n", expect: { value: " a\r\n\u0000é\n" } },
    { id: "json", input: { a: [1, "b"] }, expect: { value: '{"a":[1,"b"]}' } },
    { id: "none", expect: { value: "" } },
    { id: "untrimmed", input: "a\n", expect: { value: "a" } },
    { id: "not-text", inputBase64: "/w==", expect: { any: true } },
    { id: "surrogate", input: "\ud800", expect: { any: true } },
  ];
  expect((await trial(cases, CAT, EXEC)).notPassed).toEqual({
    untrimmed: "mismatch",
    "not-text": "protocol",
    surrogate: "protocol",
  });
});

test("reads stdout as the suite says", async () => {
  const json = [
    { id: "a", input: '{"b": 1.0}\n', expect: { value: { b: 1 } } },
    { id: "b", input: "1 2", expect: { any: true } },
  ];
  expect((await trial(suiteOf(json, { stdout: "json" }), CAT, EXEC)).verdicts).toEqual({ a: "pass", b: "protocol" });
  const bytes = [
    { id: "a", inputBase64: "/wA=", expect: { valueBase64: "/wA=" } },
    { id: "b", inputBase64: "/wA=", expect: { valueBase64: "/gA=" } },
    { id: "c", input: "é", expect: { valueBase64: "w6k=" } },
  ];
  expect((await trial(suiteOf(bytes, { stdout: "bytes" }), CAT, EXEC)).verdicts).toEqual({
    a: "pass",
    b: "mismatch",
    c: "pass",
  });
});

test("takes only exit 1 as a refusal, and one without a name", async () => {
  const cases = ["process.exit(1)", "process.exit(2)", "process.kill(process.pid, 'SIGKILL')", "for (;;);"].map(
    (input, at) => ({ id: `c${at}`, input, expect: { error: true } }),
  );
  const named = { id: "named", input: "console.error('bad key'); process.exit(1)", expect: { error: "Bad" } };
  const run = await trial([...cases, named], 'eval(require("node:fs").readFileSync(0, "utf8"))', [
    ...EXEC,
    "--timeout",
    "3",
  ]);
  expect(run.verdicts).toEqual({ c0: "pass", c1: "crash", c2: "crash", c3: "timeout", named: "mismatch" });
  expect([run.stdout.includes("bad key"), JSON.stringify(run.report.results).includes('"message"')]).toEqual([
    true,
    false,
  ]);
});

test("takes another status as the refusal, and then 1 as a crash", async () => {
  const cases = ["1", "65"].map((input) => ({ id: input, input, expect: { error: true } }));
  const source = 'process.exit(+require("node:fs").readFileSync(0, "utf8"))';
  const run = await trial(cases, source, [...EXEC, "--refusal-status", "65"]);
  expect([run.verdicts, run.stdout]).toEqual([
    { 1: "crash", 65: "pass" },
    expect.stringContaining("--refusal-status 65"),
  ]);
  expect((await trial(cases, source, ["--refusal-status", "65"])).stderr).toContain("is for the exec transport");
});

describe("an uncaught exception", () => {
  const source = 'class ParseError extends Error {}; eval(require("node:fs").readFileSync(0, "utf8"))';
  const refuses = (id, input, error: unknown = true) => ({ id, input, expect: { error } });
  const cases = [
    { id: "value", input: "", expect: { value: "" } },
    refuses("own", "throw new ParseError('a\\nTypeError: b')", "ParseError"),
    refuses("plain", "console.error('x\\n'.repeat(1e4)); throw new Error('no')", "Error"),
    refuses("bug", "console.error(new ParseError()); null.x"),
    refuses("system", "require('node:fs').readFileSync('missing')"),
    refuses("loader", "require('./missing')"),
  ];
  const CRASHES = { bug: "crash", system: "crash", loader: "crash" };

  test("is a crash that gives the flag, however little of stderr is shown", async () => {
    const run = await trial(cases, source, [...EXEC, "--max-stderr", "0"]);
    expect(run.notPassed).toEqual({ own: "crash", plain: "crash", ...CRASHES });
    expect(run.stdout).toContain("add --refuses ParseError");
  });

  test("is a refusal of that name once it is named, and the rerun command keeps the flags", async () => {
    const run = await trial(cases, source, [...EXEC, "--refuses", "ParseError", "--refuses", "Error"]);
    expect(run.notPassed).toEqual(CRASHES);
    expect(run.stdout).toContain("--refuses ParseError --refuses Error");
  });

  test("is recorded only if it is named", async () => {
    const bare = [cases[0], cases[1], cases[3]].map((each) => ({ ...each, expect: undefined }));
    const { invigil, json } = workspace({ "suite.json": suiteOf(bare), "filter.cjs": source });
    await invigil(["record", "suite.json", ...EXEC, "--refuses", "ParseError", "--", "node", "filter.cjs"]);
    expect(json("suite.json").cases.map((each) => each.expect)).toEqual([
      { value: "" },
      { error: "ParseError" },
      undefined,
    ]);
  });

  test("cannot be named for an adapter", async () => {
    const { status, stderr } = await trial(cases, source, ["--refuses", "Error"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("is for the command or exec transport")]);
  });
});

test("passes the kind and the time in the environment, to a program that may leave its input unread", async () => {
  const cases = [
    { id: "a", now: "2025-01-01T00:00:00Z", input: "x".repeat(1e6), expect: { value: "echo 2025-01-01T00:00:00Z\n" } },
  ];
  expect((await trial(cases, "console.log(process.env.INVIGIL_KIND, process.env.INVIGIL_NOW)", EXEC)).status).toBe(0);
});

test("asks a lone case once, even if it crashes", async () => {
  const source = 'require("node:fs").appendFileSync("starts", "x"); process.exit(2)';
  const run = await trial([{ id: "a", expect: { any: true } }], source, EXEC);
  expect([run.verdicts, run.read("starts")]).toEqual([{ a: "crash" }, "x"]);
});

test("refuses a conversation", async () => {
  const run = await trial([{ id: "a", turns: [{ expect: { any: true } }] }], CAT, EXEC);
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining("cannot hold a conversation")]);
});

test.each([[[]], [EXEC]])("a program that is not there is no refusal (%j)", async (flags) => {
  const space = workspace({ "suite.json": suiteOf([{ id: "a", expect: { error: true } }]) });
  const run = await space.invigil(["run", "suite.json", ...flags, "--", "node subject.js"]);
  expect([run.status, run.stderr]).toEqual([2, expect.stringMatching(/no such program\n.*separate words/)]);
});
