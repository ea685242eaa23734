import { existsSync, readdirSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { runConfig } from "../../../src/api/library.ts";
import { workspace } from "../../support/invigil.ts";
import { numbered, script, suiteOf } from "../../support/subjects.ts";

const configOf = (...names) => ({
  format: "invigil/config@1",
  suites: ["s.json"],
  subjects: Object.fromEntries(names.map((name) => [name, { command: ["node", `${name}.cjs`] }])),
  out: "out",
  junit: "junit.xml",
  html: "page.html",
});

/** A project after a run in which both subjects conform. */
async function green() {
  const space = workspace({
    "s.json": suiteOf(numbered(1), { name: "s" }),
    "invigil.json": configOf("a", "b"),
    "a.cjs": script(),
    "b.cjs": script(),
  });
  const run = () => runConfig(space.path("invigil.json"));
  await run();
  const badge = (name) => /<title>(.*)<\/title>/.exec(space.read(`site/badges/s.${name}.svg`))[1];
  return {
    ...space,
    run,
    badge,
    list: (folder) => readdirSync(space.path(folder)),
    remove: (file) => rmSync(space.path(file)),
  };
}

test("when no subject starts, no output stays green", async () => {
  const space = await green();
  for (const file of ["a.cjs", "b.cjs"]) space.remove(file);
  expect((await space.invigil(["run"])).status).toBe(2);
  expect(space.list("out")).toEqual([]);
  expect(space.read("junit.xml")).toContain('<testsuites tests="2" failures="0" errors="2">');
  expect(space.read("page.html")).toContain('"suites":[],"unrun":[{"suite":"s","subject":"a"},');
  expect(await space.invigil(["site", "out", "--out", "site"])).toMatchObject({ status: 2 });

  space.write("a.cjs", script());
  await space.run();
  expect(space.list("out")).toEqual(["s.a.json"]);
  expect((await space.invigil(["render", "out", "--config", "invigil.json"])).stdout).toContain(
    "b on s: could not run",
  );
});

test("the only subject loses its report too, under a shard's name and under --report", async () => {
  const space = await green();
  const args = ["run", "--subject", "a", "--shard", "1/1", "--out", "shards", "--report", "r.json"];
  await space.invigil(args);
  expect(space.list("shards")).toEqual(["s.a.1-of-1.json"]);
  space.remove("a.cjs");
  expect((await space.invigil(args)).status).toBe(2);
  expect([space.list("shards"), existsSync(space.path("r.json"))]).toEqual([[], false]);
});

test("of two subjects whose names make one file name, the one that fails leaves no report", async () => {
  const space = await green();
  space.write("invigil.json", {
    ...configOf(),
    subjects: { "x y": { command: "node a.cjs" }, "x/y": { command: "node b.cjs" } },
    out: "two",
  });
  await space.run();
  space.remove("a.cjs");
  await space.run();
  expect(space.list("two").map((file) => space.json(`two/${file}`).subject.name)).toEqual(["x/y"]);
});

test.each([[["--config", "invigil.json"]], [[]]])("site %j says who could not run, until they can", async (flags) => {
  const space = await green();
  const site = () => space.invigil(["site", "out", "--out", "site", ...flags]);
  await site();
  space.remove("b.cjs");
  await space.run();
  for (let time = 0; time < 2; time++) {
    expect((await site()).stderr).toContain("no report of b on s");
    expect([space.badge("a"), space.badge("b")]).toEqual(["a on s: 1/1 pass", "b on s: could not run"]);
    expect(space.read("site/index.html")).toContain('"unrun":[{"suite":"s","subject":"b"}]');
    expect(space.list("site/reports")).toEqual(["s.a.json"]);
  }
  space.write("b.cjs", script());
  await space.run();
  expect([(await site()).stderr, space.badge("b")]).toEqual(["", "b on s: 1/1 pass"]);
});

test("a site can be made from its own reports, drops a subject that left the config, and keeps other files", async () => {
  const space = await green();
  space.write("site/badges/logo.svg", "<svg/>");
  await space.invigil(["site", "out", "--out", "site"]);
  expect((await space.invigil(["site", "site/reports", "--out", "site"])).status).toBe(0);
  space.write("invigil.json", configOf("a"));
  await space.invigil(["site", "out/s.a.json", "--config", "invigil.json", "--out", "site"]);
  expect([space.list("site/badges"), space.list("site/reports")]).toEqual([["logo.svg", "s.a.svg"], ["s.a.json"]]);
});

test("a subject that was taken out of the config is left out of the site and of a folder's views", async () => {
  const space = await green();
  const config = ["--config", "invigil.json"];
  await space.invigil(["site", "out", ...config, "--out", "site"]);
  space.write("invigil.json", configOf("a"));
  const { stderr } = await space.invigil(["site", "out", ...config, "--out", "site"]);
  expect(stderr).toMatch(/^warning: out.s.b.json is left out: the config does not run "b" on "s"\n$/);
  expect([space.list("site/badges"), space.list("site/reports")]).toEqual([["s.a.svg"], ["s.a.json"]]);
  expect((await space.invigil(["render", "out", ...config])).stdout).not.toContain("b on s");
  expect((await space.invigil(["render", "out", "--suite", "s.json", ...config])).stdout).not.toContain("b on s");
  expect((await space.invigil(["render", "out/s.b.json", ...config])).stdout).toContain("b on s");
});
