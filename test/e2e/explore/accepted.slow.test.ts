import { describe, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { subjectSource, suiteOf } from "./subjects.ts";

const NUMBERS = { inputSchemas: { k: { type: "integer", minimum: -300, maximum: 300 } } };
const numbers = (...inputs) =>
  suiteOf(
    inputs.map((input) => ({ id: `n${input}`, input })),
    NUMBERS,
  );
const gapsOf = (...gaps) => ({
  format: "invigil/gaps@1",
  gaps: gaps.map((gap, at) => ({ id: `g${at}`, reason: "Accepted.", inputs: { $max: -1 }, ...gap })),
});

/** Compares subjects of a config, each given as its answer's source, or as that and its gaps. */
async function compare(suite, subjects, flags, files = {}) {
  const space = workspace({ "s.json": suite, ...files });
  const entries = Object.entries(subjects).map(([name, given]) => {
    const [answer, gaps] = [given].flat();
    space.write(`${name}.mjs`, subjectSource(answer));
    if (gaps) space.write(`${name}.json`, gaps);
    return [name, { command: `node ${name}.mjs`, ...(gaps && { gaps: `${name}.json` }) }];
  });
  space.write("invigil.yaml", {
    format: "invigil/config@1",
    suites: ["s.json"],
    subjects: Object.fromEntries(entries),
  });
  const run = await space.invigil(["compare", "--seed", "1", "--cases", "60", ...flags]);
  return { ...run, space, causes: run.stdout.startsWith("{") ? JSON.parse(run.stdout).causes : undefined };
}
const gate = async (suite, subjects, flags = [], files = {}) =>
  (await compare(suite, subjects, ["--only-new", ...flags], files)).status;

/** An answer made of `sign` and `size`. The accepted difference is in the first, and the new bug in the second. */
const parts = (shape, known, bug) =>
  `(n) => { const [sign, size] = [n >= 0 ? 1 : ${known ? -2 : -1}, n < -9 && ${bug} ? 0 : Math.abs(n)]; return ${shape}; }`;
const RECORD = "{ sign, size }";

describe.concurrent("a gate accepts one difference", () => {
  test.each([
    ["another member", RECORD],
    ["another item of a tuple", "[sign, size]"],
    ["another member of a list's items", "Array(1 + (Math.abs(n) % 3)).fill({ sign, size })"],
    ["another line", '"sign " + sign + "\\nsize " + size + "\\n"'],
    ["a refusal", 'size === 0 && n ? raw({ error: { name: "No" } }) : sign'],
    ["another type", "size === 0 && n ? null : sign"],
  ])("and sees a new one in %s", async (_, shape) => {
    const statuses = [];
    for (const bug of [false, true]) {
      const [old, port] = [parts(shape, false, false), parts(shape, true, bug)];
      statuses.push(await gate(numbers(50), { old, port: [port, gapsOf({})] }));
      statuses.push(await gate(numbers(50, -1, -2), { old, port }));
    }
    expect(statuses).toEqual([0, 0, 1, 1]);
  });

  test("and sees a new one at a later turn", async () => {
    const suite = suiteOf([{ id: "talk", input: -1, turns: [{ input: 5 }, { input: 50 }] }], NUMBERS);
    const port = (bug) => `(n, state) => (n < 0 ? (state.was = "-") : n > 60 && state.was && ${bug} ? null : n)`;
    const statuses = [false, true].map((bug) =>
      gate(suite, { old: "(n) => n", port: [port(bug), gapsOf({})] }, ["--cases", "300"]),
    );
    expect(await Promise.all(statuses)).toEqual([0, 1]);
  });

  test("and sees a new edit of the same text, but none in two accepted edits together", async () => {
    const suite = suiteOf(["one two", "a,b", "a\tb c"].map((input, at) => ({ id: `t${at}`, input })));
    const port = (bug) =>
      String.raw`(t) => (${bug} && /\t.*2/.test(t) ? t.replaceAll("2", "!") : t).replaceAll("\t", "").replaceAll(",", "; ")`;
    const statuses = [false, true].map((bug) =>
      gate({ ...suite, cases: [...suite.cases, { id: "two", input: "x 2" }] }, { old: "(t) => t", port: port(bug) }, [
        "--cases",
        "600",
      ]),
    );
    expect(await Promise.all(statuses)).toEqual([0, 1]);
  });

  test("and sees a new one in another kind", async () => {
    const { k } = NUMBERS.inputSchemas;
    const cases = ["k", "other"].map((kind) => ({ id: kind, kind, input: kind === "k" ? 50 : { n: 50 } }));
    const suite = suiteOf(cases, { inputSchemas: { k, other: { type: "object", properties: { n: k } } } });
    const gaps = gapsOf({ inputs: { $anyOf: [{ $max: -1 }, { n: { $max: -1 } }] } });
    const port = (bug) => `(x) => (x.n < 0 && ${bug} ? null : Number.isInteger(x) && x < 0 ? String(x) : x)`;
    const statuses = [false, true].map((bug) =>
      gate(suite, { old: "(x) => x", port: [port(bug), gaps] }, ["--cases", "200"]),
    );
    expect(await Promise.all(statuses)).toEqual([0, 1]);
  });

  test("and sees a wrong answer beside an accepted fault", async () => {
    const port = (bug) => `(n) => (n < -9 && ${bug} ? 0 : n < 0 ? raw({ fault: "negative" }) : n)`;
    const statuses = [false, true].map((bug) =>
      gate(numbers(50), { old: "(n) => n", port: [port(bug), gapsOf({ fails: ["fault"] })] }),
    );
    expect(await Promise.all(statuses)).toEqual([0, 1]);
  });

  test("or those that the gap lists, as the failure prints them", async () => {
    const [old, port] = [parts(RECORD, false, false), parts(RECORD, true, true)];
    const { stdout } = await compare(numbers(50), { old, port: [port, gapsOf({})] }, ["--only-new"]);
    const [line] = /differences: .*/.exec(stdout);
    const listing = `format: invigil/gaps@1\ngaps:\n  - id: g\n    reason: R.\n    inputs: { $max: -1 }\n    ${line}\n`;
    expect(await gate(numbers(50), { old, port }, ["--gaps", "g.yaml"], { "g.yaml": listing })).toBe(0);
    const other = gapsOf({ differences: [{ at: "/size", gives: "number", others: "number" }] });
    expect(await gate(numbers(50), { old, port: [parts(RECORD, true, false), other] })).toBe(1);
  });

  test("for each gap, where two have the same inputs", async () => {
    const [old, port] = [parts(RECORD, false, false), parts(RECORD, true, true)];
    expect(await gate(numbers(50), { old, port: [port, gapsOf({ inputs: { $max: -10 } }, {})] })).toBe(0);
  });
});

describe.concurrent("among three subjects, a gap is one subject's", () => {
  const negative = (answer, below = 0) => `(n) => (n < ${below} ? ${answer} : n)`;
  const [right, known] = ["(n) => n", [negative("n + 1000"), gapsOf({})]];

  test.each([
    ["no other strays", { a: right, b: right, c: known }, 0],
    ["another strays in its own way", { a: right, b: negative("n + 2000"), c: known }, 1],
    ["another strays in the same way", { a: right, b: negative("n + 1000"), c: known }, 1],
    ["another strays, with a gap of its own", { a: right, b: [negative("null"), gapsOf({})], c: known }, 0],
    ["only another strays", { a: right, b: negative("n + 1000"), c: [right, gapsOf({})] }, 1],
  ])("when %s", async (_, subjects, status) => {
    expect(await gate(numbers(50), subjects)).toBe(status);
  });

  test("also if it names a case", async () => {
    const suite = suiteOf(
      [
        { id: "a", input: -1, expect: { value: -1 } },
        { id: "b", input: 1 },
      ],
      NUMBERS,
    );
    const gaps = gapsOf({ inputs: undefined, cases: ["a"] });
    const statuses = [
      { a: right, b: [known[0], gaps] },
      { a: [right, gaps], b: known[0] },
    ].map((subjects) => gate(suite, subjects, ["--cases", "0"]));
    expect(await Promise.all(statuses)).toEqual([0, 1]);
  });

  test("also from a file that no subject lists", async () => {
    const statuses = [right, negative("n + 1000", -9), negative("n + 2000")].map((b) =>
      gate(numbers(50), { a: right, b, c: known[0] }, ["--gaps", "g.json"], { "g.json": gapsOf({}) }),
    );
    expect(await Promise.all(statuses)).toEqual([0, 1, 1]);
  });
});

describe.concurrent("compare", () => {
  test.each([
    ["numbers", "{ status: 1 }", "{ status: 0 }"],
    ["words", '"rejected"', '"accepted"'],
    ["booleans", "false", "true"],
  ])("takes opposite %s for two causes", async (_, no, yes) => {
    const suite = suiteOf(["é", "ü", "c"].map((input) => ({ id: input, input })));
    const rejects = (input) => `(text) => (text === "${input}" ? ${no} : ${yes})`;
    const { causes } = await compare(suite, { a: rejects("é"), b: rejects("ü") }, ["--cases", "0", "--json"]);
    expect(causes).toHaveLength(2);
  });

  test("holds the replies before a skip against the others'", async () => {
    const suite = suiteOf([
      { id: "plain", input: 0 },
      { id: "talk", input: 0, turns: [{ input: 1 }, { input: 2 }] },
    ]);
    const skipping = (one) => `(n) => (n === 2 ? raw({ skip: "later" }) : n === 1 ? ${one} : n)`;
    const runs = [1, -1].map((one) => compare(suite, { a: "(n) => n", b: skipping(one) }, ["--cases", "0"]));
    expect((await Promise.all(runs)).map(({ status }) => status)).toEqual([0, 1]);
  });

  test("exits 2 if every subject refuses everything", async () => {
    const refuses = '() => { throw "No"; }';
    const { status, stderr } = await compare(numbers(1), { a: refuses, b: refuses }, []);
    expect([status, stderr]).toEqual([2, expect.stringContaining("never gave a value")]);
  });
});
