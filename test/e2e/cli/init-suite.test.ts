import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { placeholderEntry, presetConfig, suiteEntry, UPSTREAMS } from "../../../src/commands/init/preset-config.ts";
import { PRESET_NAMES } from "../../../src/presets/table.ts";
import { readConfig } from "../../../src/project/config-file.ts";
import { PROJECT, workspace } from "../../support/invigil.ts";

const read = (text) => readConfig(workspace({ "invigil.yaml": text }).path("invigil.yaml"), undefined);

test("every preset that has one tested commit gets a config that names it", async () => {
  expect(PRESET_NAMES.filter((name) => !UPSTREAMS[name])).toEqual(["flowspec2", "funora"]);
  for (const [name, upstream] of Object.entries(UPSTREAMS)) {
    const { suites } = await read(presetConfig(suiteEntry(name, upstream), placeholderEntry(upstream)));
    expect(suites).toMatchObject([{ suite: name, root: { git: upstream.git, commit: upstream.commit } }]);
  }
});

test("init knows the kinds that the manual gives for each preset", () => {
  const page = readFileSync(join(PROJECT, "docs/reference/presets.md"), "utf8");
  const rows = page.matchAll(/^\| `([\w-]+)(?:@\w+)?` \| [^|`]+ \| `(\w+)` \|/gm);
  const known = Object.entries(UPSTREAMS).flatMap(([name, { kinds }]) =>
    Object.keys(kinds).map((kind) => [name, kind]),
  );
  expect(known.sort()).toEqual(Array.from(rows, (row) => row.slice(1)).sort());
});

test.each([
  [{ git: "--version" }, "is not a repository's URL or path"],
  [{ commit: "--all" }, "is not a commit's full hash"],
  [{ commit: "main" }, "is not a commit's full hash"],
  [{ commit: "d168c2a4" }, "is not a commit's full hash"],
])("a root with %j is refused at its line", async (change, message) => {
  const upstream = { ...UPSTREAMS.toml, ...change };
  await expect(read(presetConfig(suiteEntry("toml", upstream), placeholderEntry(upstream)))).rejects.toMatchObject({
    message: expect.stringContaining(message),
    place: { line: "git" in change ? 5 : 6 },
  });
});

test("init --suite keeps a config that is there, and prints the entry for it", async () => {
  const space = workspace({ "invigil.yml": "# mine\n" });
  const { stdout } = await space.invigil(["init", "--suite", "json-schema@draft7"]);
  expect(stdout).toContain(suiteEntry("json-schema@draft7", UPSTREAMS["json-schema"]));
  expect([readdirSync(space.folder), space.read("invigil.yml")]).toEqual([["invigil.yml"], "# mine\n"]);
});

test("init --suite with --lang writes an adapter for the preset, and no starter suite", async () => {
  const space = workspace();
  const { stdout } = await space.invigil(["init", "--suite", "jsonpath", "--lang", "typescript"]);
  expect(stdout).toMatch(/Replace the samples in conformance\/adapter\.ts .* every case fails.*Next:/s);
  expect(stdout).toContain("query takes {selector, document}, and gives a list of values");
  expect(readdirSync(space.path("conformance"))).toEqual(["adapter.ts"]);
  expect(await read(space.read("invigil.yaml"))).toMatchObject({
    suites: [{ suite: "jsonpath" }],
    subjects: [{ name: "typescript" }],
  });
});

test.each(["tmol", "toml@9", "funora"])("init --suite %s writes nothing", async (name) => {
  const space = workspace();
  expect(await space.invigil(["init", "--suite", name])).toMatchObject({ status: 2 });
  expect(readdirSync(space.folder)).toEqual([]);
});
