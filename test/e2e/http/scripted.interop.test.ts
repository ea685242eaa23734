import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { printReport, run } from "../../../src/api/index.ts";
import { workspace } from "../../support/invigil.ts";
import { isAlive, suiteOf, trial } from "../../support/subjects.ts";
import { retryingClient } from "./client.ts";

const MINUTES = 60_000;

/** The TCP sockets, listening or connected, that this process holds. Only Linux can tell. */
function tcpSockets() {
  const lines = readFileSync("/proc/self/net/tcp", "utf8").trim().split("\n");
  const sockets = new Set(lines.map((line) => `socket:[${line.trim().split(/\s+/)[9]}]`));
  const paths = readdirSync("/proc/self/fd").map((fd) => `/proc/self/fd/${fd}`);
  return paths.filter((path) => lstatSync(path, { throwIfNoEntry: false }) && sockets.has(readlinkSync(path)));
}

test(
  "2,000 scripted cases, with crashes among them, give one report with 1 and 4 jobs, and leave nothing behind",
  async () => {
    const cases = Array.from({ length: 2000 }, (_, n) => ({
      id: `c${n}`,
      input: { path: `/${n}`, crash: n % 250 === 100 },
      http: {
        replies: [{ status: 503 }, { body: `{{url}}/${n}` }],
        requests: [{ path: `/${n}` }, { path: n % 100 === 7 ? "/elsewhere" : `/${n}` }],
      },
      expect: { value: n % 100 === 8 ? "wrong" : `{{url}}/${n}` },
    }));
    const subject = `require("node:fs").appendFileSync("pids", process.pid + "\\n");${retryingClient()}`;
    const space = workspace({ "suite.json": suiteOf(cases), "subject.cjs": subject });
    const suite = space.path("suite.json");
    const ask = async (jobs) =>
      (await run({ suite, subject: { command: [process.execPath, "subject.cjs"], cwd: space.folder }, jobs })).report;

    const one = await ask(1);
    expect(printReport(await ask(4))).toBe(printReport(one));
    expect(one).toMatchObject({ counts: { pass: 1952, fail: 48 }, problems: [] });
    expect(one.results.filter(({ reason }) => reason === "crash")).toHaveLength(8);
    expect(space.read("pids").trim().split("\n").map(Number).filter(isAlive)).toEqual([]);
    if (process.platform === "linux") expect(tcpSockets()).toEqual([]);
  },
  4 * MINUTES,
);

const waiting = (seconds, retries) => ({
  id: "waits",
  http: {
    replies: [...Array(retries).fill({ status: 429, headers: { "Retry-After": String(seconds) } }), {}],
    requests: [{}, ...Array(retries).fill({ waited: { $min: seconds } })],
  },
  expect: { any: true },
});

test.concurrent.for([
  [0.9, "fail"],
  [1, "pass"],
])(
  "a client that waits %d of the time gets a %s while the runner is busy judging",
  async ([patience, verdict], { expect }) => {
    // The judge holds the runner's thread from before either retry until long after it is due. The wait is so long that
    // a busy machine cannot make up the missing tenth.
    const module = `export default {
    name: "busy",
    kind: "echo",
    cases: () => [${JSON.stringify(waiting(10, 1))}, { id: "large", input: 8000, expect: { any: true } }],
    judge({ id }) {
      if (id === "large") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 4000);
      return true;
    },
  };`;
    const space = workspace({ "suite.mjs": module, "subject.cjs": retryingClient(patience) });
    await space.invigil("run suite.mjs --timeout 30 --report report.json -- node subject.cjs".split(" "));
    expect(space.json("report.json").results.map((result) => result.verdict)).toEqual([verdict, "pass"]);
  },
);

test(
  "each item of replies restarts the timeout",
  async () => {
    expect((await trial([waiting(1, 4)], retryingClient(), ["--timeout", "2.5"])).verdicts).toEqual({ waits: "pass" });
  },
  MINUTES,
);

test(
  "a client that retries for ever costs one case",
  async () => {
    const always = (id, otherwise) => ({ id, http: { otherwise, requests: { $length: 4 } }, expect: { any: true } });
    // It must reach the limit on requests before its time is up, however busy the machine is.
    const endless = { ...always("endless", { status: 503 }), timeout: 100 };
    const slow = always("slow", { status: 503, headers: { "Retry-After": "0.1" } });
    const { notPassed, output } = await trial([waiting(0, 1), endless, slow], retryingClient(), ["--timeout", "5"]);
    expect(notPassed).toEqual({ endless: "fault", slow: "timeout" });
    expect(output).toContain("more than 1,000 requests");
  },
  2 * MINUTES,
);
