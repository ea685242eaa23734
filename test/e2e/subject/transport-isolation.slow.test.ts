import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { temporaryIn, workspace } from "../../support/invigil.ts";
import { suiteOf, trial } from "../../support/subjects.ts";

/** Each gives how often it has been asked: in this process, and in the file that its command names. */
const COUNT = `
const fs = require("node:fs");
let asked = 0;
const count = () => { fs.appendFileSync(process.argv[2], "x"); return [++asked, fs.statSync(process.argv[2]).size]; };
`;

const SUBJECTS = {
  command: {
    source: "if (process.argv[3] === 'hang') setInterval(() => {}, 1000); else process.stdout.write(count().join())",
    input: (word) => ({ args: [word] }),
    gives: (counts) => ({ includes: { stdout: counts.join() } }),
  },
  jsonrpc: {
    source: `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { id, method } = JSON.parse(line);
      if (method !== "hang") console.log(JSON.stringify({ jsonrpc: "2.0", id, result: count() }));
    })`,
    input: (method) => ({ method }),
    gives: (value) => ({ value }),
  },
  http: {
    source: `require("node:http").createServer(({ url }, response) => url === "/hang" || response.end(count().join()))
      .listen(process.env.PORT, "127.0.0.1")`,
    input: (word) => ({ path: `/${word}` }),
    gives: (counts) => ({ includes: { body: counts.join() } }),
  },
};

test.each(Object.keys(SUBJECTS))("%s has restarts, a case's folder and its timeout", async (transport) => {
  const { source, input, gives } = SUBJECTS[transport];
  const turn = (...counts) => ({ input: input("count"), expect: gives(counts) });
  const cases = [
    { id: "restart", folder: true, ...turn(1, 1), turns: [{ restart: true }, turn(1, 2)] },
    { id: "fresh", ...turn(1, 1) },
    { id: "hang", timeout: 0.3, input: input("hang"), expect: { any: true } },
  ];
  const { invigil, json } = workspace({ "s.json": suiteOf(cases), "s.cjs": COUNT + source });
  const temporary = workspace().folder;
  const args = ["run", "s.json", "--report", "r.json", "--transport", transport, "--", "node", "s.cjs", "{{folder}}/n"];
  const { stdout } = await invigil(args, { env: temporaryIn(temporary) });
  expect(json("r.json").results.map(({ verdict, reason }) => reason ?? verdict)).toEqual(["pass", "pass", "timeout"]);
  expect([stdout, readdirSync(temporary)]).toEqual([expect.stringContaining("the case's own timeout"), []]);
});

test("a command runs in its case's own folder", async () => {
  const cases = [{ id: "a", folder: true, expect: { includes: { stdout: "{{folder}}\n" } } }];
  const { invigil } = workspace({ "s.json": suiteOf(cases) });
  const run = await invigil(["run", "s.json", "--transport", "command", "--", "node", "-p", "process.cwd()"]);
  expect(run.status).toBe(0);
});

test("a server that is already running cannot be restarted", async () => {
  const turn = { input: { path: "/" }, expect: { any: true } };
  const { invigil } = workspace({ "s.json": suiteOf([{ id: "a", ...turn, turns: [{ restart: true }, turn] }]) });
  // The suite is refused before any connection is made.
  const run = await invigil(["run", "s.json", "--url", "http://127.0.0.1:0"]);
  expect([run.status, run.stderr]).toEqual([
    2,
    expect.stringContaining("which a server that is already running cannot"),
  ]);
});

/** Each passes on the body that it gets from the address in its command, and says how many it has fetched. */
const RELAY = `
let fetched = 0;
const relay = async () => [await (await fetch(process.argv[2])).text(), process.env.DATA === process.env.INVIGIL_FOLDER + "/data", ++fetched].join();
`;
const RELAYS = {
  command: "relay().then((text) => process.stdout.write(text))",
  jsonrpc: `require("node:readline").createInterface({ input: process.stdin }).on("line", async (line) =>
    console.log(JSON.stringify({ jsonrpc: "2.0", id: JSON.parse(line).id, result: (await relay()).split(",") })))`,
  http: `require("node:http").createServer(async (_, response) => response.end(await relay())).listen(process.env.PORT, "127.0.0.1")`,
};

test.each(Object.keys(SUBJECTS))("%s fills in a case's address and folder, also after a restart", async (transport) => {
  const { input, gives } = SUBJECTS[transport];
  const turn = (body) => ({ input: input("relay"), expect: gives([body, "true", "1"]) });
  const http = (...bodies) => ({
    replies: bodies.map((body) => ({ body })),
    requests: bodies.map(() => ({ path: "/api" })),
  });
  const cases = [
    { id: "restart", folder: true, http: http("a", "b"), ...turn("a"), turns: [{ restart: true }, turn("b")] },
    { id: "too-few", folder: true, http: http("c", "d"), ...turn("c") },
  ];
  const subject = { transport, command: ["node", "s.cjs", "{{url}}/api"], env: { DATA: "{{folder}}/data" } };
  const { invigil, json } = workspace({
    "s.json": suiteOf(cases),
    "s.cjs": RELAY + RELAYS[transport],
    "invigil.yaml": { format: "invigil/config@1", suites: ["s.json"], subjects: { subject } },
  });
  await invigil(["run", "--report", "r.json"]);
  const [restart, tooFew] = json("r.json").results;
  expect([restart.verdict, tooFew.answer, tooFew.http.failedParts]).toEqual([
    "pass",
    undefined,
    [{ pointer: "", expected: { $length: 2 }, length: 1 }],
  ]);
});

test.each([
  ["serial", [1, 2]],
  ["process", [1, 1]],
])("under http, --isolate %s gives two cases the counts %j", async (isolate, counts) => {
  const { source, input, gives } = SUBJECTS.http;
  const cases = counts.map((count, at) => ({ id: `c${at}`, input: input("count"), expect: gives([count, at + 1]) }));
  const { invigil } = workspace({ "s.json": suiteOf(cases), "s.cjs": COUNT + source });
  const run = await invigil(["run", "s.json", "--isolate", isolate, "--transport", "http", "--", "node", "s.cjs", "n"]);
  expect(run.stdout).toContain(": 2 pass");
});

test("a JSON-RPC server that is restarted gets the time of the turn after the restart", async () => {
  const source = `const count = () => process.env.INVIGIL_NOW; ${SUBJECTS.jsonrpc.source}`;
  const at = (now) => ({ now, input: { method: "count" }, expect: { value: now } });
  const cases = [{ id: "a", ...at("2020-01-01T00:00:00Z"), turns: [{ restart: true }, at("2021-01-01T00:00:00Z")] }];
  expect((await trial(cases, source, ["--transport", "jsonrpc"])).verdicts).toEqual({ a: "pass" });
});
