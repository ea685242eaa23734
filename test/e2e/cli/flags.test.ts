import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, exec, PROJECT, workspace } from "../../support/invigil.ts";
import { numbered, script, suiteOf } from "../../support/subjects.ts";

const RUN = ["--", "node", "a.cjs"];

test("an option that is given twice gets a warning and its last value, unless it adds up", async () => {
  const space = workspace({ "s.json": suiteOf(numbered(3)), "a.cjs": script() });
  const flags = "--name x --name=y --case c0 --case c1 --annotations --no-annotations".split(" ");
  const { stdout, stderr } = await space.invigil(["run", "s.json", ...flags, ...RUN]);
  expect(stdout).toMatch(/y on suite .*2 pass/);
  expect(stderr.match(/(?<=warning: ).*(?= is given more than once)/g)).toEqual([
    "--name",
    "--annotations or --no-annotations",
  ]);
  const nested = await space.invigil([
    "gaps",
    "update",
    "s.json",
    "--jobs",
    "1",
    "--jobs",
    "2",
    "--gaps",
    "g.json",
    ...RUN,
  ]);
  expect(nested.stderr).toContain("--jobs is given more than once");
});

describe("each --root goes with its suite", () => {
  test.each(["--root x --suite A --root y --suite B", "--suite A --root x --root y --suite B"])(
    "%s is refused",
    async (flags) => {
      const { status, stderr } = await workspace().invigil(["render", "r.json", ...flags.split(" ")]);
      expect([status, stderr]).toEqual([2, expect.stringContaining("right after the --suite")]);
    },
  );

  test("in site, render and verify", async () => {
    const rule = { files: "data.json", each: "/{n}", id: "d", input: "${n}", expect: { value: 0 } };
    const space = workspace({
      "a.json": suiteOf([], { name: "a", import: [rule] }),
      "b.json": suiteOf([], { name: "b", import: [rule] }),
      "x/data.json": [1],
      "y/data.json": [2],
      "a.cjs": script(),
    });
    await space.invigil(["run", "a.json", "--root", "x", "--out", "out", ...RUN]);
    await space.invigil(["run", "b.json", "--root", "y", "--out", "out", ...RUN]);
    const suites = "out --suite a.json --root x --suite b.json --root y".split(" ");
    expect(await space.invigil(["site", ...suites, "--out", "site"])).toMatchObject({ status: 0, stderr: "" });
    expect(await space.invigil(["verify", ...suites])).toMatchObject({ status: 0 });
    const { stdout } = await space.invigil(["render", ...suites, "--transport", "exec"]);
    expect(stdout.match(/(?<= run ).*(?= --case .* -- COMMAND)/g)).toEqual([
      "a.json --root x --transport exec",
      "b.json --root y --transport exec",
    ]);
  });
});

describe.skipIf(process.platform === "win32")("a rerun command", () => {
  const failing = () =>
    workspace({ "s.json": suiteOf([{ id: "--", input: 1, expect: { value: 2 } }]), "a.cjs": script() });
  const link = (space, name, target) => {
    mkdirSync(dirname(space.path(name)), { recursive: true });
    symlinkSync(target, space.path(name));
  };
  const rerunAfter = async (space, program, env = {}) => {
    const { stdout } = await exec(process.execPath, [program, "run", "s.json", ...RUN], { cwd: space.folder, env });
    return /rerun +(.*)/.exec(stdout)[1];
  };

  test("names a path where the program is not on the PATH, and selects the id --", async () => {
    const space = failing();
    link(space, "bin/invigil", CLI);
    const command = await rerunAfter(space, "bin/invigil");
    expect(command).toBe("node bin/invigil run s.json --case=-- -- node a.cjs");
    expect((await exec(process.execPath, command.split(" ").slice(1), { cwd: space.folder })).stdout).toContain(
      "(only case --)",
    );
  });

  test("says invigil or npx invigil only where that starts this copy", async () => {
    const space = failing();
    link(space, "bin/invigil", CLI);
    space.write("other/invigil", "");
    const pathOf = (...folders) => ({ PATH: [...folders.map(space.path), process.env.PATH].join(delimiter) });
    expect(await rerunAfter(space, CLI, pathOf("bin"))).toMatch(/^invigil run/);
    expect(await rerunAfter(space, CLI, pathOf("other", "bin"))).toMatch(/^node /);
    link(space, "node_modules/invigil", PROJECT);
    link(space, "node_modules/.bin/invigil", CLI);
    expect(await rerunAfter(space, CLI)).toMatch(/^npx invigil run/);
  });
});
