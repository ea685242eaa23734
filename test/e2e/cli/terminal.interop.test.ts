import { expect, test } from "vitest";
import { CLI, exec, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { numbered, script, suiteOf, trial } from "../../support/subjects.ts";

const ESC = "\u001b";

describeWith(["bash"], "in a shell", () => {
  test("hostile ids and messages stay text, and each rerun command runs just its case", async () => {
    const ids = [
      "it's $(touch x) `y`",
      `${ESC}[2J\u009b`,
      "a\n::error::b",
      "::error::",
      "##[error]",
      "-x",
      "nul\0",
      "\ud800!",
    ];
    const source = script('return say({ fault: "::error::" + r.input + "\\n::warning::\\u202e" })');
    const run = await trial(
      ids.map((id) => ({ id, input: id, expect: { value: 1 } })),
      source,
    );
    expect(run.output).not.toMatch(/[^\P{C}\n]|^\s*::|##\[/mu);
    const reruns = Array.from(run.stdout.matchAll(/rerun +(.*)/g), ([, command]) => command);
    for (const [at, command] of reruns.entries()) {
      await exec("bash", ["-c", command.replace(" -- ", " --report one.json -- ")], { cwd: run.folder });
      expect(run.json("one.json").results.map(({ id }) => id)).toEqual([ids[at]]);
    }
    expect(reruns).toHaveLength(ids.length);
  });
});

describeWith(["script"], "on a terminal", () => {
  const onTerminal = (env) => {
    const space = workspace({ "suite.json": suiteOf(numbered(10)), "subject.cjs": script("sleep(60)") });
    return exec("script", ["-qec", `node '${CLI}' run suite.json -- node subject.cjs`, "/dev/null"], {
      cwd: space.folder,
      env: { TERM: "xterm", ...env },
    });
  };

  test("there is a progress bar and colour", async () => {
    const { stdout } = await onTerminal({});
    expect(stdout).toMatch(/█+░* \d+\/10/);
    expect(stdout).toContain(`${ESC}[32m10 pass`);
  });

  test("NO_COLOR takes the colour away", async () => {
    expect((await onTerminal({ NO_COLOR: "1" })).stdout).toContain("✓ subject on suite: 10 pass");
  });
});
