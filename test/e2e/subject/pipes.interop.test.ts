import { describe, expect, onTestFinished, test } from "vitest";
import { Child } from "../../../src/subject/process/child.ts";
import { launchOf } from "../../../src/subject/process/launch.ts";
import { runToExit } from "../../../src/subject/process/run-to-exit.ts";
import { CLI, exec, workspace } from "../../support/invigil.ts";
import { suiteOf } from "../../support/subjects.ts";

const shell = (script, cwd) => launchOf({ command: ["sh", "-c", script], cwd }, {}, { timeout: 60 });
const run = (script, input = "", cwd = undefined) => runToExit(shell(script, cwd), Buffer.from(input), undefined);
const outputOf = async (...given) => (await run(...given)).stdout.toString();
const NAMES = "readlink /proc/self/fd/0 /proc/self/fd/1 /proc/self/fd/2";

describe.skipIf(process.platform !== "linux")("pipes that serve one process after another", () => {
  test.each(["cat", "cat /dev/stdin", "sleep 0.05; cat /dev/stdin >/dev/stdout"])(
    "%s gets and gives every byte, around the size of a pipe",
    async (script) => {
      for (const size of [0, 1, 4096, 65_535, 65_536, 65_537, 1, 1_000_000, 2]) {
        const input = Buffer.alloc(size, `${size} `).toString();
        expect((await outputOf(script, input)) === input, `${size} bytes`).toBe(true);
      }
    },
  );

  test("keep the outputs of many short processes apart", async () => {
    const job = async (name) => {
      for (let at = 0; at < 50; at++) {
        const { stdout, stderr } = await run('read -r word; echo "$word"; echo "not $word" >&2', `${name}${at}\n`);
        expect([String(stdout), String(stderr)]).toEqual([`${name}${at}\n`, `not ${name}${at}\n`]);
      }
    };
    await Promise.all([..."abcdef"].map(job));
  });

  test("pass on no input that a process left, however large", async () => {
    for (const size of [10, 1_000_000]) {
      expect((await run("exit 3", "x".repeat(size))).status).toBe(3);
      expect(await outputOf("cat", "own")).toBe("own");
    }
  });

  test("are used again after a kill, without what the killed process wrote", async () => {
    let names = "";
    const child = new Child(
      shell(`echo $(${NAMES}) >&2; exec yes`),
      () => names && child.kill(),
      (text) => (names += text),
    );
    await child.ended;
    const next = (await outputOf(NAMES)).split("\n");
    expect([next.length, next[0]]).toEqual([4, names.split(" ")[0]]);
  });

  test("are not closed by a late kill of the process that had them before", async () => {
    const first = new Child(shell("true"));
    await first.ended;
    const second = outputOf("sleep 0.05; cat", "whole");
    first.kill();
    expect(await second).toBe("whole");
  });

  test.each([
    ["stdin", "<&3 >/dev/null 2>&1"],
    ["stdout", "2>/dev/null 3<&-"],
    ["stderr", ">/dev/null 3<&-"],
  ])("are given up if a descendant that left the group holds %s", async (_, redirections) => {
    const space = workspace({});
    const escapee = `setsid sh -c 'echo $$ >pid; exec sleep 60' ${redirections} &`;
    const held = await outputOf(
      `exec 3<&0; ${escapee} until [ -s pid ]; do sleep 0.01; done; ${NAMES}`,
      "",
      space.path("."),
    );
    onTestFinished(() => void process.kill(Number(space.read("pid"))));
    expect(held.split("\n")).toHaveLength(4);
    for (const name of (await outputOf(NAMES)).trim().split("\n")) expect(held.split("\n")).not.toContain(name);
  });
});

test.skipIf(process.platform === "win32")("a runner that can open no more files says what to change", async () => {
  const cases = Array.from({ length: 60 }, (_, at) => ({ id: `c${at}`, expect: { error: true } }));
  const suite = workspace({ "suite.json": suiteOf(cases) }).path("suite.json");
  const command = [process.execPath, CLI, "run", suite, "--jobs", "60", "--transport", "exec", "--", "sleep", "1"];
  const run = await exec("sh", ["-c", 'ulimit -n 80; exec "$@"', "sh", ...command]);
  expect([run.status, run.stderr]).toEqual([2, expect.stringMatching(/too many files are open\n.*fewer --jobs/)]);
});
