import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { httpRequestIn } from "../../../src/subject/transports/http/input.ts";
import { claimPort } from "../../../src/subject/transports/http/port.ts";
import { workspace } from "../../support/invigil.ts";
import { isAlive, suiteOf, trial } from "../../support/subjects.ts";

const HTTP = ["--transport", "http"];
const SERVER = `
require("node:fs").appendFileSync("pids", process.pid + " ");
let isDoomed = false;
require("node:http").createServer(async (request, response) => {
  const { method, url, headers } = request;
  const body = Buffer.concat(await request.toArray()).toString("base64");
  if (isDoomed || url === "/die") process.exit(1);
  isDoomed = url === "/doom";
  if (url === "/hang") return;
  if (url === "/drop") return request.socket.destroy();
  if (url === "/garbage") return request.socket.end("hello\\r\\n\\r\\n");
  if (url === "/cut") return request.socket.end("HTTP/1.1 200 OK\\r\\nContent-Length: 9\\r\\n\\r\\nabc");
  if (url === "/large") return response.end(Buffer.alloc(2e6));
  if (url === "/head") return response.setHeader("X-Long", "x".repeat(7e4)).end();
  if (url === "/bytes") return response.setHeader("X-Two", ["1", "2"]).end(Buffer.from([255]));
  if (url === "/moved") return response.writeHead(302, { Location: "http://" + headers.host + "/there" }).end();
  if (url === "/port") return response.end('{"port":' + process.env.PORT + "}");
  response.end(JSON.stringify({ method, url, body, type: headers["content-type"], tag: headers["x-tag"] }));
}).listen(process.env.PORT, "127.0.0.1");
`;
const get = (path, expect = { any: true }) => ({ id: path.slice(1), input: { path }, expect });
const pidsOf = ({ read }) => read("pids").trim().split(" ").map(Number);

test("sends what a case says, to one server, and gives what came back", async () => {
  const cases = [
    {
      id: "json",
      input: { method: "DELETE", path: "/a/../é %2f?q=1", headers: { "X-Tag": [1, "b"] }, json: null },
      expect: {
        includes: {
          json: {
            method: "DELETE",
            url: "/a/../%C3%A9%20%2f?q=1",
            body: "bnVsbA==",
            type: "application/json",
            tag: "1, b",
          },
        },
      },
    },
    { id: "body", input: { path: "/", body: { base64: "/w==" } }, expect: { matches: { json: { body: "/w==" } } } },
    get("/bytes", {
      matches: {
        body: { base64: "/w==" },
        json: { $absent: true },
        headers: { "X-TWO": "1, 2", "Content-Length": 1, Date: { $regex: "GMT$" } },
      },
    }),
    { ...get("/bytes", { matches: { headers: { "X-Two": { $absent: true } } } }), id: "not-absent" },
    {
      ...get("/bytes", { matches: { headers: { "X-Two": "1, 2" } } }),
      id: "normalized",
      compare: { normalize: ["trim"] },
    },
    {
      ...get("/moved", { matches: { status: 302, headers: { Location: { $save: "next" } } } }),
      turns: [{ input: { path: "{{next}}" }, expect: { matches: { json: { url: "/there" } } } }],
    },
  ];
  const run = await trial(cases, SERVER, HTTP);
  expect(run.notPassed).toEqual({ "not-absent": "mismatch" });
  expect(pidsOf(run).map(isAlive)).toEqual([false]);
});

test("blames only the cases that break the server", async () => {
  const paths = ["/a", "/die", "/b", "/drop", "/garbage", "/cut", "/large", "/head", "/hang", "/doom", "/innocent"];
  const run = await trial(
    paths.map((path) => get(path)),
    SERVER,
    [...HTTP, "--timeout", "1", "--max-line", "1"],
  );
  expect(run.notPassed).toEqual({
    die: "crash",
    drop: "protocol",
    garbage: "protocol",
    cut: "protocol",
    large: "protocol",
    head: "protocol",
    hang: "timeout",
  });
  expect(run.report.problems).toMatchObject([{ reason: "crash" }]);
  expect(pidsOf(run).filter(isAlive)).toEqual([]);
});

test("keeps the port and the time out of reports, recordings and comparisons", async () => {
  const run = await trial([get("/moved"), get("/port", { value: 0 })], SERVER, [...HTTP, "--jobs", "2"]);
  const [moved, port] = run.report.results.map(({ answer }) => answer.value);
  expect([moved.headers.location, moved.headers.date, port.json]).toEqual([
    "http://127.0.0.1:0/there",
    undefined,
    { port: 0 },
  ]);
  const subject = [...HTTP, "--", "node", "subject.cjs"];
  await run.invigil(["record", "suite.json", "--update", ...subject]);
  expect(run.json("suite.json").cases[1].expect).toEqual({ value: port });
  expect(await run.invigil(["run", "suite.json", "--repeat", "2", ...subject])).toMatchObject({
    status: 0,
    stderr: "",
  });
  const both = ["--subject", "node subject.cjs", "--subject", "node ./subject.cjs"];
  const compared = await run.invigil(["compare", "suite.json", "--cases", "30", "--seed", "1", ...HTTP, ...both]);
  expect(compared).toMatchObject({ status: 0 });
});

test.each([
  ["exits", 'console.error("no config"); process.exit(1)', [], /exited with status 1 before it listened\s+no config/],
  ["never listens", "setInterval(() => {}, 1000)", ["--start-timeout", "0.3"], /did not listen within 0.3 s/],
])("cannot run a server that %s", async (_, source, flags, message) => {
  const run = await trial([get("/a")], source, [...HTTP, ...flags]);
  expect([run.status, run.stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("gives the port to a server that takes it as an argument", async () => {
  const server = 'require("node:http").createServer((_, r) => r.end()).listen(process.argv[2], "127.0.0.1")';
  const { invigil } = workspace({ "s.json": suiteOf([get("/a")]), "server.cjs": server });
  expect((await invigil(["run", "s.json", ...HTTP, "--", "node", "server.cjs", "{{port}}"])).status).toBe(0);
});

test("asks a running server below its URL's path, from a flag or a config", async () => {
  const server = createServer(({ url, headers }, response) => response.end(`${headers.host}${url}`));
  const { port, release } = await claimPort();
  onTestFinished(() => void server.close());
  onTestFinished(release);
  await once(server.listen(port, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${port}/v1/`;
  const config = (subjects) => ({ format: "invigil/config@1", suites: ["s.json"], subjects });
  const { invigil, read } = workspace({
    "s.json": suiteOf([get("/a", { includes: { body: "127.0.0.1:0/v1/a" } })]),
    "running.json": config({ live: { url } }),
    "started.json": config({ own: { transport: "http", command: "./missing" } }),
    "both.json": config({ both: { url, command: "./server" } }),
  });
  const runs = await Promise.all([
    invigil(["run", "s.json", "--url", url, "--report", "r.json"]),
    invigil(["run", "--config", "running.json"]),
    invigil(["run", "--config", "started.json", "--url", url]),
    invigil(["run", "--config", "both.json"]),
    invigil(["run", "s.json", "--url", url, "--transport", "exec"]),
    invigil(["doctor", "--config", "running.json"]),
  ]);
  expect(runs.map(({ status, stderr }) => [status, stderr])).toEqual([
    [0, ""],
    [0, ""],
    [0, ""],
    [2, expect.stringMatching(/both.json:1:.*has a command too/)],
    [2, expect.stringContaining("a URL is for the http transport")],
    [2, expect.stringContaining("the http transport needs none")],
  ]);
  expect(read("r.json")).not.toContain(`:${port}`);
  await once(server.close(), "close");
  expect((await invigil(["run", "s.json", "--url", url])).stderr).toContain("cannot connect to 127.0.0.1");
});

test.each([
  [{}, '"path" that starts with'],
  [{ path: "http://127.0.0.1:1/" }, '"path" that starts with'],
  [{ path: "/", method: "GET /" }, "the method"],
  [{ path: "/", headers: { a: "b\r\nc: d" } }, 'in the header "a"'],
  [{ path: "/", json: 1, body: "" }, "both"],
  [{ path: "/", events: -1 }, 'whole number as "events"'],
  [{ path: "/", events: 1.5 }, 'whole number as "events"'],
  [{ path: "/", events: "2" }, 'whole number as "events"'],
])("refuses the input %j", (input, message) => {
  expect(() => httpRequestIn({ kind: "request", input })).toThrow(message);
});

test("the Date header reaches no other oracle and no report, even beside a pattern", async () => {
  const headers = { connection: "close", "content-length": "1", "x-two": "1, 2" };
  const dated = { matches: { headers: { date: { $regex: "GMT$" } } } };
  const cases = [
    get("/bytes", { allOf: [dated, { value: { status: 200, headers, body: { base64: "/w==" } } }] }),
    { ...get("/bytes", { sameAs: "bytes" }), id: "same" },
    get("/whole", { matches: { $anyOf: [{ status: 201 }, { status: 202 }] } }),
  ];
  const run = await trial(cases, SERVER, HTTP);
  expect(run.notPassed).toEqual({ whole: "mismatch" });
  expect(run.read("report.json")).not.toContain('"date"');
});

test.each([
  ["isolate: serial", { isolate: "serial" }, () => ({})],
  ["a case's timeout", {}, (at) => (at % 3 === 0 ? { timeout: 30 } : { expect: { any: true } })],
])("%s keeps other requests away from a server that is already running", async (_, settings, termsAt) => {
  const open = new Set();
  const server = createServer((_, response) => {
    open.add(response);
    for (const each of open) each.statusCode = open.size > 1 ? 409 : each.statusCode;
    setTimeout(() => open.delete(response) && response.end(), 30);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const cases = Array.from({ length: 10 }, (_, at) => ({
    ...get(`/${at}`, { matches: { status: 200 } }),
    ...termsAt(at),
  }));
  const { invigil } = workspace({ "s.json": suiteOf(cases, settings) });
  const run = await invigil(["run", "s.json", "--jobs", "4", "--url", `http://127.0.0.1:${server.address().port}`]);
  expect(run.stdout).toMatch(/: 10 pass\n/);
});

test("waits for a server that first listens only to see whether its port is free", async () => {
  const source = `
    const trial = require("node:net").createServer().listen(process.env.PORT, "127.0.0.1", () => {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
      trial.close(() => setTimeout(() => { ${SERVER} }, 100));
    });`;
  expect((await trial([get("/a")], source, HTTP)).verdicts).toEqual({ a: "pass" });
});

test("asks a server that resets a connection on which nothing is sent", async () => {
  const source = `
    require("node:net").createServer({ allowHalfOpen: true }, (socket) => socket
      .on("data", () => socket.end("HTTP/1.1 204 No Content\\r\\n\\r\\n"))
      .on("end", () => socket.bytesRead || socket.resetAndDestroy())
      .on("error", () => {})
    ).listen(process.env.PORT, "127.0.0.1");`;
  expect((await trial([get("/a")], source, HTTP)).verdicts).toEqual({ a: "pass" });
});
