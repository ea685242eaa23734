import { expect, test } from "vitest";
import { loadSuite } from "../../../dist/index.js";
import { workspace } from "../../support/invigil.ts";
import { imported } from "./imported.ts";

test("an optional step passes over what lacks it, and counts it", async () => {
  const rule = "- { files: '*.json', each: '/tests?/{t}', id: '${t}', input: '${t}', expect: { any: true } }";
  const files = { "a.json": { tests: ["x"] }, "b.json": { errors: [] }, "c.json": { "tests?": ["y"] } };
  expect(await imported(rule, { ...files, "d.json": { Tests: ["z"] } })).toMatchObject({
    ids: ["x", "y"],
    warnings: ['2 records are left out for having no "tests", the first at b.json:1:1.'],
  });
});

test("cases make several of one record, and inherit what they leave out", async () => {
  const rule = `- files: d.json
  each: /{t}
  where: { t.name: { not: c } }
  input: \${t.text}
  expect: { value: "\${t.hex}" }
  compare: { numbers: text }
  cases:
    - { id: "\${t.name}/encode" }
    - id: \${t.name}/decode
      where: { t.lossy: { not: true } }
      kind: decode
      input: \${t.hex}
      expect: { value: "\${t.text}" }
      compare: { ignore: [/x] }`;
  const data = [{ name: "a", text: "A", hex: "41" }, { name: "b", text: "B", hex: "42", lossy: true }, { name: "c" }];
  const { byId, warnings } = await imported(rule, { "d.json": data });
  expect(byId).toEqual({
    "a/encode": { input: "A", expect: { value: "41" }, compare: { numbers: "text" } },
    "a/decode": { kind: "decode", input: "41", expect: { value: "A" }, compare: { numbers: "text", ignore: ["/x"] } },
    "b/encode": { input: "B", expect: { value: "42" }, compare: { numbers: "text" } },
  });
  expect(warnings).toEqual([expect.stringContaining('1 record is left out by "where"')]);
});

test("includes checks an optional field where the record has it", async () => {
  const rule = `- files: d.json
  each: /{t}
  id: \${t.a}
  input: \${t.a}
  expect: { includes: { a: "\${t.a}", b: "\${t.b?}" } }`;
  const { cases } = await imported(rule, { "d.json": [{ a: "x", b: null }, { a: "y" }] });
  expect(cases.map((testCase) => testCase.expect)).toEqual([
    { includes: { a: "x", b: null } },
    { includes: { a: "y" } },
  ]);
});

test("with idSuffix: input, an id survives a change of the oracle", async () => {
  const ids = async (more, out) => {
    const rule = `- { files: d.json, each: '/{t}', id: 'n/\${t.0}', input: '\${t.0}', expect: { value: '\${t.1}' }${more} }`;
    return (await imported(rule, { "d.json": [[null, out]] })).ids;
  };
  expect(await ids(", idSuffix: input", 1)).toEqual(await ids(", idSuffix: input", 2));
  expect(await ids("", 1)).not.toEqual(await ids("", 2));
});

test("a module has globs, text, formats and id suffixes", async () => {
  const { folder } = workspace({ "d/a.txt": "x;1\nx;2\ny;3\n", "d/b.txt": "\ufeffnote", "d/c.md": "" });
  const { cases } = await loadSuite(
    {
      name: "s",
      kind: "k",
      async cases(_, context) {
        const [path = "", ...others] = context.files("d/*.txt", { exclude: "d/b*" });
        expect(others).toEqual([]);
        const { value } = await context.read(path, { separator: ";", columns: ["id", "input"] });
        const rows = value as { id: string; input: string }[];
        return context.withUniqueIds(rows.map((row) => ({ ...row, expect: { value: context.text("d/b.txt") } })));
      },
    },
    { root: folder },
  );
  expect(cases.map(({ id }) => id).join()).toMatch(/^x~\w{8},x~\w{8},y$/);
  expect(cases[2]).toMatchObject({ input: "3", expect: { value: "note" } });
});

test("the suffix of a module's conversation is that of its opening, as stored gaps have it", async () => {
  const turn = (input) => ({ input, expect: { value: 1 } });
  const idsOf = async (more) => {
    const written = [1, 2].map((input) => ({ id: "x", ...turn(input), ...more }));
    const { cases } = await loadSuite({ name: "s", kind: "k", cases: (_, context) => context.withUniqueIds(written) });
    return cases.map(({ id }) => id);
  };
  expect(await idsOf({ turns: [turn(3)] })).toEqual(await idsOf({}));
});

test.each([
  ['[{ id: "a", tags: true, place: () => ({ file: "d.json", line: 3 }) }]', "root/d.json:3"],
  ['[{ id: "a", tags: true, place: () => file.at([]) }]', "root/d.json:1"],
  ['(() => { throw new InvigilError("bad", { place: { file: "d.json", line: 4 } }); })()', "root/d.json:4  bad"],
])("a module's relative place is under the root: %s", async (cases, place) => {
  const { invigil } = workspace({
    "root/d.json": "1",
    "root/root/d.json": "1",
    "s.mjs": `import { InvigilError } from "invigil";
export default { name: "s", kind: "k", async cases(_, c) { const file = await c.read("d.json"); return ${cases}; } };`,
  });
  expect((await invigil(["list", "s.mjs", "--root", "root"])).stderr).toMatch(new RegExp(`(?<!/)${place}`));
});

test("an optional step warns of a file of another shape", async () => {
  const rule = "- { files: '*.json', each: '/tests?/{t}', id: '${t}', input: '${t}', expect: { any: true } }";
  const { warnings } = await imported(rule, { "a.json": { tests: ["x"] }, "b.json": ["y"] });
  expect(warnings).toEqual(['1 record is left out for having no "tests", at b.json:1:1.']);
});

test("a misspelt optional field gets its warning, though a rule for other files has one of that name", async () => {
  const rule = (file) =>
    `- { files: ${file}, each: '/{t}', id: '\${t.in}', input: '\${t.in}', expect: { includes: { a: 1, b: '\${t.out?}' } } }`;
  const files = { "a.json": [{ in: "a", out: 1 }], "b.json": [{ in: "b", output: 1 }] };
  const { warnings } = await imported(`${rule("a.json")}\n${rule("b.json")}`, files);
  expect(warnings).toEqual([expect.stringMatching(/^s.yaml:6:.* no record has t.out/)]);
});
