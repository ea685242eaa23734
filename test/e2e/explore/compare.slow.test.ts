import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { subjectSource, suiteOf } from "./subjects.ts";

const TEXTS = ["hello world", "one, two", "x = 12"].map((input, at) => ({ id: `${at}`, input }));
const SAME = "(input) => input ?? null";
const when = (condition, action) => `(input) => { if (${condition}) { ${action}; } return input ?? null; }`;

/** Each subject is an answer's source, or that and its greeting. */
async function compared(suite, subjects, flags = [], files = {}) {
  const name = typeof suite === "string" ? "s.mjs" : "s.json";
  const sources = subjects.map((each, at) => [`${at}.mjs`, subjectSource(...[each].flat())]);
  const space = workspace({ [name]: suite, ...Object.fromEntries(sources), ...files });
  const named = sources.flatMap(([file]) => ["--subject", `node ${file}`]);
  const again = async (more) => {
    const result = await space.invigil([
      "compare",
      name,
      ...named,
      "--cases",
      "500",
      "--seed",
      "1",
      "--out",
      "f.json",
      ...more,
    ]);
    const cases = existsSync(space.path("f.json")) ? space.json("f.json").cases : [];
    return { ...result, cases, inputs: cases.map(({ input }) => input) };
  };
  const use = async (verb, subject) => (await space.invigil([verb, "f.json", "--", "node", `${subject}.mjs`])).status;
  return { ...(await again(flags)), again, use, space };
}

describe.concurrent("compare", () => {
  test("exits 0 and writes nothing when the subjects agree", async () => {
    const { status, stdout, space } = await compared(suiteOf(TEXTS), [SAME, SAME]);
    expect([status, existsSync(space.path("f.json"))]).toEqual([0, false]);
    expect(stdout).toContain("They agree on all 503");
  });

  test("writes the majority's answer for each cause, as a suite that run accepts", async () => {
    const buggy = String.raw`(text) => text.replaceAll("\t", " ").replace(/[^\0-\uffff]/gu, "?")`;
    const { status, cases, use } = await compared(suiteOf(TEXTS), [SAME, buggy, SAME], ["--cases", "3000"]);
    expect(status).toBe(1);
    expect(cases.map(({ input, expect: oracle, tags }) => [input, oracle, tags]).sort()).toEqual([
      ["\t", { value: "\t" }, ["new"]],
      ["😀", { value: "😀" }, ["new"]],
    ]);
    expect([await use("run", 0), await use("run", 1)]).toEqual([0, 1]);
  });

  test("leaves the oracle to record where there is no majority", async () => {
    const { cases, stdout, use } = await compared(suiteOf(TEXTS), [SAME, "(text) => text.trim()"]);
    expect(cases).not.toEqual([]);
    expect(cases.map((each) => each.expect)).not.toContainEqual(expect.anything());
    expect(stdout).toContain("No majority");
    expect([await use("record", 0), await use("run", 0), await use("run", 1)]).toEqual([0, 0, 1]);
  });

  test("tells what the suite's own cases show from what is new", async () => {
    const buggy = '(text) => text.replaceAll(",", ";").replaceAll("\\n", "")';
    const { cases, stdout } = await compared(suiteOf(TEXTS), [SAME, buggy], ["--cases", "3000"]);
    expect(cases.map(({ input, tags }) => [input, tags])).toEqual([
      ["\n", ["new"]],
      [",", ["known"]],
    ]);
    expect(stdout).toContain("shown by 1;");
  });

  test("replays a seed whatever --jobs, and another seed is another run", async () => {
    const { stdout, cases, again } = await compared(suiteOf(TEXTS), [SAME, "(text) => text.trim().toLowerCase()"]);
    expect(await again(["--jobs", "3"])).toMatchObject({ stdout, cases });
    const other = await again(["--seed", "2"]);
    expect([other.status, other.stdout]).toEqual([1, expect.stringContaining("--seed 2")]);
    expect(other.stdout.replace("--seed 2", "--seed 1")).not.toBe(stdout);
  });

  test("lets two refusals agree unless their names are to count", async () => {
    const refusing = (name) =>
      `(text) => { if (text === ${JSON.stringify(TEXTS[0].input)}) return text; throw "${name}"; }`;
    const { status, again } = await compared(suiteOf(TEXTS), ["A", "B"].map(refusing));
    expect(status).toBe(0);
    expect(await again(["--error-names"])).toMatchObject({ status: 1, inputs: [""] });
  });

  test("honours the suite's compare options, and passes them on", async () => {
    const compare = { ignore: ["/at"], unordered: ["/list"], tolerance: 0.5 };
    const subjects = ["(x) => ({ at: 1, list: [x, 0], n: 1 })", "(x) => ({ at: 2, list: [0, x], n: x ? 1.5 : 2 })"];
    const { cases } = await compared(suiteOf(TEXTS, { compare }), [...subjects, subjects[0]]);
    expect(cases).toMatchObject([{ input: "", compare }]);
    expect(cases[0].expect).toEqual({ value: { list: ["", 0], n: 1 } });
  });

  test("asks the suite's judge whether two values mean the same", async () => {
    const suite = `export default { name: "trial", kind: "k", cases: () => ${JSON.stringify(TEXTS)},
      judge: ({ expect }, [{ value }]) => value.trim() === expect.value.trim() }`;
    const { inputs } = await compared(suite, [SAME, '(text) => (text ? text + " " : "?")']);
    expect(inputs).toEqual([""]);
  });

  test("keeps within the input schema, and uses the members and choices that it names", async () => {
    const properties = { n: { type: "integer", minimum: 5 }, mode: { enum: ["plain", "fancy"] } };
    const inputSchemas = { k: { type: "object", required: ["n"], properties, additionalProperties: false } };
    const buggy = when('!(input.n >= 5) || input.mode === "fancy"', "return 0");
    const { inputs } = await compared(suiteOf([{ id: "a", input: { n: 7 } }], { inputSchemas }), [SAME, buggy]);
    expect(inputs).toEqual([{ n: 5, mode: "fancy" }]);
  });

  test("varies and shrinks turns", async () => {
    const counter = (most) => `(input, state) => (state.n = Math.min(${most}, (state.n ?? 0) + 1))`;
    const suite = suiteOf([{ id: "a", input: "open", turns: [{ input: "a" }, { input: "b" }] }]);
    const { cases, use } = await compared(suite, [counter(99), counter(4), counter(99)]);
    expect(cases.map(({ turns }) => turns.map((turn) => turn.expect.value))).toEqual([[2, 3, 4, 5]]);
    expect(await use("run", 0)).toBe(0);
  });

  test("varies bytes as bytes", async () => {
    const count = (most) =>
      `(_, __, request) => Math.min(${most}, Buffer.from(request.inputBase64, "base64").filter((byte) => byte === 255).length)`;
    const { cases } = await compared(suiteOf([{ id: "a", inputBase64: "Yf9i" }]), [count(9), count(1)]);
    expect(cases.map(({ inputBase64 }) => inputBase64)).toEqual(["//8="]);
  });

  test.each([
    ["crash", "process.exit(3)"],
    ["timeout", "for (;;)"],
    ["fault", 'return raw({ fault: "TypeError" })'],
  ])("takes one subject's %s for a disagreement", async (reason, action) => {
    const flags = ["--cases", "60", "--timeout", "1.5"];
    const suite = suiteOf([
      { id: "a", input: 0 },
      { id: "b", input: 40 },
    ]);
    const { status, inputs, stdout } = await compared(
      suite,
      [SAME, when("input === 2 || input === 40", action)],
      flags,
    );
    expect([status, inputs]).toEqual([1, [2]]);
    expect(stdout).toMatch(new RegExp(`node 1.mjs +${reason}`));
  });

  test("takes no skip or unclaimed feature for a disagreement", async () => {
    const suite = suiteOf([...TEXTS, { id: "more", kind: "more", input: "a", requires: ["more"] }]);
    const partial =
      '(input, _, { kind }) => kind === "more" ? 0 : input.includes("o") ? raw({ skip: "later" }) : input';
    const { status, stdout } = await compared(suite, [SAME, [partial, { features: [] }]]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/\d+ inputs could not be compared/);
  });

  test.each([
    ["all fault", ['() => raw({ fault: "unknown kind" })', '() => raw({ fault: "unknown kind" })']],
    ["one of three skips everything", [SAME, SAME, '() => raw({ skip: "all" })']],
    ["no two answer one input", ["", "!"].map((not) => when(`${not}input.includes(",")`, 'return raw({ skip: "s" })'))],
  ])("exits 2 when %s", async (_, subjects) => {
    const { status, stderr } = await compared(suiteOf(TEXTS), subjects);
    expect(status).toBe(2);
    expect(stderr).toContain("nothing was compared with");
  });

  const answering = (action) =>
    `(input) => input === "open" ? null : input === "get" ? ${action} : raw({ error: { name: "Unknown" } })`;
  const unfinished = answering('raw({ fault: "no backend" })');
  test.each([
    ["neither subject", [unfinished, unfinished], []],
    ["only one subject, under a gate,", [answering("1"), unfinished], ["--only-new"]],
  ])("exits 2 when %s gets past the opening of a conversation", async (_, subjects, flags) => {
    const suite = suiteOf([{ id: "talk", input: "open", turns: [{ input: "get", expect: { value: 1 } }] }]);
    const { status, stderr } = await compared(suite, subjects, flags);
    expect([status, stderr]).toEqual([2, expect.stringContaining("no backend")]);
  });

  test("does not let two broken filter programs agree", async () => {
    const broken = { "0.mjs": "process.exit(1)", "1.mjs": "process.exit(1)" };
    const { status, stderr } = await compared(
      suiteOf(TEXTS),
      [SAME, SAME],
      ["--transport", "exec", "--cases", "2"],
      broken,
    );
    expect(status).toBe(2);
    expect(stderr).toContain("never gave a value");
  });

  test("shrinks no more than it is told to when every input disagrees", async () => {
    const { cases, stdout } = await compared(
      suiteOf(TEXTS),
      [SAME, "(text) => text + 1"],
      ["--cases", "5000", "--shrink", "2"],
    );
    expect(stdout).toContain("They disagree on 5,003");
    expect(cases).not.toEqual([]);
    expect(cases.length).toBeLessThanOrEqual(4);
  });

  test("says when a disagreement does not come again", async () => {
    const { status, stdout } = await compared(suiteOf(TEXTS), [SAME, "((n) => (text) => (++n === 50 ? 0 : text))(0)"]);
    expect(status).toBe(1);
    expect(stdout).toContain("depends on order or on chance");
  });

  test("takes its subjects and its suite from the config, and brings the resources along", async () => {
    const subjects = {
      old: { command: "node a.mjs" },
      new: { command: "node b.mjs" },
      other: { command: "node a.mjs" },
    };
    const space = workspace({
      "invigil.yaml": { format: "invigil/config@1", suites: ["s.json"], subjects },
      "s.json": suiteOf(TEXTS, { resources: "data" }),
      "data/word.txt": "shared",
      "a.mjs": subjectSource(SAME),
      "b.mjs": subjectSource(when('input === ""', "return 0")),
    });
    const { stdout } = await space.invigil(["compare", "--cases", "500", "--seed", "1", "--out", "out/f.yaml"]);
    expect(stdout).toMatch(/old, other +""\n +new +0/);
    expect(space.read("out/f.yaml.resources/word.txt")).toBe("shared");
    expect((await space.invigil(["run", "out/f.yaml", "--subject", "old"])).status).toBe(0);
    const mixed = await space.invigil(["compare", "--cases", "50", "--subject", "old", "--subject", "node a.mjs"]);
    expect(mixed.status).toBe(0);
  });

  test.each([
    [suiteOf(TEXTS), [SAME], [], "at least two subjects"],
    [suiteOf(TEXTS), [SAME, SAME], ["--out", "s.json"], "would be overwritten"],
    [suiteOf(TEXTS), [SAME], ["--subject", "no-such-program"], "no-such-program"],
    [suiteOf(TEXTS, { inputSchemas: { k: { typ: "string" } } }), [SAME, SAME], [], "input schema"],
    [
      'export default { name: "n", kind: "k", byReference: "Only names.", cases: () => [{ id: "a" }] }',
      [SAME, SAME],
      [],
      "Only names.",
    ],
  ])("refuses what it cannot do (%#)", async (suite, subjects, flags, message) => {
    const { status, stderr } = await compared(suite, subjects, flags);
    expect(status).toBe(2);
    expect(stderr).toContain(message);
  });
});
