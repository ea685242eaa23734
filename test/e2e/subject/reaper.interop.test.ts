import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { temporaryIn, workspace } from "../../support/invigil.ts";
import { isAlive } from "../../support/subjects.ts";

const SUITE = `import fs from "node:fs";
export default { name: "s", kind: "echo",
  cases: () => ["a", "b"].map((id) => ({ id, kind: "echo", input: id, expect: { any: true } })),
  judge() { if (process.env.STUCK) { fs.writeFileSync("judging", ""); for (;;); } return true; } };`;

/** Runs `body` in the runner after each start of a process, before the caller gets the child. */
const afterSpawn = (
  body,
) => `const fs = require("node:fs"), processes = require("node:child_process"), { spawn } = processes;
processes.spawn = (program, args, options) => { const child = spawn(program, args, options); ${body}; return child; };
require("node:module").syncBuiltinESMExports();`;

const run = (space, subject, env = {}) =>
  space.invigil(["run", "suite.mjs", "--jobs", "1", "--transport", "exec", "--", "sh", "-c", subject], {
    env: { NODE_OPTIONS: "--require ./hook.cjs", ...env },
  });

test.skipIf(process.platform !== "linux").each([
  ["SIGINT", "a"],
  ["SIGTERM", "b"],
  ["SIGKILL", "b"],
])("%s while the process of case %s starts ends that process, and no other runner's", async (signal, id) => {
  const starts = id === "a" ? 1 : 2;
  const other = spawn("sleep", ["60"], { env: { ...process.env, INVIGIL_PROCESS: `${starts - 1}.1.1` } });
  onTestFinished(() => void other.kill());
  const space = workspace({
    "suite.mjs": SUITE,
    "hook.cjs": afterSpawn(`if (program === "sh" && (globalThis.starts = (globalThis.starts ?? 0) + 1) === ${starts}) {
      while (!fs.existsSync("started" + child.pid));
      process.kill(process.pid, "${signal}");
    }`),
  });
  const running = run(space, 'sleep 60 >/dev/null 2>&1 & echo $! >pid; : >"started$$"; cat');
  await running;
  expect(running.child.signalCode).toBe(signal);
  await vi.waitFor(() => expect(isAlive(Number(space.read("pid")))).toBe(false), 10_000);
  expect(isAlive(other.pid)).toBe(true);
});

test.skipIf(process.platform === "win32")("the reaper forgets a process before its answer is judged", async () => {
  const space = workspace({
    "suite.mjs": SUITE,
    "hook.cjs": afterSpawn(`if (program === "/bin/sh") {
      const { writeSync } = fs;
      fs.writeSync = (fd, line, ...rest) => {
        if (fd === options.stdio[1]) fs.appendFileSync("sent", "groups " + line);
        return writeSync(fd, line, ...rest);
      };
      require("node:module").syncBuiltinESMExports();
    }`),
  });
  const running = run(space, "echo $$ >pid; cat; exec >&- 2>&-; sleep 0.1", { STUCK: "1" });
  await vi.waitFor(() => expect(existsSync(space.path("judging"))).toBe(true), 60_000);
  running.child.kill("SIGKILL");
  await running;
  const lists = space.read("sent").match(/^groups .*/gm);
  expect(lists.map((list) => list.split(" ").includes(space.read("pid").trim()))).toEqual([true, false]);
});

const FULL_DISK = afterSpawn(`if (program === "/bin/sh") {
  const { writeSync } = fs;
  fs.writeSync = (fd, ...rest) => {
    if (fd === options.stdio[1] && fs.existsSync("first")) throw new Error("ENOSPC");
    return writeSync(fd, ...rest);
  };
  require("node:module").syncBuiltinESMExports();
}`);

test.skipIf(process.platform === "win32").each([
  ["as a rule", "", {}],
  ["without a temporary folder", "", temporaryIn("/no/such/folder")],
  ["on a disk that fills up", FULL_DISK, {}],
])("a runner that is killed leaves no subject, %s", async (_, hook, env) => {
  const space = workspace({ "suite.mjs": SUITE, "hook.cjs": hook });
  // The input comes after the reaper has been told, and without an environment only the list of groups can find the process.
  const subject =
    "cat; [ -e first ] || { : >first; exit; }; exec env -i /bin/sh -c 'echo $$ >p; mv p pid; exec sleep 60'";
  const running = run(space, subject, env);
  await vi.waitFor(() => expect(existsSync(space.path("pid"))).toBe(true), 60_000);
  running.child.kill("SIGKILL");
  await running;
  await vi.waitFor(() => expect(isAlive(Number(space.read("pid")))).toBe(false), 10_000);
});
