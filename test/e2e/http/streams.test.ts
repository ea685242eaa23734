import { once } from "node:events";
import { get, request } from "node:http";
import { connect } from "node:net";
import { describe, expect, test } from "vitest";
import { resultsOf } from "./scripts.ts";

const open = async (url) => (await once(get(url), "response"))[0];

/** Gives each piece as it came, in Latin-1, and how the body ended. */
async function pieces(_, { url }) {
  const [response, got] = [await open(url), []];
  response.on("data", (piece) => got.push(piece.toString("latin1"))).on("error", () => {});
  await new Promise((resolve) => response.on("close", resolve));
  return [...got, response.complete ? "(end)" : "(dropped)"];
}

test.each([
  ['{ chunks: ["a\\r", { body: "\\n", delay: 0.05 }, { bodyBase64: /w== }] }', ["a\r", "\n", "\xff", "(end)"]],
  ["{ body: aé, chunkBytes: 2 }", ["a\xc3", "\xa9", "(end)"]],
  ["{ json: [1], chunkBytes: 2, then: drop }", ["[1", "]", "(dropped)"]],
  ["{ body: whole, then: drop }", ["whole", "(dropped)"]],
  ['{ body: "", chunkBytes: 1 }', ["(end)"]],
])("%s arrives in its pieces", async (reply, value) => {
  const cases = `- { id: a, http: { replies: [${reply}], requests: [{ hungUp: false }], quiet: 0 }, expect: { value: ${JSON.stringify(value)} } }`;
  expect(await resultsOf(cases, pieces)).toMatchObject([{ verdict: "pass" }]);
});

test.runIf(process.platform === "linux")("a client that is slow to read still finds the pieces apart", async () => {
  async function slow(_, { url }) {
    const [socket, reads] = [connect(new URL(url).port, "127.0.0.1"), []];
    socket.write("GET / HTTP/1.1\r\n\r\n");
    socket.on("data", (read) => {
      reads.push(read.toString().match(/[xyz]/g)?.join(""));
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 150);
    });
    await once(socket, "close");
    return reads.filter(Boolean);
  }
  const cases =
    "- { id: a, http: { replies: [{ body: xyz, chunkBytes: 1 }], quiet: 0 }, expect: { value: [x, y, z] } }";
  expect(await resultsOf(cases, slow)).toMatchObject([{ verdict: "pass" }]);
});

test("fetch can tell a dropped stream from one that ended", async () => {
  const cases = "- { id: a, http: { replies: [{ chunks: [a], then: drop }], quiet: 0 }, expect: { value: dropped } }";
  const client = async (_, { url }) => (await fetch(url)).text().catch(() => "dropped");
  expect(await resultsOf(cases, client)).toMatchObject([{ verdict: "pass" }]);
});

describe("a held stream", () => {
  const cases = (hungUp) => `
- id: a
  input: open
  expect: { value: a }
  turns:
    - { input: read, expect: { value: b } }
    - { input: ${hungUp ? "close" : "leave"}, expect: { any: true } }
  http:
    replies: [{ chunks: [a, { body: b, turn: 1 }, { body: c, turn: 2, delay: 60 }], then: hold }]
    requests: [{ turn: 0, hungUp: true }]
    quiet: 0.5`;
  async function client(step, { url, state }) {
    if (step === "open") state.response = (await open(url)).on("error", () => {});
    if (step === "close") state.response.destroy();
    return step === "open" || step === "read" ? String((await once(state.response, "data"))[0]) : null;
  }

  test("waits for each chunk's turn, and sees the client hang up", async () => {
    expect(await resultsOf(cases(true), client)).toMatchObject([{ verdict: "pass" }]);
  });

  test("is not hung up by the end of its case", async () => {
    const [{ http }] = await resultsOf(cases(false), client);
    expect(http.failedParts).toEqual([{ pointer: "/0/hungUp", expected: true, actual: false }]);
  });
});

test("a request has the turn in which it came", async () => {
  const cases = `
- id: a
  input: false
  turns: [{ input: true, expect: { value: 200 } }, { input: true, expect: { value: 201 } }]
  http: { replies: [{ when: { turn: 2 }, status: 201 }, {}], requests: [{ turn: 1 }, { turn: 2 }], quiet: 0 }`;
  const client = async (sends, { url }) => (sends ? (await open(url)).resume().statusCode : null);
  expect(await resultsOf(cases, client)).toMatchObject([{ verdict: "pass" }]);
});

describe("early", () => {
  /** Sends its body only once it is told to go on. */
  async function uploading(path, { url }) {
    const upload = request(url + path, { method: "PUT", headers: { Expect: "100-continue", "Content-Length": 1 } });
    let wentOn = false;
    upload.on("continue", () => (wentOn = Boolean(upload.end("x")))).flushHeaders();
    const [response] = await once(upload, "response");
    await once(response.resume(), "end");
    upload.destroy();
    return [response.statusCode, wentOn];
  }
  const routes = `{ when: { path: /small, body: x }, times: { $min: 0 } }, { when: { path: /large }, times: { $min: 0 }, early: true, status: 413 }`;

  test.each([
    ["/", "{ status: 413, early: true }", [413, false], "{ $absent: true }"],
    ["/", "{ status: 413 }", [413, true], "x"],
    ["/large", routes, [413, false], "{ $absent: true }"],
    ["/small", routes, [200, true], "x"],
  ])("%s against %s", async (path, replies, value, body) => {
    const http = `{ replies: [${replies}], requests: [{ body: ${body}, hungUp: false }], quiet: 0 }`;
    const cases = `- { id: a, input: ${path}, http: ${http}, expect: { value: ${JSON.stringify(value)} } }`;
    expect(await resultsOf(cases, uploading)).toMatchObject([{ verdict: "pass" }]);
  });
});

test("dateIn is a date no sooner than that, and a report keeps it as it is written", async () => {
  const cases = `- { id: a, http: { replies: [{ headers: { Retry-After: { dateIn: 90 } } }], quiet: 0 }, expect: { value: 0 } }`;
  const [before, dates] = [Date.now(), []];
  const client = async (_, { url }) => dates.push((await open(url)).resume().headers["retry-after"]);
  const [{ http }] = await resultsOf(cases, client);
  expect(dates[0]).toMatch(/^\w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT$/);
  expect(Date.parse(dates[0])).toBeGreaterThanOrEqual(before + 90_000);
  expect(Date.parse(dates[0])).toBeLessThan(Date.now() + 91_000);
  expect(http.replies).toEqual([{ status: 200, headers: { "Retry-After": { dateIn: 90 } } }]);
});
