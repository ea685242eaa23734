import { expect, test } from "vitest";
import { answerInResponse, readMessage } from "../../../src/subject/transports/jsonrpc/messages.ts";
import { workspace } from "../../support/invigil.ts";
import { isAlive, suiteOf, trial } from "../../support/subjects.ts";

const JSONRPC = ["--transport", "jsonrpc"];
const SERVER = `
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
require("node:fs").appendFileSync("pids", process.pid + " ");
setInterval(() => {}, 1000);
let [total, asking] = [0];
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params, result, error } = JSON.parse(line);
  if (!method && asking) send({ id: asking, result: [id, result ?? error.code] });
  if (method === "add") total += params[0];
  if (method === "total") { console.error("thinking"); send({ method: "progress" }); send({ id, result: total }); }
  if (method === "ask") { asking = id; send({ id, method: params[0] }); }
  if (method === "refuse") send({ id, error: { code: -32602, message: "No.", data: params } });
  if (method === "unreadable") send({ id: null, error: { code: -32600, message: "What?" } });
  if (method === "misnumber") send({ id: id + 1, result: 0 });
  if (method === "flood") for (let n = 0; n <= 1e4; n++) send({ id: "q", method: "ping" });
  if (method === "die") process.exit(1);
}).on("close", () => process.exit(0));
`;
const ANY = { any: true };

test("calls a fresh server for each case, and ends it", async () => {
  const add = { input: { notify: "add", params: [2] }, expect: { value: null } };
  const cases = [
    { id: "state", ...add, turns: [add, { input: { method: "total" }, expect: { value: 4 } }] },
    { id: "fresh", input: { method: "total" }, expect: { value: 0 } },
    { id: "only-notified", ...add },
    { id: "asks-back", input: { method: "ask", params: ["roots/list"] }, expect: { value: [1, -32601] } },
    { id: "pings", input: { method: "ask", params: ["ping"] }, expect: { value: [1, {}] } },
    { id: "code", input: { method: "refuse" }, expect: { error: "-32602" } },
    { id: "data", input: { method: "refuse", params: [1] }, expect: { error: { message: "No.", data: [1] } } },
    { id: "null-id", input: { method: "unreadable" }, expect: { error: "-32600" } },
    {
      id: "null-id-of-another",
      input: { notify: "unreadable" },
      turns: [{ input: { method: "total" }, expect: { error: true } }],
    },
    { id: "other-id", input: { method: "misnumber" }, expect: ANY },
    { id: "flood", input: { method: "flood" }, expect: ANY },
    { id: "exit", input: { method: "die" }, expect: { error: true } },
    { id: "exit-when-notified", input: { notify: "die" }, expect: { value: null } },
  ];
  const run = await trial(cases, SERVER, JSONRPC);
  expect(run.notPassed).toEqual({
    "null-id-of-another": "protocol",
    "other-id": "protocol",
    flood: "protocol",
    exit: "crash",
    "exit-when-notified": "crash",
  });
  const pids = run.read("pids").trim().split(" ").map(Number);
  expect([pids.length, pids.filter(isAlive)]).toEqual([cases.length, []]);
});

test("times out on a server that only sends notifications", async () => {
  const chatter = `setInterval(() => console.log('{"jsonrpc":"2.0","method":"tick"}'), 20)`;
  const run = await trial([{ id: "a", input: { method: "m" }, expect: ANY }], chatter, [
    ...JSONRPC,
    "--timeout",
    "0.5",
  ]);
  expect(run.verdicts).toEqual({ a: "timeout" });
});

test("does not take a program that copies its input for one that refuses", async () => {
  const cases = [{ id: "a", input: { method: "unknown" }, expect: { error: "-32601" } }];
  expect((await trial(cases, "process.stdin.pipe(process.stdout)", JSONRPC)).verdicts).toEqual({ a: "protocol" });
});

test("cannot run a program that is not there, even if nothing is awaited", async () => {
  const { invigil } = workspace({ "s.json": suiteOf([{ id: "a", input: { notify: "n" }, expect: { value: null } }]) });
  const run = await invigil(["run", "s.json", ...JSONRPC, "--", "./missing"]);
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining("no such program")]);
});

test.each([
  '{"id":1,"result":1}',
  '[{"jsonrpc":"2.0","id":1,"result":1}]',
  '{"jsonrpc":"2.0","id":1,"result":1,"result":2}',
  '{"jsonrpc":"2.0","id":1,"result":[[[1]]]}',
  "Content-Length: 40",
  "Server started",
  '{"level":"info"}',
  '{"jsonrpc":"2.0","method":1}',
  '{"jsonrpc":"2.0","id":1,"method":"m","result":1}',
])("takes the line %s for no message", (line) => {
  expect(readMessage(line, true, 2).type).toBe("garbled");
});

test.each([
  {},
  { result: null, error: { code: 1, message: "" } },
  { error: "no" },
  { error: { code: "1", message: "" } },
  { error: { code: 1.5, message: "" } },
  { error: { code: 1 } },
])("takes the response %j for no refusal", (message) => {
  expect(answerInResponse(message)).toMatchObject({ type: "breakdown", reason: "protocol" });
});
