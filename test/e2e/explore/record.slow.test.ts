import { existsSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { EXACT_ECHO, HEAD, subjectSource, suiteOf } from "./subjects.ts";

const REFERENCE = subjectSource(
  `(input) => {
    if (input === "crash") process.exit(3);
    if (input === "hang") for (;;);
    if (input === "fault") return raw({ fault: "no such kind" });
    if (input === "skip") return raw({ skip: "later" });
    if (input === "bytes") return raw({ valueBase64: "/w==" });
    if (input === "") throw "Empty";
    return typeof input === "string" ? input.toUpperCase() : (input ?? null);
  }`,
  { features: [] },
);

async function recorded(name, content, flags = [], files = {}) {
  const space = workspace({
    "subject.mjs": REFERENCE,
    ...(content === undefined ? {} : { [name]: content }),
    ...files,
  });
  const command = (verb, more = []) => space.invigil([verb, name, ...more, "--", "node", "subject.mjs"]);
  const result = await command("record", flags);
  return { ...result, space, command, text: existsSync(space.path(name)) ? space.read(name) : undefined };
}

/** «…» marks what record must add, and ‹…› what it must take away. */
const before = (marked) => marked.replace(/«[^»]*»|[‹›]/g, "");
const after = (marked) => marked.replace(/‹[^›]*›|[«»]/g, "");

const YAML = `# About the suite
${HEAD}
cases:
  # Block style
  - id: block
    input:   a   # odd spacing«
    expect: { value: A }»

  # Between cases
  - { id: flow, input: 'no'«, expect: { value: "NO" }» }   # after
  - id: literal
    input: |+
      b

«    expect: { value: "B\\n\\n" }
»  - id: nested
    input:
      list:
        - 1   # one«
    expect: { value: { list: [1] } }»
    # trailing
  - {
      id: tall,
      input: "", # nothing«
      expect: { error: Empty },»
    }
  - id: talk
    input: c«
    expect: { value: C }»
    turns:
    - input: bytes«
      expect: { valueBase64: "/w==" }»
    - { input: d, expect: { any: true } }
    - {« expect: { value: null } »}
  - { id: off, input: crash, disabled: Not yet. }
  - turns:
      - input: e«
        expect: { value: E }»
    id: last
    input:«
    expect: { value: null }»`;

const JSON_TEXT = `{
\t// About the suite
\t"format": "invigil/suite@1", "name": "trial", "kind": "k",
\t"cases": [
\t\t{"id": "line", "input": 1.50«, "expect": { "value": 1.5 }»},
\t\t{
\t\t\t"id": "tall",
\t\t\t"input": "a"«,» // why«
\t\t\t"expect": { "value": "A" }»
\t\t},
\t\t{ "id": "talk"«, "expect": { "value": null }», "turns": [{ "input": ""«, "expect": { "error": "Empty" }» },] }
\t]
}
`;

describe.concurrent("record", () => {
  const crlf = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  test.each([
    ["YAML", "s.yaml", YAML],
    ["YAML with CRLF and a byte-order mark", "s.yaml", crlf(YAML)],
    ["YAML with CR alone", "s.yaml", YAML.replaceAll("\n", "\r")],
    ["JSON", "s.json", JSON_TEXT],
    ["JSON with CRLF and a byte-order mark", "s.JSON", crlf(JSON_TEXT)],
  ])("adds oracles to %s and moves nothing else", async (_, name, marked) => {
    const { status, text, command, space, stderr } = await recorded(name, before(marked));
    expect([stderr, status, text]).toEqual(["", 0, after(marked)]);
    expect((await command("run")).status).toBe(0);
    expect((await command("record", ["--update"])).stdout).toContain("0 oracles recorded");
    expect(space.read(name)).toBe(text);
  });

  test("keeps UTF-16", async () => {
    const encoded = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
    const { space } = await recorded("s.yaml", encoded(before(YAML)));
    expect(readFileSync(space.path("s.yaml"))).toEqual(encoded(after(YAML)));
  });

  const OUTDATED = `${HEAD}cases:
  - { id: loose, input: { a: 1, b: 2 }, expect: { includes: { a: 1.0 } } }
  - { id: flow, input: a, expect: { value: ‹old›«A» } } # stays
  - id: block
    input: ""
    expect: # stays too
      ‹value: |
        old›«error: Empty»
  - { id: same, input: b, expect: { ‹sameAs: flow›«value: B» } }
`;

  test("keeps an oracle that does not hold, and says so", async () => {
    const { text, stdout } = await recorded("s.yaml", before(OUTDATED));
    expect(text).toBe(before(OUTDATED));
    expect(stdout).toContain("3 kept that the subject fails");
  });

  test("replaces with --update only the oracles that do not hold", async () => {
    const { text, stdout, status } = await recorded("s.yaml", before(OUTDATED), ["--update"]);
    expect([status, text]).toEqual([0, after(OUTDATED)]);
    expect(stdout).toMatch(/~ flow\n +was +"old"\n +now +"A"/);
  });

  test("records no crash, fault, skip, timeout or half a conversation, and names them", async () => {
    const bad = [
      ...["crash", "fault", "skip", "hang"].map((input) => ({ id: input, input })),
      { id: "cut-short", input: "a", turns: [{ input: "b" }, { input: "fault" }] },
      { id: "refused", input: "", turns: [{ input: "b" }] },
      { id: "unclaimed", input: "a", requires: ["more"] },
      { id: "had-one", input: "crash", expect: { value: 1 } },
    ];
    const flags = ["--timeout", "1.5", "--update"];
    const { status, text, stdout } = await recorded("s.json", suiteOf([{ id: "fine", input: "a" }, ...bad]), flags);
    expect(status).toBe(1);
    expect(JSON.parse(text).cases).toEqual([{ id: "fine", input: "a", expect: { value: "A" } }, ...bad]);
    for (const { id } of bad) expect(stdout).toContain(`✗ ${id}  not recorded`);
  });

  test("leaves out what the suite ignores", async () => {
    const input = { at: 5, found: [{ code: 1, message: "x" }], pair: [1, 2] };
    const compare = { ignore: ["/at", "/found/*/message", "/pair/0"] };
    const { text, command } = await recorded("s.json", suiteOf([{ id: "a", input }], { compare }));
    expect(JSON.parse(text).cases[0].expect.value).toEqual({ found: [{ code: 1 }], pair: [null, 2] });
    expect((await command("run")).status).toBe(0);
  });

  test.each(["new.suite.yaml", "new.suite.json"])("writes any value into %s without loss", async (name) => {
    const awkward =
      String.raw`1.0 -0 1e400 1E+2 9007199254740993 "\ud800" {"__proto__":{"2":1,"1":2}} "no" "null" "1.0" "~"
      "\u0000\u007f\u0085\u2028\ufeff\uffff" {"":"","<<":"*a","true":"#","1.0":"-"} [[],{}]`.split(/\s+/);
    const long = [{ ["k".repeat(1100)]: 1 }, [["x ".repeat(90)], { a: [{}, {}] }]];
    const random = fc.sample(fc.jsonValue({ stringUnit: "binary" }), { seed: 1, numRuns: 200 });
    const ascii = fc.sample(fc.jsonValue({ stringUnit: "binary-ascii" }), { seed: 2, numRuns: 200 });
    const lines = [...awkward, ...[...long, ...random, ...ascii].map((value) => JSON.stringify(value))];
    const files = { "subject.mjs": EXACT_ECHO, "in.jsonl": lines.join("\n") };
    const { stderr, status, text, command } = await recorded(name, undefined, ["--inputs", "in.jsonl"], files);
    expect([stderr, status]).toEqual(["", 0]);
    for (const spelt of awkward.slice(0, 6)) expect(text.replaceAll('"value"', "value")).toContain(`value: ${spelt}`);
    expect((await command("run")).status).toBe(0);
  });

  test("shows only the first new oracles, and every replaced one", async () => {
    const ids = Array.from({ length: 25 }, (_, at) => `c${at}`);
    const cases = [
      ...ids.map((id) => ({ id, input: id })),
      ...ids.map((id) => ({ id: `old-${id}`, input: id, expect: { value: "" } })),
    ];
    const { stdout } = await recorded("s.json", suiteOf(cases), ["--update"]);
    expect([stdout.match(/^\+ /gm).length, stdout.match(/^~ /gm).length]).toEqual([20, 25]);
    expect(stdout).toContain("… and 5 more new oracles\ns.json: 25 oracles recorded, 25 replaced");
  });

  test("starts a suite from bare inputs, and extends it", async () => {
    const files = { "1.jsonl": '"a"\n"b"\n"a"\n"crash"\n', "2.jsonl": '"c"\r\n"b"\r\n' };
    const { text, stdout, command, space } = await recorded("up.suite.yaml", undefined, ["--inputs", "1.jsonl"], files);
    expect(stdout).toContain("2 oracles recorded, 1 input already in the suite, 1 case not recorded");
    expect(stdout).toContain("1.jsonl:4");
    await command("record", ["--inputs", "2.jsonl"]);
    await command("record", ["--inputs", "2.jsonl", "--kind", "other"]);
    expect(space.read("up.suite.yaml").startsWith(text)).toBe(true);
    expect(space.read("up.suite.yaml").replace(/\/[\da-f]{12}/g, "/…")).toBe(`format: "invigil/suite@1"
name: up
kind: up
cases:
  - { id: up/…, input: a, expect: { value: A } }
  - { id: up/…, input: b, expect: { value: B } }
  - { id: up/…, input: c, expect: { value: C } }
  - { id: other/…, kind: other, input: c, expect: { value: C } }
  - { id: other/…, kind: other, input: b, expect: { value: B } }
`);
  });

  test.each([
    ["s.yaml", HEAD],
    ["s.yaml", `${HEAD}cases: [] # none yet\n`],
    ["s.yaml", `${HEAD}cases: [{ id: a, input: z }]`],
    ["s.yaml", `cases:\n- id: a\n  input: z\n${HEAD}`],
    ["s.json", suiteOf([])],
    ["s.json", before(JSON_TEXT)],
  ])("adds inputs to the list of cases however it is written (%#)", async (name, content) => {
    const { status, command } = await recorded(name, content, ["--inputs", "in.jsonl"], { "in.jsonl": '"p"\n"q"' });
    expect(status).toBe(0);
    expect((await command("run", ["--filter", "k/*"])).stdout).toContain("2 pass");
  });

  test("takes a folder of inputs, with each file's name as its kind", async () => {
    const files = { "in/b.c.jsonl": '"x"\n"x"', "in/B.c~2.jsonl": '"x"', "in/a.JSONL": '"y"', "in/none.jsonl": "" };
    const more = { "in/notes.json": "1", "in/.hidden": "" };
    const { text, stdout, stderr, command } = await recorded("s.yaml", undefined, ["--inputs", "in"], {
      ...files,
      ...more,
    });
    expect(stdout).toContain("3 oracles recorded, 1 input already in the suite");
    expect(stderr).toMatch(/^warning: in.notes\.json is no \.jsonl file, and was not read\.\n$/);
    expect(text?.match(/kind: [\w.]+/g)).toEqual(["kind: B.c", "kind: a", "kind: b.c"]);
    expect((await command("run")).stdout).toContain("3 pass");
    expect((await command("record", ["--inputs", "in", "--kind", "one"])).stdout).toMatch(/^(\+ one\/.*\n){2}s\.yaml/);
  });

  test.each([
    [{ "in/notes.txt": "1" }, "holds no input"],
    [{ "in/a.jsonl": "1", "in/b.jsonl": "1\n{" }, "b.jsonl:2"],
  ])("writes nothing from a folder with no input, or a bad one (%#)", async (files, message) => {
    const { status, stderr, text } = await recorded("s.yaml", undefined, ["--inputs", "in"], files);
    expect([status, text]).toEqual([2, undefined]);
    expect(stderr).toContain(message);
  });

  test("--any-error writes a refusal without its name, and keeps a name that holds", async () => {
    const marked = `${HEAD}cases:
  - { id: new, input: ""«, expect: { error: true }» }
  - { id: named, input: "", expect: { error: Empty } }
  - { id: wrong, input: "", expect: { error: ‹Other›«true» } }
  - { id: turn, input: a, expect: { value: A }, turns: [{ input: ""«, expect: { error: true }» }] }
  - { id: value, input: b«, expect: { value: B }» }
`;
    const { status, text } = await recorded("s.yaml", before(marked), ["--any-error", "--update"]);
    expect([status, text]).toEqual([0, after(marked)]);
  });

  test("does not write through a YAML alias", async () => {
    const content = `${HEAD}cases:\n  - { id: a, input: a, turns: &t [{ input: b }] }\n  - { id: b, input: c, turns: *t }\n`;
    const { status, text, stdout } = await recorded("s.yaml", content);
    expect([status, text]).toEqual([1, content]);
    expect(stdout).toContain("through a YAML alias");
  });

  test("leaves the file alone when the new text would not read back", async () => {
    const content = `${HEAD}cases:
  - { id: a, input: a, expect: { value: [&x old] } }
  - { id: b, input: *x }\n`;
    const { status, text, stderr } = await recorded("s.yaml", content, ["--update"]);
    expect([status, text]).toEqual([2, content]);
    expect(stderr).toContain("is left as it was");
  });

  test("does not overwrite an edit that was made meanwhile", async () => {
    const editing = `import { appendFileSync } from "node:fs"; appendFileSync("s.yaml", "# mine");${REFERENCE}`;
    const content = `${HEAD}cases: [{ id: a, input: a }]\n`;
    const { status, text, stderr } = await recorded("s.yaml", content, [], { "subject.mjs": editing });
    expect([status, text, stderr]).toEqual([2, `${content}# mine# mine`, expect.stringContaining("changed while")]);
  });

  test("records a file's own cases, and says why not those that it imports", async () => {
    const rule = { files: "data.json", each: "/{row}", id: "${row}", input: "${row}" };
    const files = { "data.json": ["theirs"] };
    const mixed = await recorded("s.json", suiteOf([{ id: "own", input: "a" }], { import: [rule] }), [], files);
    expect([mixed.status, JSON.parse(mixed.text).cases[0].expect]).toEqual([1, { value: "A" }]);
    expect(mixed.stdout).toContain("theirs  not recorded: it comes from an import");
    const { status, stderr } = await recorded("s.json", suiteOf([], { import: [rule] }), [], files);
    expect(status).toBe(2);
    expect(stderr).toContain("only imported cases");
  });

  test("does not take a broken filter program for one that refuses everything", async () => {
    const content = `${HEAD}cases: [{ id: a, input: a }]\n`;
    const { status, text, stdout } = await recorded("s.yaml", content, ["--transport", "exec"], {
      "subject.mjs": "process.exit(1)",
    });
    expect([status, text]).toEqual([1, content]);
    expect(stdout).toContain("never gave a value");
  });

  test("warns of the kinds whose values are all empty objects", async () => {
    const inputs = { made: "{}", listed: "[{},{}]\n[]", mixed: '{}\n{"a":1}', none: "[]" };
    const files = Object.fromEntries(Object.entries(inputs).map(([kind, text]) => [`in/${kind}.jsonl`, text]));
    const { status, stderr } = await recorded("s.yaml", undefined, ["--inputs", "in"], files);
    expect([status, stderr]).toEqual([0, expect.stringContaining('values of "listed", "made" hold nothing but {}')]);
  });

  test("says why a module cannot be recorded into", async () => {
    const { status, stderr } = await recorded("s.mjs", "export default {}");
    expect(status).toBe(2);
    expect(stderr).toContain("makes its cases with code");
  });
});
