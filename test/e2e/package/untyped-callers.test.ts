import { describe, expect, test } from "vitest";
import { responder } from "../../../src/adapter/respond.ts";
import {
  defineSuite,
  diffReports,
  InvigilError,
  jsonEqual,
  loadSuite,
  parseJson,
  printReport,
  readReport,
  run,
  runConfig,
} from "../../../src/api/index.ts";
import { preset } from "../../../src/presets/table.ts";
import { exec, PROJECT, workspace } from "../../support/invigil.ts";
import { numbered, script, suiteOf } from "../../support/subjects.ts";

const answerOf = async (k, options = {}) =>
  JSON.parse(await responder({ name: "x", kinds: { k }, ...options }, undefined)({ id: 1, kind: "k" }));
const throwing = (error) => () => {
  throw error;
};

describe("refuses", () => {
  class Own extends Error {}
  class Plain {}
  function Old() {
    if (!(this instanceof Old)) return new Old();
  }

  test.each([
    ["a built-in class", SyntaxError, new SyntaxError()],
    ["Error", Error, new Own()],
    ["Object in a list", [Object], new Own()],
    ["a subclass", Own, new Own()],
    ["a class that does not extend Error", Plain, new Plain()],
    ["an old-style constructor", Old, new Old()],
    ["an async test", async (error) => error instanceof Own, new Own()],
    ["a test in a list", [Plain, (error) => error instanceof Own], new Own()],
    ["a test that gives a truthy value", (error) => error.code, { code: "E1" }],
  ])("as %s tells a refusal from a bug", async (_, refuses, error) => {
    expect(await answerOf(throwing(error), { refuses })).toHaveProperty("error");
    expect(await answerOf(throwing(new ReferenceError()), { refuses })).toHaveProperty("fault");
    expect(await answerOf(async () => throwing(new ReferenceError())(), { refuses })).toHaveProperty("fault");
  });

  test.each([throwing(new Error("broken")), () => Promise.reject(new Error("broken"))])(
    "gives a fault when the test itself fails (%#)",
    async (refuses) => {
      expect((await answerOf(throwing(new Own()), { refuses })).fault).toContain("refuses threw: broken");
    },
  );

  test("does not cover a handler that is not a function", async () => {
    expect((await answerOf({}, { refuses: [TypeError] })).fault).toContain("not a function");
  });
});

describe("a handler's result", () => {
  class Hidden {
    get size() {
      return 1;
    }
  }

  test.each([
    [new Date("x"), "an invalid date"],
    [{ a: [new Date(Number.NaN)] }, "an invalid date (at /a/0)"],
    [{ toJSON: () => null, valueOf: () => Number.NaN }, "an invalid date"],
    [new (class extends Hidden {})(), "hidden content"],
    [{ [Symbol.iterator]: () => [1].values() }, "hidden content"],
    [[new Set([1])], "Set"],
  ])("is a fault if JSON would change it (%#)", async (value, cause) => {
    expect((await answerOf(() => value)).fault).toContain(cause);
  });

  test("may be a valid date, an empty instance, or null by its own choice", async () => {
    const value = [new Date(0), new (class {})(), Object.create(null), { toJSON: () => null }];
    expect((await answerOf(() => value)).value).toEqual(["1970-01-01T00:00:00.000Z", {}, {}, null]);
  });
});

describe("arguments", () => {
  const space = workspace({ "suite.json": suiteOf(numbered(2)), "subject.cjs": script() });
  const suite = space.path("suite.json");
  const subject = { name: "x", kinds: { echo: (input) => input } };
  const runWith = (options) => run({ suite, subject, ...options });
  const checkWith = async (...args) => {
    const { cases, check } = await loadSuite(suite);
    return check(cases[0], ...args);
  };

  test.each<[string, () => unknown]>([
    ["suite must be a path or a preset, not undefined", () => run(undefined)],
    ["not a Promise", () => runWith({ suite: preset("toml") })],
    ["subject must be", () => runWith({ subject: "node a.js" })],
    ['or "http", not "exce"', () => runWith({ subject: { command: ["node"], transport: "exce" } })],
    ["command[1] must be text", () => runWith({ subject: { command: ["node", undefined] } })],
    ["not the string that it was given", () => runWith({ subject: { command: "a --token dummy-4f9c2e71" } })],
    ['env["A"] must be text, not 1', () => runWith({ subject: { command: ["node"], env: { A: 1 } } })],
    ["env must be an object", () => runWith({ subject: { command: ["node"], env: ["A=1"] } })],
    ["errors must be", () => runWith({ subject: { ...subject, errors: "A" } })],
    ["kinds must be", () => runWith({ subject: { ...subject, kinds: new Map() } })],
    [
      "info must be a value that JSON can hold",
      () => runWith({ subject: { ...subject, info: { big: 1n, map: new Map() } } }),
    ],
    ['timeout must be a number of seconds, 0 or more, not "5s"', () => runWith({ timeout: "5s" })],
    ["repeat must be", () => runWith({ repeat: Number.NaN })],
    ["signal must be an AbortSignal", () => runWith({ signal: new AbortController() })],
    ["onProgress must be a function", () => runWith({ onProgress: true })],
    ["filter[0] must be text", () => loadSuite(suite, { filter: [/a/] } as never)],
    ["maxFile must be", () => runConfig("invigil.yaml", { maxFile: "big" } as never)],
    ["the handler must be a function", () => checkWith(undefined)],
    ['numbers must be "exact" or "native"', () => checkWith(String, { numbers: "natve" })],
    ["refuses[0] must be an error class, or a function", () => checkWith(String, { refuses: ["SyntaxError"] })],
    ["the options must be an object", () => checkWith(String, [SyntaxError])],
    ["the file must be text", () => readReport(undefined)],
    ["the old report must be a report", () => diffReports("a.json" as never, "b.json" as never)],
    ["printReport takes a report", async () => printReport((await runWith({})) as never)],
    ["preset takes a name", () => preset(undefined)],
  ])("are refused: %s", async (message, call) => {
    const error = await (async () => call())().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InvigilError);
    expect((error as Error).message).toContain(message);
  });

  test.each([{ jobs: 1.5 }, { timeout: "30" }, { repeat: 0 }, { onStderr: false }, { maxLine: 2 ** 30 }])(
    "are refused where a flag would be: %j",
    (options) => expect(runWith(options)).rejects.toThrow(`${Object.keys(options)} must be`),
  );

  test("may be null, and kinds may be a whole module", async () => {
    const whole = { ...subject, kinds: { ...subject.kinds, VERSION: 1 } };
    expect((await runWith({ subject: whole, signal: null })).conforms).toBe(true);
  });

  const defining = (cases, more = {}) =>
    loadSuite(defineSuite({ name: "s", kind: "k", cases, ...more }), { root: space.folder });

  test.each<[string, () => unknown]>([
    ['run() has no option "timout". Did you mean "timeout"?', () => runWith({ timout: 1 })],
    ['run() has no option "constructor". Leave it out.', () => runWith({ constructor: 1 })],
    [
      'the subject has no option "refuse". Did you mean "refuses"?',
      () => runWith({ subject: { ...subject, refuse: [] } }),
    ],
    ['the subject has no option "enc"', () => runWith({ subject: { command: ["node"], enc: {} } })],
    ['runConfig() has no option "job"', () => runConfig("invigil.yaml", { job: 1 } as never)],
    ['loadSuite() has no option "gap"', () => loadSuite(suite, { gap: "a" } as never)],
    ['check() has no option "number"', () => checkWith(String, { number: "native" })],
    ['readReport() has no option "verify"', () => readReport("a.json", { verify: false } as never)],
    [
      'diffReports() has no option "stritc"',
      async () => {
        const { report } = await runWith({});
        diffReports(report, report, { stritc: true } as never);
      },
    ],
    ['parseJson() has no option "repeat"', () => parseJson("1", { repeat: "refuse" } as never)],
    ['jsonEqual() has no option "signedZeros"', () => jsonEqual(0, 0, { signedZeros: true } as never)],
    ['unknown key "judges"', () => defining(() => [], { judges() {} })],
    ['context.files() has no option "ignore"', () => defining((_, context) => context.files("*", { ignore: "a" }))],
    ['unknown key "stirct"', () => defining((_, context) => context.read("suite.json", { stirct: true }))],
    [
      'context.withUniqueIds() has no option "suffix"',
      () => defining((_, context) => context.withUniqueIds([], { suffix: "input" })),
    ],
    [
      'the dialect has no option "batched"',
      () => defining(() => numbered(1), { dialect: () => ({ encode() {}, decode() {}, batched: true }) }),
    ],
  ])("are refused if they are unknown: %s", async (message, call) => {
    const error = await (async () => call())().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InvigilError);
    expect((error as Error).message).toContain(message);
  });

  test("of the JSON functions take effect", () => {
    expect(() => parseJson('{"a":1,"a":2}', { repeats: "refuse" })).toThrow("is repeated");
    expect(["1", "2"].map(parseJson as never)).toEqual([1, 2]);
    expect([0.5, 1].map((by) => jsonEqual(1, 2, { tolerance: parseJson(by.toFixed(1)) as never }))).toEqual([
      false,
      true,
    ]);
  });

  test.each([
    ['refuses: "SyntaxError"', /^The adapter stops: .*refuses must be.*\n$/],
    ["refuses: [SyntaxError, JSON.Error]", /^The adapter stops: .*refuses\[1\] must be .*, not undefined\n$/],
    ['number: "native"', /^The adapter stops: serve\(\) has no option "number". Did you mean "numbers"\?\n$/],
  ])("stop serve() before it greets: %s", async (option, message) => {
    const source = `import { serve } from "invigil/adapter"; serve({ name: "x", kinds: {}, ${option} })`;
    const { status, stdout, stderr } = await exec("node", ["--input-type=module", "-e", source], { cwd: PROJECT });
    expect([status, stdout, stderr]).toEqual([2, "", expect.stringMatching(message)]);
  });
});
