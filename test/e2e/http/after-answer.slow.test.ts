import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { claimPort } from "../../../src/subject/transports/http/port.ts";
import { workspace } from "../../support/invigil.ts";
import { gapsOf, suiteOf, trial } from "../../support/subjects.ts";

const ANY = { any: true };
const HTTP = ["--transport", "http"];

const server = (host = "127.0.0.1") => `
require("node:net").createServer((socket) => socket.on("error", () => {}).once("data", (request) => {
  socket.write("HTTP/1.1 204 No Content\\r\\n\\r\\n");
  if (/fatal|more/.test(request)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  if (request.includes("fatal")) process.kill(process.pid, "SIGKILL");
  if (request.includes("more")) socket.write("late");
  if (!request.includes("open")) socket.end();
})).listen(process.env.PORT, "${host}");`;
const get = (id) => ({ id, input: { path: `/${id}` }, expect: ANY });

test.each([[[]], [["--jobs", "2"]], [["--isolate", "process"]]])(
  "a server that dies or sends more after its answer fails only that case, with %j",
  async (flags) => {
    const turns = [{ input: { path: "/" }, expect: ANY }];
    const cases = [...["a", "fatal", "open", "b"].map(get), { ...get("more"), turns }, get("c"), get("last-fatal")];
    const { notPassed, report } = await trial(cases, server(), [...HTTP, ...flags]);
    expect(notPassed).toEqual({ fatal: "crash", more: "protocol", "last-fatal": "crash" });
    expect([report.results[4].turn, report.problems ?? []]).toEqual([0, []]);
  },
);

test("a gap can cover a crash after the answer", async () => {
  const gaps = gapsOf({ cases: ["fatal"], fails: ["crash"] });
  const { status, verdicts } = await trial([get("fatal"), get("a")], server(), HTTP, { gaps });
  expect([status, verdicts]).toEqual([0, { fatal: "gap", a: "pass" }]);
});

test("a server that someone else started fails the run if it is gone after the last answer", async () => {
  const running = createServer((socket) =>
    socket
      .on("error", () => {})
      .once("data", () => {
        running.close();
        socket.end("HTTP/1.1 204 No Content\r\n\r\n");
      }),
  );
  const { port, release } = await claimPort();
  onTestFinished(release);
  await once(running.listen(port, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${port}`;
  const { status, output } = await workspace({ "s.json": suiteOf([get("a")]) }).invigil([
    "run",
    "s.json",
    "--url",
    url,
  ]);
  expect([status, output]).toEqual([1, expect.stringContaining("stopped accepting connections")]);
});

test("a server that listens on ::1 alone is found", async ({ skip }) => {
  const holder = createServer().listen(0, "::1");
  await once(holder, "listening").catch(() => skip());
  holder.close();
  expect((await trial([get("a")], server("::1"), HTTP)).verdicts).toEqual({ a: "pass" });
});

test.each(["1", "2"])("what a JSON-RPC server does after its last response counts, with %s jobs", async (jobs) => {
  const source = `
    require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { id, method } = JSON.parse(line);
      const response = JSON.stringify({ jsonrpc: "2.0", id, result: 1 });
      console.log(method === "doubles" ? response + "\\n" + response : response);
      setTimeout(() => {
        if (method === "repeats") console.log(response);
        if (method === "logs") console.log("done");
        if (method === "mumbles") process.stdout.write("done");
        if (method === "notifies") console.log('{"jsonrpc":"2.0","method":"done"}');
        if (method === "dies") process.kill(process.pid, "SIGKILL");
        if (method === "leaves") process.exit(0);
      }, 10);
    }).on("close", () => process.exit(0));`;
  const call = (id) => ({ id, input: { method: id }, expect: ANY });
  const restarting = { ...call("doubles"), turns: [{ restart: true }, { input: { method: "m" }, expect: ANY }] };
  const cases = [...["notifies", "repeats", "logs", "mumbles", "dies", "leaves"].map(call), restarting];
  const { notPassed, output } = await trial(cases, source, ["--transport", "jsonrpc", "--jobs", jobs]);
  expect(notPassed).toEqual({
    repeats: "protocol",
    logs: "protocol",
    mumbles: "protocol",
    dies: "crash",
    doubles: "protocol",
  });
  expect(output).toContain("Print this line on stderr");
});
