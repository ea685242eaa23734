import { existsSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { isAlive, numbered, script, suiteOf, trial } from "../../support/subjects.ts";

test.each([
  ["crashes", "crash", "process.exit(7)"],
  ["is killed", "crash", 'process.kill(process.pid, "SIGKILL")'],
  ["dies in the middle of a line", "crash", `write('{"id":' + r.id + ',"val'); process.exit(7)`],
  ["hangs", "timeout", "hang()"],
  ["never answers", "timeout", "return true"],
])("blames only the case of 1,000 on which the subject %s", async (_, reason, action) => {
  const source = script(`if (r.input === 3) { fs.writeSync(2, "last words\\n"); ${action} }`);
  const run = await trial(numbered(1000), source, ["--timeout", "1.5"]);
  expect([run.notPassed, run.report.problems]).toEqual([{ c3: reason }, []]);
  expect(run.stdout).toContain("last words");
  expect(run.read("report.json")).not.toContain("last words");
});

test("does not blame a case whose answer died in the subject's buffer", async () => {
  const body = `if (r.input === 40) process.exit(7); setImmediate(() => say({ value: r.input })); return true`;
  expect((await trial(numbered(100), script(body))).notPassed).toEqual({ c40: "crash" });
});

test("takes answers in any order", async () => {
  const body = "setTimeout(() => say({ value: r.input }), 60 - 3 * r.input); return true";
  expect((await trial(numbered(20), script(body))).status).toBe(0);
});

test("does not count the wait in the queue as a case's time", async () => {
  const run = await trial(numbered(5), script("sleep(1200)"), ["--timeout", "2"]);
  expect([run.status, run.report.counts.pass]).toEqual([0, 5]);
});

test("does not let log lines keep a hung subject alive", async () => {
  const run = await trial(numbered(2), script('if (r.input === 1) for (;;) { write("working\\n"); sleep(50); }'), [
    "--timeout",
    "1",
  ]);
  expect(run.notPassed).toEqual({ c1: "timeout" });
});

describe("starting has a limit of its own", () => {
  test("which is longer than a case's", async () => {
    expect((await trial(numbered(3), script("", { before: "sleep(3500)" }), ["--timeout", "1"])).status).toBe(0);
  });

  test("even when only the first start is slow", async () => {
    const before = 'if (!fs.existsSync("built")) { fs.writeFileSync("built", ""); sleep(5000); }';
    expect((await trial(numbered(3), script("", { before }))).status).toBe(0);
  });

  test("and can be set", async () => {
    const run = await trial(numbered(3), script("", { before: "hang()" }), ["--start-timeout", "0.5"]);
    expect([run.status, run.stderr]).toEqual([2, expect.stringContaining("did not greet within 0.5 s")]);
  });
});

test.each([
  ['console.error("no config"); process.exit(4)', /exited with status 4 before it greeted\n +no config/],
  ["process.stdin.pipe(process.stdout)", /waits for input without greeting[\s\S]*--transport exec/],
  [script("", { greeting: { invigil: 2 } }), /not of protocol version 1/],
  [script("", { greeting: { name: null } }), /has no "name"/],
  [script("", { greeting: { features: "all" } }), /"features" that are not a list/],
])("says why a subject won't start (%#)", async (source, message) => {
  const run = await trial(numbered(1), source);
  expect([run.status, run.stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("sets log lines aside, with one warning", async () => {
  const source = script(`write('got one\\n{"level":"info"}\\n["id"]\\n')`, {
    before: `write('starting\\n{"id":"log"}\\n')`,
  });
  const run = await trial(numbered(50), source);
  expect(run.status).toBe(0);
  expect(run.stdout.match(/WARNING.*/g)).toEqual([expect.stringContaining("ignored. The first: starting")]);
});

test("takes CRLF, a byte-order mark, a character split across writes and a missing last newline", async () => {
  const body = `const bytes = Buffer.from(JSON.stringify({ id: r.id, value: r.input }) + (seen < 2 ? "\\r\\n" : ""));
    for (const byte of bytes) { write([byte]); sleep(2); }
    if (seen === 2) process.exit(0);
    return true`;
  const cases = ["é😀", "日本"].map((text) => ({ id: text, input: text, expect: { value: text } }));
  const run = await trial(cases, script(body, { before: 'write("\\ufeff")' }));
  expect([run.status, run.report.counts.pass]).toEqual([0, 2]);
});

test("names invalid UTF-8 as the cause", async () => {
  const body = `write('{"id":' + r.id + ',"value":"'); write([0xff]); write('"}\\n'); return true`;
  const run = await trial([{ id: "a", expect: { value: "\ufffd" } }], script(body));
  expect([run.verdicts, run.stdout]).toEqual([{ a: "protocol" }, expect.stringContaining("not valid UTF-8")]);
});

describe("a subject that keeps dying", () => {
  test.each([[[]], [["--transport", "exec"]]])(
    "on every case is given up on, after cases from all over (%j)",
    async (flags) => {
      const source = flags.length > 0 ? "process.exit(7)" : script("process.exit(7)");
      const run = await trial(numbered(1000), source, flags);
      const tried = run.report.results.flatMap(({ reason }, at) => (reason === "crash" ? [at] : []));
      expect(tried.length).toBeLessThan(25);
      expect(new Set(tried.map((at) => Math.floor(at / 100))).size).toBe(10);
      expect(run.report.results.filter(({ reason }) => reason === "not-run")).toHaveLength(1000 - tried.length);
      expect(run.stdout).toContain("the rest were not run");
      expect((await trial(numbered(1000), source, [...flags, "--jobs", "3"])).read("report.json")).toBe(
        run.read("report.json"),
      );
    },
  );

  test.each([0, 40])("on 15 neighbours from case %i fails just those", async (first) => {
    const run = await trial(
      numbered(100),
      script(`if (r.input >= ${first} && r.input < ${first + 15}) process.exit(7)`),
    );
    expect(run.notPassed).toEqual(Object.fromEntries(Array.from({ length: 15 }, (_, n) => [`c${first + n}`, "crash"])));
    expect(run.report.problems).toEqual([]);
  });

  test("every 200 requests has no case blamed, and fails the run", async () => {
    const run = await trial(numbered(1000), script("if (seen === 200) process.exit(7)"));
    expect([run.status, run.notPassed]).toEqual([1, {}]);
    expect(run.report.problems).toEqual([{ reason: "crash", message: expect.stringContaining("no case does that") }]);
  });

  test("and won't start again leaves the rest not run", async () => {
    const before = 'if (fs.existsSync("lock")) process.exit(5); fs.writeFileSync("lock", "");';
    const run = await trial(numbered(4), script("if (r.input === 2) process.exit(7)", { before }));
    expect([run.status, run.notPassed]).toEqual([1, { c2: "not-run", c3: "not-run" }]);
  });
});

describe("no process is left behind", () => {
  const before = `const child = require("node:child_process").spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { stdio: "inherit" });
    fs.appendFileSync("pids", process.pid + " " + child.pid + " ");`;
  const expectAllEnded = (space) =>
    vi.waitFor(() => expect(space.read("pids").trim().split(" ").map(Number).filter(isAlive)).toEqual([]), 10_000);

  test("by a subject that ignores the end of its input", async () => {
    const run = await trial(numbered(3), script("", { before }));
    expect([run.status, run.stdout]).toEqual([0, expect.stringContaining("did not exit at the end of its input")]);
    await expectAllEnded(run);
  });

  test("by one that crashes while its child holds the pipes", async () => {
    const run = await trial(
      numbered(3),
      script("if (r.input === 1) process.exit(7)", { before, after: "process.exit(0)" }),
    );
    expect(run.notPassed).toEqual({ c1: "crash" });
    await expectAllEnded(run);
  });

  test.each(["SIGINT", "SIGTERM"])("on %s, which leaves no earlier report to be taken for its own", async (signal) => {
    const source = script('fs.writeFileSync("asked", ""); hang()', { before });
    const earlier = (await trial(numbered(1))).read("report.json");
    const space = workspace({ "suite.json": suiteOf(numbered(3)), "subject.cjs": source, "report.json": earlier });
    const running = space.invigil([
      "run",
      "suite.json",
      "--timeout",
      "0",
      "--report",
      "report.json",
      "--",
      "node",
      "subject.cjs",
    ]);
    await vi.waitFor(() => expect(existsSync(space.path("asked"))).toBe(true), 60_000);
    running.child.kill(signal);
    await running;
    expect([running.child.signalCode, existsSync(space.path("report.json"))]).toEqual([signal, false]);
    await expectAllEnded(space);
  });
});
