import { chmodSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { exec, PROJECT, workspace } from "../../support/invigil.ts";

/** A PATH of programs that give these versions when probed, and say who they are and fail when asked for anything else. */
function pythons(minors) {
  const space = workspace();
  for (const [name, minor] of Object.entries(minors)) {
    space.write(
      name,
      `#!/bin/sh\n[ "$1" = -c ] && printf '${minor}\\n%s\\n' "$0" && exit\necho "${name} $2" >&2; exit 1\n`,
    );
    chmodSync(space.path(name), 0o755);
  }
  return space.folder;
}

const flowspec2 = (PATH, PYTHON = "") =>
  exec(process.execPath, ["--import", "tsx", "scripts/example.ts", "flowspec2"], {
    cwd: PROJECT,
    env: { PATH, PYTHON },
  });

describe.skipIf(process.platform === "win32")("the Python of an example", () => {
  test("is the newest that will do, and a failed installation ends without a trace", async () => {
    const { status, stderr } = await flowspec2(pythons({ python3: 14, "python3.12": 12, "python3.11": 11 }));
    expect([status, ...stderr.trimEnd().split("\n")]).toEqual([
      2,
      "Installing adapters/flowspec2/requirements.txt for Python 3.12",
      "python3.12 venv",
      expect.stringContaining("venv failed"),
    ]);
  });

  test("is the one that PYTHON names", async () => {
    expect((await flowspec2(pythons({ python3: 12, mine: 13 }), "mine")).stderr).toContain("mine venv");
  });

  test.each([
    [{ python3: 14 }, "", "python3 is 3.14"],
    [{ python3: 12, old: 10 }, "old", "old is 3.10"],
    [{}, "", "python3 does not start, or lacks the module venv"],
  ])("is asked for in one line if none of %j will do", async (minors, named, problem) => {
    expect(await flowspec2(pythons(minors), named)).toMatchObject({
      status: 2,
      stderr: `This needs Python 3.11 to 3.13, and ${problem}. Name another interpreter, as in PYTHON=python3.13.\n`,
    });
  });
});
