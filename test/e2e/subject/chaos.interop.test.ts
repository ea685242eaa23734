import { createHash } from "node:crypto";
import { expect, test, vi } from "vitest";
import { isAlive, numbered, script, trial } from "../../support/subjects.ts";

const SEED = process.env.INVIGIL_CHAOS_SEED ?? "chaos";

// What the subject does, on how many inputs in 10,000, and the reason with which those cases must fail.
const MISCHIEF = [
  [8, "crash", "process.exit(3)"],
  [4, "crash", 'process.kill(process.pid, "SIGKILL")'],
  [4, "crash", `write('{"id":' + r.id + ',"va'); process.exit(3)`],
  [3, "timeout", "hang()"],
  [2, "timeout", "return true"],
  [4, "protocol", 'for (;;) write("x".repeat(1 << 16))'],
  [4, "protocol", `write('{"id":' + r.id + ',"value":}\\n'); return true`],
  [4, "protocol", `write('{"id":' + r.id + ',"value":"'); write([0xc3, 0x22, 0x7d, 0x0a]); return true`],
  [4, "protocol", "return say({ id: -1, value: r.input })"],
  [20, "protocol", "return say({ value: r.input, error: {} })"],
  [20, "fault", 'return say({ fault: "bug" })'],
  [20, "mismatch", "return say({ value: String(r.input) })"],
  [20, undefined, 'process.stderr.write("noise".repeat(1e4)); write("a log line\\n")'],
];
const table = MISCHIEF.flatMap(([count], at) => Array(count).fill(at));
const choiceFor = (input) => table[createHash("sha256").update(`${SEED}/${input}`).digest().readUInt32BE() % 10_000];

const source = script(
  `switch (table[createHash("sha256").update(SEED + "/" + r.input).digest().readUInt32BE() % 10000]) {
    ${MISCHIEF.map(([, , action], at) => `case ${at}: { ${action}; break; }`).join("\n")}
  }`,
  {
    before: `const { createHash } = require("node:crypto"), SEED = ${JSON.stringify(SEED)}, table = ${JSON.stringify(table)};
      const child = require("node:child_process").spawn("sleep", ["1000"], { stdio: "ignore" });
      child.unref();
      fs.appendFileSync("pids", process.pid + " " + child.pid + " ");`,
  },
);

test(`of 10,000 cases exactly the chosen ones fail, with 1 job and with 4 (seed ${SEED})`, async () => {
  const cases = numbered(10_000);
  const chosen = cases.map(({ id, input }) => [id, MISCHIEF[choiceFor(input)]?.[1]]).filter(([, reason]) => reason);
  expect(new Set(chosen.map(([, reason]) => reason)).size).toBe(5);

  const runs = await Promise.all(
    ["1", "4"].map((jobs) => trial(cases, source, ["--jobs", jobs, "--timeout", "2", "--max-line", "1"])),
  );
  for (const run of runs) {
    expect(run.notPassed).toEqual(Object.fromEntries(chosen));
    expect(run.report.problems).toEqual([]);
    await vi.waitFor(() => expect(run.read("pids").trim().split(" ").map(Number).filter(isAlive)).toEqual([]), 10_000);
  }
  expect(runs[1].read("report.json")).toBe(runs[0].read("report.json"));
});
