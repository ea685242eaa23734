import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { ECHO, script, suiteOf, trial } from "../../support/subjects.ts";

const HEAD = "format: invigil/suite@1\nname: s\nkind: k\ncases:\n";

/** The inputs that a suite's only case is sent, as text. */
async function inputOf(files, name = Object.keys(files)[0]) {
  const run = await workspace(files).invigil(["show", name, "a", "--request"]);
  return run.status === 0 ? /"input(?:Base64)?":(.*)\}\n$/s.exec(run.stdout)[1] : run.stderr;
}

describe("values arrive untouched", () => {
  const values = String.raw`[0.0,-0,1e400,1E+2,123456789012345678901234567890,"\ud800","\u0000","\u2028",{"__proto__":1,"2":2,"1":1,"\udc00\u0000":0}]`;

  test.each(["suite.yaml", "suite.json"])("on the wire and in the report, from %s", async (name) => {
    const text = `{"format":"invigil/suite@1","name":"s","kind":"k","cases":[
      {"id":"same","input":${values},"compare":{"numbers":"text"},"expect":{"value":${values}}},
      {"id":"shown","input":${values},"expect":{"value":0}}]}`;
    const space = workspace({ [name]: text, "subject.cjs": ECHO });
    await space.invigil(["run", name, "--report", "report.json", "--", "node", "subject.cjs"]);
    const stored = values.replace("\\u2028", "\u2028");
    expect(space.json("report.json").results.map(({ verdict }) => verdict)).toEqual(["pass", "fail"]);
    expect(space.read("report.json")).toContain(`"input":${stored},"expect":{"value":0},"answer":{"value":${stored}}`);
    expect((await space.invigil(["show", name, "same", "--request"])).stdout).toContain(`"input":${values}}`);
  });

  test("unquoted YAML follows the 1.2 core schema, whatever the file declares", async () => {
    const text = `%YAML 1.1\n---\n${HEAD}  - { id: a, input: [no, 1.10, 0x1F, 0o17, 2025-01-01, 1_000, +1, .5, 1., !!int 007, ~, True, {1.0: a, null: b, <<: c}] }`;
    expect(await inputOf({ "s.yaml": text })).toBe(
      '["no",1.10,31,15,"2025-01-01","1_000",1,0.5,1.0,7,null,true,{"1.0":"a","null":"b","<<":"c"}]',
    );
  });

  test("a number where text is wanted is the text that was typed", async () => {
    const text = `${HEAD}  - { id: 1.10, tags: [007], expect: { error: 404 } }`;
    const { stdout } = await workspace({ "s.yaml": text }).invigil(["show", "s.yaml", "1.10"]);
    expect(JSON.parse(stdout.slice(stdout.indexOf("{")))).toMatchObject({
      id: "1.10",
      tags: ["007"],
      expect: { error: "404" },
    });
  });
});

describe("a suite loads alike when it is saved", () => {
  const yaml = `${HEAD}  - id: a\n    input: |\n      é\n      b\n`;
  const json = JSON.stringify(suiteOf([{ id: "a", input: "é\nb\n" }]), null, 1);
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  test.each([
    ["with a BOM", "s.yaml", `\ufeff${yaml}`],
    ["with CRLF", "s.yaml", yaml.replaceAll("\n", "\r\n")],
    ["with CR", "s.yaml", yaml.replaceAll("\n", "\r")],
    ["as UTF-16", "S.YML", utf16(yaml)],
    ["as big-endian UTF-16", "s.json", utf16(json).swap16()],
    [
      "as JSON with comments and a trailing comma",
      "S.JSON",
      `\ufeff// note\r\n${json.replace(/\n}$/, ", /* end */\n}")}`,
    ],
  ])("%s", async (_, name, content) => {
    expect(await inputOf({ [name]: content })).toBe('"é\\nb\\n"');
  });
});

test.each([
  [
    "  - id: empty\n    expected: { value: 1 }",
    'suite.yaml:6:5  unknown key "expected" in case "empty"\n  Did you mean "expect"?',
  ],
  ["  - { id: a, Input: 1, expect: { value: 1 } }", 'Did you mean "input"?'],
  ["  - { id: a, expect: { valeu: 1 } }", 'suite.yaml:5:24  unknown key "valeu" in case "a"\n  Did you mean "value"?'],
  ["  - { id: a, input: 1 }", 'suite.yaml:5:5  case "a" has no "expect"'],
  ["  - { id: a, turns: [{ input: 1 }] }", 'case "a" has no "expect" in turn 1'],
  ["  - { id: a, expect: {} }", '"expect" must hold exactly one oracle'],
  ["  - { id: a, expect: { value: 1, error: true } }", '"expect" must hold exactly one oracle'],
  ["  - { id: a, expect: hello }", '"expect" is "hello", but must be a map'],
  ["  - { id: a, expect: 1.0 }", '"expect" is a number, but must be a map'],
  ["  - { id: a, expect: { error: false } }", '"error" is false, but must be true or text'],
  ["  - { id: a, expect: { anyOf: [] } }", '"anyOf" is empty'],
  ["  - { id: a, expect: { custom: 1 } }", "has no judge to read it"],
  ["  - { id: a, disabled: false, expect: { any: true } }", '"disabled" is false, but must be text'],
  ["  - { id: a, tags: slow, expect: { any: true } }", 'A list of one is written ["slow"].'],
  ["  - { expect: { any: true } }", 'suite.yaml:5:5  "id" is missing'],
  [
    "  - { id: a, expect: { any: true } }\n  - { id: a, expect: { any: true } }",
    'suite.yaml:6:5  case "a" has the id of an earlier one\n  That is at suite.yaml:5:5.',
  ],
  ["  - { id: a, expect: { sameAs: a } }", "is compared with itself"],
  ["  - { id: abc, expect: { sameAs: abd } }", 'is compared with "abd", which is not a case'],
  ["  - { id: a, expect: { schema: { requird: [a] } } }", 'unknown keyword: "requird"'],
  ["  - { id: a, expect: { schema: { type: text } } }", "has a schema that cannot be used"],
  ["  - { id: a, expect: { schema: { $async: true } } }", 'unknown keyword: "$async"'],
  ["  - { id: a, now: 2025-02-30T00:00:00Z, expect: { any: true } }", '"now" must be an RFC 3339 time'],
  ["  - { id: a, compare: { ignore: [id] }, expect: { any: true } }", 'an item of "ignore" must be a JSON Pointer'],
  ["  - { id: a, inputBase64: abc, expect: { any: true } }", "must be standard Base64"],
  ["  - { id: a, input: .inf, expect: { any: true } }", "suite.yaml:5:21  JSON cannot hold .inf"],
  ["  - { id: a, input: !!binary /w==, expect: { any: true } }", "suite.yaml:5:30  JSON cannot hold the tag"],
  ["  - { id: a, input: 1, input: 2 }", 'suite.yaml:5:24  the key "input" is repeated'],
  ["  - id: a\n    input: a: b", "suite.yaml:6:12  not valid YAML"],
  ["  - { id: a, expect: { any: true } }\n---\ncases: []", "holds a second YAML document"],
])("a bad case is refused at its line: %j", async (cases, message) => {
  const run = await trial(HEAD + cases);
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining(message)]);
});

test.each([
  ["s.yaml", "", "s.yaml:1:1  is empty"],
  ["s.yaml", "name: s", 'has no "format"'],
  ["s.yaml", "format: invigil/suite@2", "It may need a newer Invigil."],
  ["s.yaml", "format: invigil/gaps@1", 'where "invigil/suite@1" is needed'],
  ["s.yaml", Buffer.from("name: s\nkind: caf\xe9", "latin1"), "s.yaml:2  is not UTF-8 text"],
  ["s.json", '{\n "format": "invigil/suite@1"\n "name": "s"}', 's.json:3:2  expected "," or "}"'],
  [
    "s.json",
    '{"format": "invigil/suite@1", "name": "s",\n "cases": [/* , */ {"id": "a"},\n  {"id": "b", "tag": []}]}',
    's.json:3:15  unknown key "tag" in case "b"',
  ],
])("a bad file is refused: %s %j", async (name, content, message) => {
  const run = await workspace({ [name]: content }).invigil(["list", name]);
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining(message)]);
});

describe("source", () => {
  const suite = (source) => suiteOf([{ id: "a", source }]);
  const page = '{"page": {"title": "T", "n": 1.0, "tags": ["x"], "old": 1}}';

  test("takes a part of a fixture and edits a copy of it", async () => {
    const mutations = [
      { path: "/title", replacement: null },
      { path: "/tags/-", replacement: "y" },
      { path: "/new", replacement: 1 },
      { path: "/old", remove: true },
    ];
    const cases = [
      { id: "a", source: { path: "f/page.json", pointer: "/page", mutations } },
      { id: "b", source: { path: "f/page.json", pointer: "/page/title" } },
    ];
    const space = workspace({ "sub/s.json": suiteOf(cases), "sub/f/page.json": page });
    expect((await space.invigil(["show", "sub/s.json", "a", "--request"])).stdout).toContain(
      '{"title":null,"n":1.0,"tags":["x","y"],"new":1}',
    );
    expect((await space.invigil(["show", "sub/s.json", "b", "--request"])).stdout).toContain('"input":"T"');
  });

  test("never alters a file that is read as text or bytes", async () => {
    expect(await inputOf({ "s.json": suite({ path: "f.txt", as: "text" }), "f.txt": "\ufeffa\r\n" })).toBe(
      '"\ufeffa\\r\\n"',
    );
    expect(await inputOf({ "s.json": suite({ path: "f.txt", as: "bytes" }), "f.txt": Buffer.from([0xff, 0xfe]) })).toBe(
      '"//4="',
    );
  });

  test.each([
    [{ path: "../outside.json" }, "lies outside the suite's folder"],
    [{ path: "link.json" }, "lies outside the suite's folder"],
    [{ path: ".env.json" }, "is a .env file"],
    [{ path: "innocent.json" }, "is a .env file"],
    [{ path: "Page.json" }, /Did you mean "page.json"\?/],
    [{ path: "page.json", pointer: "/nothing" }, "has nothing at /nothing"],
    [{ path: "page.json", mutations: [{ path: "/a/b", replacement: 1 }] }, 'has no place "/a/b"'],
    [{ path: "page.json", mutations: [{ path: "/page" }] }, 'either "replacement" or "remove"'],
  ])("refuses %j", async (source, message) => {
    const space = workspace({
      "in/s.json": suite(source),
      "in/page.json": page,
      "in/.env.json": "1",
      "outside.json": "1",
    });
    symlinkSync(space.path("outside.json"), space.path("in/link.json"));
    symlinkSync(space.path("in/.env.json"), space.path("in/innocent.json"));
    const run = await space.invigil(["list", "in/s.json"]);
    expect([run.status, run.stderr]).toEqual([2, expect.stringMatching(message)]);
  });
});

test("resources reach the subject, and are part of the suite's digest", async () => {
  const suite = suiteOf([{ id: "a", expect: { value: "one" } }], { resources: "shared" });
  const source = script('return say({ value: fs.readFileSync(process.env.INVIGIL_RESOURCES + "/deep/file", "utf8") })');
  const [one, two] = await Promise.all(
    ["one", "two"].map((text) => trial(suite, source, [], { files: { "shared/deep/file": text } })),
  );
  expect([one.status, two.status]).toEqual([0, 1]);
  expect(one.report.suite.digest).not.toBe(two.report.suite.digest);
});
