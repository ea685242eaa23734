import { describe, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { imported, refusalOf, suiteOf } from "./imported.ts";

const rule = (keys) => `- { ${keys}, expect: { any: true } }`;

describe("a record's position", () => {
  test("names it without a suffix, in a list or a map", async () => {
    const keys = 'files: a.json, each: "/{g}/{t}", id: "${index.g}/${index.t}", input: ["${index.t}", index.html]';
    const { cases } = await imported(rule(keys), { "a.json": '{"b": [5, 5], "2": [6]}' });
    expect(cases.map(({ id, input }) => [id, ...input])).toEqual([
      ["0/0", 0, "index.html"],
      ["0/1", 1, "index.html"],
      ["1/0", 0, "index.html"],
    ]);
  });

  test("is the same in a file that is read as a stream", async () => {
    const keys = 'files: a.jsonl, each: "/{t}", id: "${index.t}", input: "${t}"';
    expect((await imported(rule(keys), { "a.jsonl": `"${"x".repeat(40_000)}"\n\n`.repeat(3) })).ids).toEqual([
      "0",
      "1",
      "2",
    ]);
  });

  test("is not mistaken for the name of a file", async () => {
    const keys = 'files: a.json, each: "/{test}", id: a, input: ["${test}", index.test.js]';
    expect((await imported(rule(keys), { "a.json": [1] })).cases[0].input).toEqual([1, "index.test.js"]);
    expect(await refusalOf(rule(keys.replace(".js]", "]")), { "a.json": [1] })).toMatch(/looks like a binding/);
  });

  test("gives way to a wildcard that is called index", async () => {
    const keys = 'files: a.json, each: "/{index}", id: "${index.name}", input: "${index.name}"';
    expect((await imported(rule(keys), { "a.json": [{ name: "x" }] })).ids).toEqual(["x"]);
  });
});

describe("data as a pattern", () => {
  const rules = (oracle) => `- { files: a.json, each: "/{t}", id: "\${key.t}", input: "\${t.in}", expect: ${oracle} }`;

  test("allows other members, and has no test in it", async () => {
    const data = {
      "more-members": { in: [{ a: 1, b: 2 }], out: [{ a: 1 }] },
      "dollars-are-members": { in: [{ $min: 1, $$x: 2, b: 2 }], out: [{ $min: 1, $$x: 2 }] },
      "not-a-test": { in: [5], out: [{ $min: 1 }] },
      "more-items": { in: [{ a: 1 }, { a: 1 }], out: [{ a: 1 }] },
      "other-value": { in: [{ a: 2 }], out: [{ a: 1 }] },
      "not-a-map": { in: [1], out: [{}] },
    };
    const suite = `${suiteOf(rules('{ matches: "${t.out | pattern}" }'))}stdout: json\n`;
    const { invigil, json } = workspace({ "a.json": data, "s.yaml": suite });
    const echo = [process.execPath, "-e", "process.stdin.pipe(process.stdout)"];
    await invigil(["run", "s.yaml", "--report", "r.json", "--transport", "exec", "--", ...echo]);
    expect(json("r.json").results.map(({ verdict }) => verdict)).toEqual([
      "pass",
      "pass",
      "fail",
      "fail",
      "fail",
      "fail",
    ]);
  });

  test("may follow another filter, inside a written pattern", async () => {
    const oracle = '{ matches: { a: { $firstItems: "${t.out | json | pattern}" }, b: "${t.out | json}" } }';
    const { byId } = await imported(rules(oracle), { "a.json": { x: { in: 1, out: '[{"$a":1}]' } } });
    expect(byId.x.expect).toEqual({ matches: { a: { $firstItems: [{ $$a: 1 }] }, b: { $equals: [{ $a: 1 }] } } });
  });

  test.each([
    'value: "${t.in | pattern}"',
    'matches: { $equals: "${t.in | pattern}" }',
    'matches: "${t.in | pattern | trim}"',
  ])("is refused in %s", async (oracle) => {
    expect(await refusalOf(rules(`{ ${oracle} }`), { "a.json": { x: { in: 1 } } })).toMatch(
      /^s.yaml:5:\d+ {2}"\| pattern" means nothing here/,
    );
  });
});

describe("a reader's $line", () => {
  const rules = rule('files: a.txt, read: ./read.js, each: "/{g}/{t}", id: "${key.t}", input: "${t}"');
  const files = (data) => ({ "a.txt": JSON.stringify(data), "read.js": "export default (text) => JSON.parse(text);" });

  test("is the place of a record and of what is inside it, and no part of its data", async () => {
    const { cases } = await imported(rules, files([{ $line: 3, a: { $line: 4, in: { $line: "kept" } }, b: {} }]));
    expect(cases.map(({ id, input, place }) => [id, input, place().line])).toEqual([
      ["a", { in: { $line: "kept" } }, 4],
      ["b", {}, 3],
    ]);
  });

  test.each([0, 1.5, "3"])("cannot be %j", async ($line) => {
    expect(await refusalOf(rules, files([{ a: { $line } }]))).toMatch(/^a.txt {2}the reader gives \/0\/a the "\$line"/);
  });

  test("does not hide a record of that name", async () => {
    const { ids } = await imported(rules.replace("/{g}/{t}", "/{t}"), files({ $line: { in: 1 }, b: { in: 2 } }));
    expect(ids).toEqual(["$line", "b"]);
  });

  test("is plain data in a file that no module reads", async () => {
    const { byId } = await imported(rules.replace("read: ./read.js", "as: json"), files([{ a: { $line: 0 } }]));
    expect(byId.a.input).toEqual({ $line: 0 });
  });
});

test("names may be picked from a record's list", async () => {
  const tags = '{ each: "/labels?/{label}", where: { label: { matches: spec-* } }, name: "${label}" }';
  const data = { a: { labels: ["slow", "spec-1", "spec-2"] }, b: { labels: [] }, c: {} };
  const keys = `files: a.json, each: "/{t}", id: "\${key.t}", input: "\${key.t}", tags: ${tags}`;
  const { cases, warnings } = await imported(rule(keys), { "a.json": data });
  expect([cases.map((made) => made.tags), warnings]).toEqual([[["spec-1", "spec-2"], undefined, undefined], []]);
});

test("a misspelt optional list of names is told of", async () => {
  const keys = 'files: a.json, each: "/{t}", input: "${t.in}", requires: { each: "/featurs?/{f}", name: "${f}" }';
  const { warnings } = await imported(rule(keys), { "a.json": [{ in: 1, features: ["x"] }] });
  expect(warnings).toEqual([expect.stringMatching(/no record has \/featurs\?\/\{f\}.*Did you mean "features"/)]);
});
