import { describe, expect, test } from "vitest";
import { trial } from "../../support/subjects.ts";

// `say` sends the messages in its params, `work` makes a request and answers with the response, and `log` tells what came.
const server = (transport) => String.raw`
const isLsp = ${transport === "lsp"};
function send(message) {
  const text = JSON.stringify({ jsonrpc: "2.0", ...message });
  process.stdout.write(isLsp ? "Content-Length: " + Buffer.byteLength(text) + "\r\n\r\n" + text : text + "\n");
}
const log = [];
let [held, working] = [""];
function take({ id, method, params, result, error }) {
  if (method === "log") return send({ id, result: log });
  if (method === "work") return (working = id), send({ id: "w", method: params[0], params: ["é😀"] });
  if (method === "say") for (const message of params) send(message);
  if (method === "flood") for (let n = 0; n < 2e4; n++) send({ method: "noise", params: [n] });
  if (method === "exit") return process.stdout.write("", () => process.exit(params[0]));
  if (method) return id && send({ id, result: "done" });
  log.push([id, error?.code ?? result]);
  if (id === "w") send({ id: working, result: log[0][1] });
}
send({ method: "hello", params: [process.pid] });
process.stdin.setEncoding("latin1").on("data", (chunk) => {
  held += chunk;
  for (let found; (found = (isLsp ? /^Content-Length: (\d+)\r\n\r\n/ : /^(?=(.*\n))/).exec(held)); ) {
    const end = found[0].length + (isLsp ? +found[1] : found[1].length);
    if (held.length < end) break;
    take(JSON.parse(Buffer.from(held.slice(found[0].length, end), "latin1")));
    held = held.slice(end);
  }
}).on("end", () => process.exit(1));
`;

const ANY = { any: true };
const gives = (input, value) => ({ input, expect: { value } });
const saves = (input, pattern) => ({ input, expect: { matches: pattern } });
const say = (...params) => gives({ method: "say", params }, "done");
const logged = (...log) => gives({ method: "log" }, log);
const conversation = ([id, [opening, ...turns]]) => ({ id, ...opening, ...(turns.length > 0 && { turns }) });
const casesOf = (conversations) => Object.entries(conversations).map(conversation);
const [N1, N2] = [1, 2].map((n) => ({ method: "n", params: [n] }));
const [Q1, Q2] = [1, 2].map((n) => ({ id: `q${n}`, method: "q", params: [n] }));

const RIGHT = {
  "speaks-first": [{ input: { receive: "hello" }, expect: ANY }],
  "came-before": [
    say(N1, { method: "m" }, N2),
    gives({ receive: "m" }, null),
    gives({ receive: "n" }, [1]),
    gives({ receive: "n" }, [2]),
  ],
  "comes-after": [gives({ notify: "say", params: [N1] }, null), gives({ receive: "n" }, [1])],
  "among-many": [
    gives({ method: "flood" }, "done"),
    say(N1),
    gives({ receive: "n" }, [1]),
    gives({ receive: "noise" }, [0]),
  ],
  "held-for-its-turn": [say(Q1), logged(), logged(), gives({ receive: "q", reply: null }, [1]), logged(["q1", null])],
  "one-too-many": [
    say(Q1, Q2),
    logged(["q2", -32601]),
    gives({ receive: "q", reply: 0 }, [1]),
    logged(["q2", -32601], ["q1", 0]),
  ],
  "without-reply": [say(Q1), logged(["q1", -32601]), gives({ receive: "q" }, [1])],
  "during-a-call": [gives({ method: "work", params: ["q"] }, "é😀"), gives({ receive: "q", reply: "é😀" }, ["é😀"])],
  ping: [gives({ method: "work", params: ["ping"] }, {}), gives({ receive: "ping" }, ["é😀"])],
  "saved-before": [
    saves({ receive: "hello" }, [{ $save: "pid" }]),
    gives({ method: "work", params: ["q"] }, "{{pid}}"),
    gives({ receive: "q", reply: "{{pid}}" }, ["é😀"]),
  ],
  "saved-meanwhile": [
    saves({ method: "say", params: [Q1] }, { $save: "word" }),
    gives({ receive: "q", reply: "{{word}}" }, [1]),
    logged(["q1", "done"]),
  ],
  restart: [
    gives({ method: "work", params: ["q"] }, -32601),
    say(N1),
    { restart: true },
    say(N2, Q2),
    gives({ receive: "n" }, [2]),
    gives({ receive: "q", reply: 1 }, [2]),
  ],
};

describe.each(["jsonrpc", "lsp"])("under %s", (transport) => {
  const run = (conversations, ...flags) =>
    trial(casesOf(conversations), server(transport), [
      "--transport",
      transport,
      "--jobs",
      "2",
      "--show",
      "20",
      ...flags,
    ]);

  test("each message goes to its turn, and each request gets one response", async () => {
    const { notPassed, status, output } = await run(RIGHT);
    expect([notPassed, status], output).toEqual([{}, 0]);
  });

  test("a message that is wrong, missing or followed by a crash fails its case", async () => {
    const exit = (status) => gives({ notify: "exit", params: [status] }, null);
    const { verdicts, stdout } = await run({
      wrong: [say(N1, N2), gives({ receive: "n" }, [2])],
      "no-request": [say(N1), gives({ receive: "n", reply: 1 }, [1])],
      "bad-id": [say({ ...Q1, id: [1] }), gives({ receive: "q", reply: 1 }, [1])],
      exits: [exit(0), { input: { receive: "n" }, expect: ANY }],
      crashes: [say(N1), exit(1), gives({ receive: "n" }, [1])],
      "input-ended": [say(), gives({ notify: "say", params: [] }, null)],
      "saved-method": [
        saves({ method: "say", params: [{ method: "done" }] }, { $save: "m" }),
        gives({ receive: "{{m}}" }, null),
      ],
    });
    expect(verdicts).toEqual({
      wrong: "mismatch",
      "no-request": "protocol",
      "bad-id": "protocol",
      exits: "crash",
      crashes: "crash",
      "input-ended": "crash",
      "saved-method": "protocol",
    });
    expect(stdout).toContain("n came as a notification");
    expect(stdout).toContain("the subject's input was ended");
  });
});

test("a timeout says what did come, and which reply the server was waiting for", async () => {
  const cases = casesOf({
    missing: [say(N1, N2), { input: { receive: "m" }, expect: ANY }],
    stuck: [gives({ method: "work", params: ["q"] }, 1), logged(), { input: { receive: "q", reply: 1 }, expect: ANY }],
  });
  const run = await trial(cases, server("lsp"), ["--transport", "lsp", "--timeout", "3", "--jobs", "2"]);
  expect(run.verdicts).toEqual({ missing: "timeout", stuck: "timeout" });
  expect(run.stdout).toMatch(/No m came within 3 s.*\n.*The server had sent hello, n \(2 times\)\./);
  expect(run.stdout).toContain("Its request q was waiting for the reply of turn 2.");
});

test.each([
  ["lsp", "jsonrpc", server("jsonrpc"), "needs --transport jsonrpc"],
  ["jsonrpc", "lsp", server("lsp"), "needs --transport lsp"],
  ["lsp", "characters", server("lsp").replace("Buffer.byteLength(text)", "text.length"), "not JSON"],
])("under %s, a server that frames by %s breaks the protocol", async (transport, _, source, cause) => {
  const cases = casesOf({ a: RIGHT["during-a-call"] });
  const run = await trial(cases, source, ["--transport", transport]);
  expect([run.verdicts, run.stdout]).toEqual([{ a: "protocol" }, expect.stringContaining(cause)]);
});

test.each([
  ["{ recieve: n }", 'Did you mean "receive"?'],
  ["{ receive: n, method: m }", 'one of "method", "notify" and "receive"'],
  ["{ receive: [n] }", "must be text"],
  ["{ receive: n, params: [] }", '"params" beside "receive"'],
  ["{ method: m, reply: 1 }", 'only goes with "receive"'],
  ["{ receive: ping, reply: 1 }", "always gets {}"],
])("the input %s is an error at its line", async (input, cause) => {
  const suite = `format: invigil/suite@1\nname: s\nkind: k\ncases:\n  - id: a\n    input: { method: m }\n    turns:\n      - { input: ${input}, expect: { any: true } }\n`;
  const { status, stderr } = await trial(suite, "", ["--transport", "lsp"]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/suite\.yaml:8:/)]);
  expect(stderr).toContain(cause);
});
