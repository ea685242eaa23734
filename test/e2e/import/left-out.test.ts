import { mkdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadSuite } from "../../../dist/index.js";
import { printBadge } from "../../../src/render/ci/badge.ts";
import { workspace } from "../../support/invigil.ts";
import { ECHO } from "../../support/subjects.ts";
import { imported, suiteOf } from "./imported.ts";

const rule = (keys) => `- ${JSON.stringify({ files: "d.json", expect: { any: true }, ...keys })}`;

describe("a record that lacks an optional step", () => {
  const files = { "d.json": '[{"n":"a","modes":{"x":1}},\n{"n":"b"},\n"a comment"]' };
  const modes = (keys) => rule({ each: "/{t}/modes?/{m}", id: "${t.n}/${key.m}", input: "${t.n}", ...keys });

  test("gives one case, with the defaults", async () => {
    const keys = { id: '${t.n}/${key.m ?? "plain"}', input: ["${t.n}", "${m ?? 0}", "${m?}"] };
    const { byId, warnings } = await imported(modes(keys), files);
    expect([byId["a/x"].input, byId["b/plain"].input, warnings]).toEqual([["a", 1, 1], ["b", 0], []]);
  });

  test("is counted if there is no default", async () => {
    expect(await imported(modes({}), files)).toMatchObject({
      ids: ["a/x"],
      warnings: ['1 record is left out for having no "modes", at d.json:2:1.'],
    });
  });

  test("gives no case of nothing but defaults", async () => {
    const { ids, warnings } = await imported(modes({ id: "${m?}", input: ["${m?}"] }), files);
    expect([ids, warnings.length]).toEqual([["1"], 1]);
  });

  test("is not counted if another rule takes a part of it", async () => {
    const rules = ["good", "bad"].map((name) =>
      rule({ files: "*.json", each: `/${name}?/{t}`, id: "${t}", input: "${t}" }),
    );
    const data = { "a.json": { good: ["x"] }, "b.json": { bad: ["y"], good: [] } };
    expect(await imported(rules.join("\n"), data)).toMatchObject({ ids: ["x", "y"], warnings: [] });
  });

  test.each([
    [{ modes: {} }, 'for having an empty "modes"'],
    [{ Modes: { y: 1 } }, 'for having no "modes"'],
  ])("takes no default if it has %j", async (members, cause) => {
    const data = {
      "d.json": [
        { n: "a", modes: { x: 1 } },
        { n: "b", ...members },
      ],
    };
    expect(await imported(modes({ id: "${t.n}${key.m?}" }), data)).toMatchObject({
      ids: ["ax"],
      warnings: [expect.stringContaining(cause)],
    });
  });

  test("does not hide a misspelt step behind the defaults", async () => {
    const { warnings } = await imported(
      modes({ each: "/{t}/mdoes?/{m}", id: "${t.n}", input: ["${t.n}", "${m?}"] }),
      files,
    );
    expect(warnings).toEqual([expect.stringContaining('Did you mean "modes"?')]);
  });
});

test("texts that where leaves out count in a file whose cases come from texts", async () => {
  const words = rule({ each: "/{t}", where: { t: { not: "b" } }, id: "${t}", input: "${t}" });
  expect((await imported(words, { "d.json": '["a","b"]' })).warnings).toEqual([
    '1 record is left out by "where", at d.json:1:6.',
  ]);
});

test("a line counts only if no rule's regex matches it", async () => {
  const rules = ["\\+", "-"].map((sign) =>
    rule({ files: "d", regex: `^${sign}(?<a>.)`, each: "/{t}", input: "${t.a}" }),
  );
  expect((await imported(rules.join("\n"), { d: "+a\n-b\n?c\n" })).warnings).toEqual([
    '1 line is left out by "regex", at d:3.',
  ]);
});

test("an exclude may match no file", async () => {
  const texts = rule({ files: "*.txt", exclude: ["b.*", "*_helper.txt"], input: "${file.text}" });
  expect(await imported(texts, { "a.txt": "", "b.txt": "" })).toMatchObject({ ids: ["a"], warnings: [] });
});

test("a file in another letter case is counted", async () => {
  const { warnings } = await imported(rule({ files: "*.bin", input: "${file.bytes}" }), { "a.bin": "", "b.BIN": "" });
  expect(warnings).toEqual([expect.stringMatching(/letter case, at b.BIN/)]);
});

describe("a pointer of Git LFS", () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 9\n`;

  test("gives no case, as an input or as a sibling, and is counted", async () => {
    const siblings = { out: "${file.stem}.out" };
    const pairs = rule({ files: "*.in", siblings, input: "${file.bytes}", expect: { value: "${out.text}" } });
    const files = { "a.in": pointer, "a.out": "", "b.in": "", "b.out": pointer, "c.in": "", "c.out": "" };
    expect(await imported(pairs, files)).toMatchObject({
      ids: ["c"],
      warnings: ["2 files are left out for want of git lfs pull, the first at a.in."],
    });
  });

  test("stops a module that reads it", async () => {
    const cases = (_, context) => [{ id: "a", input: context.bytes("a.in"), expect: { error: true } }];
    const root = workspace({ "a.in": pointer }).folder;
    await expect(loadSuite({ name: "s", kind: "k", cases } as never, { root })).rejects.toThrow("pointer of Git LFS");
  });
});

test.each([
  ["a glob leads into it", { files: "t/**/*.txt" }, 1],
  [
    "a sibling lies in it",
    { siblings: { s: "t/more/out" }, expect: { where: { "s.text": { present: false } }, any: true } },
    1,
  ],
  ["it is excluded", { files: "t/**/*.txt", exclude: "t/more/**" }, 0],
  ["no rule looks there", {}, 0],
])("a submodule that is not checked out, when %s", async (_, keys, count) => {
  const { path } = workspace({
    ".gitmodules": '[submodule "more"]\n\tpath = t/more\n\turl = ../more\n',
    "t/a.txt": "",
    "s.yaml": suiteOf(rule({ files: "t/*.txt", input: "${file.text}", ...keys })),
  });
  for (const folder of ["t/more", "t/only-empty"]) mkdirSync(path(folder));
  const { warnings } = await loadSuite(path("s.yaml"));
  expect(warnings.filter((warning) => warning.includes("submodule"))).toEqual(
    Array(count).fill("1 git submodule is left out for not being checked out, at t/more."),
  );
});

test("the report has it, the same from any folder and from shards, and shows it once in a view", async () => {
  const data = '{"n":1}\n{"n":2}\n{"m":3}\n';
  const keys = { files: "d.jsonl", each: "/{t}", where: { "t.n": { present: true } }, id: "${t.n}", input: "${t.n}" };
  const space = workspace({ "s.yaml": suiteOf(rule(keys)), "a/d.jsonl": data, "b/c/d.jsonl": data, "echo.cjs": ECHO });
  const run = (...flags) => space.invigil(["run", "s.yaml", ...flags, "--", "node", "echo.cjs"]);
  const [{ stdout, stderr }] = await Promise.all([
    run("--root", "a", "--report", "whole.json", "--markdown", "r.md"),
    ...[1, 2].map((n) => run("--root", space.path("b/c"), "--shard", `${n}/2`, "--report", `${n}.json`)),
  ]);
  const message = '1 record is left out by "where", at d.jsonl:3:1.';
  expect(space.json("whole.json").warnings).toEqual([{ reason: "left-out", message }]);
  expect([stdout, stderr]).toEqual([expect.stringContaining(message), ""]);
  expect(space.read("r.md").match(/left out/g)).toHaveLength(1);
  expect(printBadge(space.json("whole.json"))).toContain("2/2 pass, 1 warning");
  await space.invigil(["merge", "1.json", "2.json", "--out", "merged.json"]);
  expect(space.read("merged.json")).toBe(space.read("whole.json"));
  expect(await space.invigil(["verify", "merged.json", "--suite", "s.yaml", "--root", "a"])).toMatchObject({
    status: 0,
  });
});
