import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CLI, ENV, workspace } from "../../support/invigil.ts";
import { numbered, script, suiteOf } from "../../support/subjects.ts";

const RUN = ["--", "node", "a.cjs"];
const space = workspace({ "s.json": suiteOf(numbered(2)), "a.cjs": script() });

/** Runs the program as `invigil … N>> file` would. */
function appendingTo(file, descriptor, args) {
  const stdio: (number | "pipe")[] = ["pipe", "pipe", "pipe"];
  stdio[descriptor] = openSync(file, "a");
  const ran = spawnSync(process.execPath, [CLI, ...args], { cwd: space.folder, env: ENV, stdio, encoding: "utf8" });
  closeSync(stdio[descriptor]);
  return ran;
}

describe.skipIf(process.platform === "win32")("an output that is open already", () => {
  test.each([
    ["/dev/stdout", 1],
    ["/dev/fd/3", 3],
    ["log", 2],
  ])("%s is added to", (name, descriptor) => {
    space.write("log", "Earlier.\n");
    const { status } = appendingTo(space.path("log"), descriptor, ["run", "s.json", "--markdown", name, ...RUN]);
    expect([status, space.read("log")]).toEqual([0, expect.stringMatching(/^Earlier.\n[\s\S]*## Conformance/)]);
  });

  test("/dev/stdout works when it is a socket, and follows what was printed", async () => {
    const { stdout } = await space.invigil(["run", "s.json", "--markdown", "/dev/stdout", ...RUN]);
    expect(stdout).toMatch(/2 pass\n## Conformance/);
  });
});

test("--markdown adds to the job's summary", async () => {
  space.write("summary", "Earlier.\n");
  await space.invigil(["run", "s.json", "--markdown", "summary", ...RUN], { env: { GITHUB_STEP_SUMMARY: "summary" } });
  expect(space.read("summary")).toMatch(/^Earlier.\n## Conformance/);
});

test.skipIf(!existsSync("/dev/full")).each([[["list", "s.json"]], [["run", "s.json", ...RUN]], [["--version"]]])(
  "%j exits 2 on a full disk",
  (args) => {
    const { status, stderr } = appendingTo("/dev/full", 1, args);
    expect([status, stderr]).toEqual([2, "invigil: the output cannot be written: the disk is full\n"]);
  },
);

test("a reader that leaves early does not change the exit status", async () => {
  const listing = space.invigil(["list", "s.json"]);
  listing.child.stdout.destroy();
  expect(await listing).toMatchObject({ status: 0, stderr: "" });
});
