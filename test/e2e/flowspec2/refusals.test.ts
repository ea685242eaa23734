import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { corpusFolder, edited, TEXT } from "./sound-corpus.ts";

test.each([
  ["an unknown key", edited("/cases/1/turn", "[]"), /a\.ctk\.json:\d+:7 .*"turn"\n.*turns/],
  [
    "another format",
    '{"format": "other", "cases": [{"path": 1}]}',
    /a\.ctk\.json:1:2 .*must be "flowspec2\/ctk-corpus"/,
  ],
  ["a byte-order mark", `\uFEFF${TEXT}`, /a\.ctk\.json:1:1 .*byte-order mark/],
  ["a flaw in a fixture", edited("/cases/1/source/path", '"repeat.json"'), /repeat\.json:2:2 .*"a" is repeated/],
  ["a path that leaves the folder", edited("/cases/0/source/path", '"out.json"'), /a\.ctk\.json:8:\d+ .*leads out/],
])("%s ends the run with status 2 before the subject starts", async (_, manifest, message) => {
  const space = corpusFolder();
  space.write("corpus/a.ctk.json", manifest);
  const args = ["run", "flowspec2", "--root", ".", "--", "no-such-subject"];
  const { status, stderr } = await space.invigil(args, { cwd: space.path("corpus") });
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
});

test("the root must be a manifest, or a folder with exactly one", async () => {
  const space = workspace({ "none/a.json": "{}", "two/a.ctk.json": "{}", "two/b.ctk.json": "{}" });
  const run = (root) => space.invigil(["run", "flowspec2", "--root", root, "--", "no-such-subject"]);
  expect(await run("none")).toMatchObject({ status: 2, stderr: expect.stringContaining("no file named *.ctk.json") });
  expect(await run("none/a.json/b")).toMatchObject({ status: 2, stderr: expect.stringContaining("does not exist") });
  expect(await run("two")).toMatchObject({ status: 2, stderr: expect.stringContaining("a.ctk.json, b.ctk.json") });
});
