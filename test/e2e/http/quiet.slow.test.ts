import { describe, expect, test, vi } from "vitest";
import { loadSuite, run } from "../../../src/api/index.ts";
import { workspace } from "../../support/invigil.ts";
import { script, suiteOf, trial } from "../../support/subjects.ts";

// Long enough for a busy machine to send the late request.
const once = (id, input, rest = {}) => ({
  id,
  input,
  http: { replies: [{}], quiet: 3 },
  expect: { any: true },
  ...rest,
});
const saved = (cases) => workspace({ "s.json": suiteOf(cases) }).path("s.json");

/** Calls the address, and if told "late" calls it again after it has answered. */
const CALL = `
const get = (url) => new Promise((resolve) => require("node:http").get(url, (reply) => resolve(reply.resume())).on("error", resolve));
const call = (url, how) => get(url).then(() => void (how === "late" && setTimeout(get, 400, url)));`;

const LINES = script(
  `if (r.input === "crash") process.exit(1);
  call(r.url, r.input).then(() => say({ value: 1 })); return true;`,
  { before: CALL, after: "process.exit(0)" },
);

describe("a request after the last answer counts", () => {
  const RPC = `${CALL}
    require("node:readline").createInterface({ input: process.stdin }).on("line", async (line) => {
      const { id, method } = JSON.parse(line);
      await call(process.env.INVIGIL_URL, method);
      if (id) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: 1 }));
    }).on("close", () => process.exit(0));`;
  const SERVER = `${CALL}
    require("node:http").createServer(({ url, headers }, response) => call(headers.to, url.slice(1)).then(() => response.end()))
      .listen(process.env.PORT, "127.0.0.1");`;
  const PROGRAM = `${CALL}
    const how = process.argv[2] ?? require("node:fs").readFileSync(0, "utf8");
    get(process.env.INVIGIL_URL);
    if (how === "late")
      require("node:child_process").spawn(process.execPath, [__filename, "once"], { stdio: "ignore" }).unref();`;
  const overHttp = (how) => ({ path: `/${how}`, headers: { to: "{{url}}" } });

  test("under http, though another case ends the server before it is sent", async () => {
    const source = SERVER.replace("=> call(headers", '=> url === "/crash" ? process.exit(1) : call(headers');
    const crash = { id: "crash", input: { path: "/crash" }, expect: { any: true } };
    const cases = [once("honest", overHttp("once")), once("late", overHttp("late")), crash];
    const { verdicts, report } = await trial(cases, source, ["--transport", "http", "--jobs", "1"]);
    expect([verdicts, report.problems ?? []]).toEqual([{ honest: "pass", late: "mismatch", crash: "crash" }, []]);
  });

  test.each([
    ["in a shared process", LINES, [], (how) => how],
    ["in a process of its own", LINES, ["--isolate", "process"], (how) => how],
    ["under jsonrpc", RPC, ["--transport", "jsonrpc"], (method) => ({ method })],
    ["after a notification", RPC, ["--transport", "jsonrpc"], (notify) => ({ notify })],
    ["under http", SERVER, ["--transport", "http"], overHttp],
    ["from a server of its own", SERVER, ["--transport", "http", "--isolate", "process"], overHttp],
    ["from a child of a filter", PROGRAM, ["--transport", "exec"], (how) => how],
    ["from a child of a command", PROGRAM, ["--transport", "command"], (how) => ({ args: [how] })],
  ])("%s", async (_, source, flags, inputFor) => {
    const { verdicts, output } = await trial(
      [once("honest", inputFor("once")), once("late", inputFor("late"))],
      source,
      flags,
    );
    expect(verdicts).toEqual({ honest: "pass", late: "mismatch" });
    expect(output).toContain("quiet: 0");
  });

  test("though the next case needs a fresh process", async () => {
    const restarting = {
      id: "next",
      input: "once",
      http: { replies: [{}, {}] },
      turns: [{ restart: true }, { expect: { any: true } }],
    };
    expect((await trial([once("late", "late"), restarting], LINES)).notPassed).toEqual({ late: "mismatch" });
  });

  test("though the subject ignores the end of its input", async () => {
    const source = LINES.replace("process.exit(0)", "setInterval(() => {}, 1000)");
    const cases = [once("first", "once", { http: { replies: [{}], quiet: 0 } }), once("late", "late")];
    expect((await trial(cases, source, ["--isolate", "process"])).notPassed).toEqual({ late: "mismatch" });
  });

  test("though other cases crash its process", async () => {
    const crash = (id) => ({ id, input: "crash", expect: { any: true } });
    const cases = [once("honest", "once"), once("late", "late"), crash("a"), crash("b")];
    const { notPassed, report } = await trial(cases, LINES, ["--isolate", "serial"]);
    expect([notPassed, report.problems ?? []]).toEqual([{ late: "mismatch", a: "crash", b: "crash" }, []]);
  });

  test("but a case that crashes its process after each answer is not asked for ever", async () => {
    const source = script(`say({ value: 1 }); if (r.input === "fatal") process.exit(1); return true;`);
    const cases = ["fatal", "next"].map((id) => ({ id, input: id, http: { quiet: 3 }, expect: { any: true } }));
    expect((await trial(cases, source)).report.problems).toMatchObject([{ reason: "crash" }]);
  });

  test("under check(), unless quiet is 0", async () => {
    const suite = await loadSuite(saved([once("a", 1), once("b", 1, { http: { replies: [{}], quiet: 0 } })]));
    const handler = async (_, { url }) => {
      const get = () => fetch(url).then(({ status }) => status, String);
      return get().finally(() => setTimeout(get, 50));
    };
    await expect(suite.check(suite.cases[0], handler)).rejects.toThrow("wrong requests");
    expect(await suite.check(suite.cases[1], handler)).toMatchObject({ verdict: "pass" });
  });
});

test("the run goes on while a case is quiet, and an abort does not wait for it", async () => {
  const cases = ["a", "b", "c"].map((id) => ({ id, input: id, http: { quiet: 3600 }, expect: { any: true } }));
  const controller = new AbortController();
  const echo = (input) => {
    if (input === "c") setTimeout(() => controller.abort(new Error("enough")), 50);
    return input;
  };
  const subject = { name: "s", kinds: { echo } };
  await expect(run({ suite: saved(cases), subject, signal: controller.signal })).rejects.toThrow("enough");
});

describe("while a process of its own is quiet", () => {
  const cases = ["a", "b", "c"].map((id) => ({ id, input: id, http: { quiet: 2 }, expect: { value: id } }));
  const isolated = ["--isolate", "process"];

  test("the next case is asked", async () => {
    const waiting = cases.map((each) => ({ ...each, http: { quiet: 3600 } }));
    const controller = new AbortController();
    const source = script(`if (r.input === "c") console.error("last");`);
    const subject = { command: ["node", workspace({ "s.cjs": source }).path("s.cjs")] };
    const onStderr = () => controller.abort(new Error("enough"));
    const options = { isolate: "process", onStderr, signal: controller.signal } as const;
    await expect(run({ suite: saved(waiting), subject, ...options })).rejects.toThrow("enough");
  });

  test("a subject that takes a lock as it starts still passes", async () => {
    const source = script("", { before: `fs.mkdirSync("lock");`, after: `fs.rmdirSync("lock");` });
    expect((await trial(cases, source, isolated)).status).toBe(0);
  });

  test("no other is up if one job was asked for", async () => {
    const source = script(`fs.mkdirSync("lock");`, { after: `fs.rmSync("lock", { recursive: true, force: true });` });
    expect((await trial(cases, source, [...isolated, "--jobs", "1"])).status).toBe(0);
  });
});

test("more cases than can be quiet at once all get their verdicts", async () => {
  const cases = Array.from({ length: 700 }, (_, n) => ({
    id: `c${n}`,
    input: n,
    http: { quiet: 3 },
    expect: { value: n },
  }));
  const { status, report } = await trial(cases);
  expect([status, report.counts.pass]).toEqual([0, 700]);
});

test("a judge that throws after the quiet time stops the run", async () => {
  const source = `export default { name: "m", kind: "echo", cases: () => [{ id: "a", http: {}, expect: { any: true } }], judge() { throw new Error("oops"); } };`;
  const suite = workspace({ "m.mjs": source }).path("m.mjs");
  await expect(run({ suite, subject: { name: "s", kinds: { echo: () => 1 } } })).rejects.toThrow('threw "oops"');
});

test("a subject of a scripted suite is told to bypass proxies, and keeps the hosts that were named", async () => {
  const cases = [{ id: "a", http: { quiet: 0 }, expect: { value: "intranet.invalid,127.0.0.1" } }];
  const env = { no_proxy: "intranet.invalid" };
  expect((await trial(cases, script("return say({ value: process.env.no_proxy })"), [], { env })).status).toBe(0);

  vi.stubEnv("no_proxy", env.no_proxy);
  const { report } = await run({
    suite: saved(cases),
    subject: { name: "s", kinds: { echo: () => process.env.no_proxy } },
  });
  expect([report.counts.pass, process.env.no_proxy]).toEqual([1, env.no_proxy]);
  vi.unstubAllEnvs();
});
