import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { within } from "../../../src/subject/timer.ts";
import { temporaryIn, workspace } from "../../support/invigil.ts";
import { isAlive, numbered, script, suiteOf, trial } from "../../support/subjects.ts";

const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

test("a time limit leaves out the time in which the runner was busy", async () => {
  const answer = Promise.resolve().then(() => {
    block(600);
    return new Promise((resolve) => setTimeout(resolve, 50, "in time"));
  });
  expect(await within(400, answer)).toBe("in time");
  expect(await within(60, new Promise(() => {}))).toBeUndefined();
});

const suiteWith = (judge, inputs) => `import fs from "node:fs";
export default { name: "s", kind: "echo",
  cases: () => ${JSON.stringify(inputs)}.map((input, at) => ({ id: "c" + at, kind: "echo", input, expect: { any: true } })),
  judge({ id }) { ${judge}; return true; } };`;

test("a slow judge does not make a neighbour time out", async () => {
  const judge = `if (id === "c1") { fs.writeFileSync("judging", ""); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3000); }`;
  // The neighbour's answer is larger than a pipe, so it cannot finish while the runner is busy.
  const source = `const fs = require("node:fs");
    if (fs.readFileSync(0, "utf8") === "neighbour") { while (!fs.existsSync("judging")); process.stdout.write("x".repeat(5e6)); }`;
  const space = workspace({ "suite.mjs": suiteWith(judge, ["first", "slow", "neighbour"]), "subject.cjs": source });
  const run = await space.invigil("run suite.mjs --timeout 2 --jobs 2 --transport exec -- node subject.cjs".split(" "));
  expect([run.status, run.output]).toEqual([0, expect.stringContaining("3 pass")]);
});

test("a flood of log lines does not stop the clock", async () => {
  const body = 'if (r.input === 1) for (const noise = "y\\n".repeat(1e6); ; ) write(noise)';
  expect((await trial(numbered(2), script(body), ["--timeout", "0.5"])).notPassed).toEqual({ c1: "timeout" });
});

test.skipIf(process.platform === "win32").each(["SIGINT", "SIGTERM", "SIGKILL"] as const)(
  "%s ends a judge that never returns, and leaves no process and no folder",
  async (signal) => {
    const space = workspace({
      "suite.mjs": suiteWith('fs.writeFileSync("judging", ""); for (;;);', [1]),
      "subject.cjs": script("", { before: 'fs.writeFileSync("pid", String(process.pid))', after: "hang()" }),
    });
    const temporary = space.path("it's 100% $temp é");
    mkdirSync(temporary);
    const running = space.invigil(["run", "suite.mjs", "--", "node", "subject.cjs"], { env: temporaryIn(temporary) });
    await vi.waitFor(() => expect(existsSync(space.path("judging"))).toBe(true), 60_000);
    running.child.kill(signal);
    await running;
    expect(running.child.signalCode).toBe(signal);
    const left = () => [isAlive(Number(space.read("pid"))), readdirSync(temporary)];
    await vi.waitFor(() => expect(left()).toEqual([false, []]), 10_000);
  },
);

test.skipIf(process.platform === "win32")("Ctrl-C that comes together with an answer is not lost", async () => {
  // The runner is stopped while both come, so it finds them in one turn of its event loop.
  const body = `if (r.input > 0) hang();
    sleep(200);
    process.kill(process.ppid, "SIGSTOP");
    say({ value: 0 });
    process.kill(process.ppid, "SIGINT");
    sleep(200);
    return process.kill(process.ppid, "SIGCONT")`;
  const space = workspace({ "suite.json": suiteOf(numbered(2)), "subject.cjs": script(body) });
  const running = space.invigil("run suite.json --jobs 1 --timeout 5 -- node subject.cjs".split(" "));
  await running;
  expect(running.child.signalCode).toBe("SIGINT");
});
