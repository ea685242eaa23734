import { expect, test } from "vitest";
import { trial } from "../../support/subjects.ts";

const SERVER = `
const zlib = require("node:zlib");
require("node:http").createServer((request, response) => {
  const [, how, coding] = request.url.split("/");
  if (how === "missing") return response.writeHead(404).end("no");
  response.writeHead(200, { "Content-Type": "Text/Event-Stream; charset=utf-8", ...(coding && { "Content-Encoding": coding }) });
  response.flushHeaders();
  const encoder = { gzip: zlib.createGzip, br: zlib.createBrotliCompress }[coding]?.();
  encoder?.pipe(response);
  const out = encoder ?? response;
  const write = (text, then) => { out.write(text, encoder ? undefined : then); encoder?.flush(() => setTimeout(then ?? (() => {}), 50)); };
  if (how === "silent") return;
  if (how === "flood") return write(": " + "x".repeat(2e6));
  if (how === "address") return write("event: endpoint\\ndata: http://" + request.headers.host + "/ends\\n\\n");
  write("id: 1\\ndata: a\\n\\nevent: e\\ndata: b\\r\\r", () => {
    if (how === "ends") out.end("data: half");
    if (how === "drops") request.socket.end();
    if (how !== "ticks") return;
    const timer = setInterval(() => write("data: tick\\n\\n"), 5);
    response.on("close", () => clearInterval(timer));
  });
}).listen(process.env.PORT, "127.0.0.1");
`;
const A = { event: "message", data: "a", id: "1" };
const B = { event: "e", data: "b", id: "1" };
const TICK = { event: "message", data: "tick", id: "1" };
const ANY = { includes: { status: 200 } };
const ask = (id, path, events, expect, more = {}) => ({ id, input: { path, events }, expect, ...more });
const has = (...events) => ({ includes: { events } });
const FLAGS = ["--transport", "http", "--max-line", "1"];

test("reads a stream to its end, or up to the events that are asked for, and alike each time", async () => {
  const cases = ["", "/gzip", "/br"].flatMap((coding) => [
    ask(`whole${coding}`, `/ends${coding}`, undefined, has(A, B)),
    ask(`held${coding}`, `/holds${coding}`, 2, has(A, B)),
    ask(`endless${coding}`, `/ticks${coding}`, 4, { matches: { events: [A, B, TICK, TICK] } }),
    ask(`dropped-after${coding}`, `/drops${coding}`, 2, has(A, B)),
    ask(`first${coding}`, `/ends${coding}`, 1, { includes: { events: [A], body: "id: 1\ndata: a\n\n" } }),
  ]);
  cases.push(
    ask("none", "/silent", 0, has()),
    ask("no-stream", "/missing", 1, { matches: { status: 404, body: "no", events: { $absent: true } } }),
    ask(
      "saved",
      "/address",
      1,
      { matches: { events: [{ data: { $save: "next" } }] } },
      {
        turns: [{ input: { path: "{{next}}" }, expect: has(A, B) }],
      },
    ),
  );
  const [first, second] = await Promise.all([trial(cases, SERVER, FLAGS), trial(cases, SERVER, FLAGS)]);
  expect([first.notPassed, first.status]).toEqual([{}, 0]);
  expect(second.read("report.json")).toBe(first.read("report.json"));
});

test("fails a stream that is short, broken or too long, unless the oracle counts what came", async () => {
  const cases = [
    ask("short", "/ends", 3, ANY),
    ask("short-each", "/ends", 3, { matches: { events: { $each: { id: "1" } } } }),
    ask("short-not", "/ends", 3, { matches: { $not: { events: [TICK] } } }),
    ask("short-ignored", "/ends", 3, has(A, B), { compare: { ignore: ["/events"] } }),
    ask("short-listed", "/ends", 3, has(A, B)),
    ask("short-counted", "/ends", 3, { matches: { events: { $length: { $min: 2 } } } }),
    ask("short-of-the-list", "/ends", 3, has(A, B, { ...A, data: "half" })),
    ask("dropped", "/drops", 3, has(A, B)),
    ask("dropped-gzip", "/drops/gzip", 3, has(A, B)),
    ask("not-deflate", "/holds/deflate", 1, ANY),
    ask("unknown-coding", "/holds/rot13", 1, ANY),
    ask("flood", "/flood", 1, ANY),
    ask("bomb", "/flood/gzip", 1, ANY),
  ];
  const run = await trial(cases, SERVER, [...FLAGS, "--show", "20"]);
  const broken = cases.map(({ id }) => [id, "protocol"]);
  const judged = { "short-listed": "pass", "short-counted": "pass", "short-of-the-list": "mismatch" };
  expect(run.verdicts).toEqual({ ...Object.fromEntries(broken), ...judged });
  expect(run.stdout).toContain("The stream ended after 2 of 3 events.");
});

test("times out on a stream that stays open, and says how far it got", async () => {
  const cases = [ask("few", "/holds", 3, has(A, B)), ask("endless", "/ticks", undefined, ANY)];
  const run = await trial(cases, SERVER, [...FLAGS, "--timeout", "2", "--jobs", "2"]);
  expect(run.verdicts).toEqual({ few: "timeout", endless: "timeout" });
  expect(run.stdout).toContain("Only 2 of 3 events came within 2 s.");
  expect(run.stdout).toContain('With "events: N" in the input');
});
