import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { openMock } from "../../../src/mock/mock.ts";

function serving(script) {
  const mock = openMock([undefined]);
  mock.load(script);
  const [url] = mock.urls;
  const open = () => connect(Number(new URL(url).port), "127.0.0.1").on("error", () => {});
  /** Sends these bytes, and gives all that comes back. */
  const raw = (text) =>
    new Promise((resolve) => {
      let received = "";
      const socket = open().on("close", () => resolve(received));
      socket.on("data", (chunk) => (received += chunk.toString("latin1"))).write(text, "latin1");
    });
  return { ...mock, url, open, raw, get: () => raw("GET / HTTP/1.1\r\n\r\n") };
}

test("replies come in order, with no header that depends on the time, and then a 500", async () => {
  const { get, close } = serving({
    replies: [
      { json: null, headers: { "Set-Cookie": ["a=1", "b=2"] } },
      { status: 204 },
      { drop: true },
      { bodyBase64: "/wABAg==", cutAfter: 1 },
      { body: "abc", cutAfter: 0 },
    ],
  });
  const end = "Connection: close\r\n\r\n";
  expect(await get()).toBe(
    `HTTP/1.1 200 OK\r\nSet-Cookie: a=1\r\nSet-Cookie: b=2\r\nContent-Type: application/json\r\nContent-Length: 4\r\n${end}null`,
  );
  expect(await get()).toBe(`HTTP/1.1 204 No Content\r\n${end}`);
  expect(await get()).toBe("");
  expect(await get()).toBe(`HTTP/1.1 200 OK\r\nContent-Length: 4\r\n${end}\xff`);
  expect(await get()).toBe(`HTTP/1.1 200 OK\r\nContent-Length: 3\r\n${end}`);
  expect(await get()).toMatch(/^HTTP\/1.1 500/);
  expect(close().requests).toHaveLength(6);
});

test("a request is observed as it was sent", async () => {
  const { raw, close } = serving({});
  const headers = "Authorization: a\r\nAUTHORIZATION: b\r\nContent-Length: 8";
  await raw(`POST /a%2Fb/../c?x=1&x=2&y=a+%26&__proto__= HTTP/1.1\r\n${headers}\r\n\r\n{"n":10}`);
  await raw("PUT / HTTP/1.1\r\nContent-Length: 1\r\n\r\n\xff");
  const [first, second] = close().requests;
  expect(first).toEqual({
    method: "POST",
    target: "/a%2Fb/../c?x=1&x=2&y=a+%26&__proto__=",
    path: "/a%2Fb/../c",
    query: { x: ["1", "2"], y: "a &", ["__proto__"]: "" },
    headers: { authorization: "a, b", "content-length": "8" },
    body: '{"n":10}',
    json: { n: 10 },
    origin: "main",
    turn: 0,
    hungUp: false,
  });
  expect(second).toMatchObject({ body: { base64: "/w==" }, waited: expect.any(Number) });
});

test.each(["PURGEX", "patch", "GETX", "GE", "PATCH"])("the method %s is observed as it was sent", async (method) => {
  const { open, close } = serving({ replies: [{ body: "ok" }] });
  const socket = open();
  await new Promise((resolve) => socket.write(method.slice(0, 1), resolve));
  socket.write(`${method.slice(1)} /a HTTP/1.1\r\nContent-Length: 2\r\nCookie: a=1, b\r\nCookie: c=2\r\n\r\nhi`);
  expect(String(Buffer.concat(await socket.toArray()))).toMatch(/200 OK.*ok$/s);
  expect(close().requests).toMatchObject([{ method, path: "/a", body: "hi", headers: { cookie: "a=1, b\nc=2" } }]);
});

test("a body is sent even where its status allows none, but not to HEAD", async () => {
  const stale = { status: 304, body: "stale" };
  const { get, raw, close } = serving({ replies: [{ status: 204, json: 1 }, stale, { ...stale, cutAfter: 2 }, stale] });
  const replies = [await get(), await get(), await get(), await raw("HEAD / HTTP/1.1\r\n\r\n")];
  expect(replies.map((reply) => reply.split("\r\n\r\n")[1])).toEqual(["1", "stale", "st", ""]);
  close();
});

describe("a request's body", () => {
  const text = '{"a":1}';
  async function observed(encoding, ...bodies) {
    const { raw, close } = serving({});
    for (const body of bodies) {
      const headers = `Content-Encoding: ${encoding}\r\nContent-Length: ${body.length}`;
      await raw(`POST / HTTP/1.1\r\n${headers}\r\n\r\n${body.toString("latin1")}`);
    }
    return close();
  }

  test.each([
    ["gzip", gzipSync(text)],
    ["X-GZIP", Buffer.concat([gzipSync('{"a"'), gzipSync(":1}")])],
    ["deflate", deflateSync(text)],
    ["identity", Buffer.from(text)],
    ["gzip, br", brotliCompressSync(gzipSync(text))],
  ])("is read through %s", async (encoding, body) => {
    const { requests, violation } = await observed(encoding, body);
    expect([requests[0].body, requests[0].json, violation]).toEqual([text, { a: 1 }, undefined]);
  });

  const large = gzipSync(Buffer.alloc(17 * 2 ** 20, "a"));
  test.each([
    ["is not compressed", [Buffer.from(text)], "request 1 is not the gzip"],
    ["is cut short", [gzipSync(text).subarray(0, -4)], "request 1 is not the gzip"],
    ["hides more after its end", [Buffer.concat([gzipSync(text), Buffer.from("\0more")])], "goes on after"],
    ["passes the limit together with the others", [large, large], "32 MiB"],
  ])("fails the case if it %s", async (_, bodies, violation) =>
    expect((await observed("gzip", ...bodies)).violation).toContain(violation),
  );

  test("fails the case if its encoding is unknown", async () => {
    expect((await observed("snappy", Buffer.from(text))).violation).toContain('request 1 has the encoding "snappy"');
  });
});

test("a request that awaits no reply is counted, without the body that it never finished", async () => {
  const { open, close } = serving({});
  const socket = open();
  await new Promise((resolve) => socket.write("PUT /a HTTP/1.1\r\nContent-Length: 9\r\n\r\nabc", resolve));
  const { requests } = close();
  expect(requests).toMatchObject([{ path: "/a" }]);
  expect(requests[0]).not.toHaveProperty("body");
  socket.destroy();
});

test("a request that comes before the previous reply has waited no time", async () => {
  const { get, progress, close } = serving({ replies: [{ delay: 3600 }, {}] });
  const slow = get();
  while (progress() === 0) await sleep(5);
  await get();
  expect(close().requests[1].waited).toBe(0);
  expect(await slow).toBe("");
});

test("only an item of replies counts as progress", async () => {
  const { get, progress, close } = serving({ replies: [{}], otherwise: {} });
  await get();
  const after = progress();
  await get();
  expect([after > 0, progress()]).toEqual([true, after]);
  close();
});

test("no two cases share a port, and a closed one refuses", async () => {
  const urls = Array.from({ length: 400 }, () => {
    const mock = openMock([undefined, undefined]);
    mock.close();
    return mock.urls;
  }).flat();
  expect(new Set(urls).size).toBe(800);
  const { open, close } = serving({});
  close();
  await expect(once(open(), "connect")).rejects.toThrow("ECONNREFUSED");
});

describe("the server stops for a client that", () => {
  const closed = (socket) => new Promise((resolve) => socket.on("close", resolve).resume());
  test.each([
    ["is not speaking HTTP", "not plain HTTP", ({ raw }) => raw("\x16\x03\x01 hello\r\n\r\n")],
    ["sends endless headers", "64 KiB", ({ raw }) => raw(`GET / HTTP/1.1\r\nA: ${"a".repeat(70_000)}\r\n\r\n`)],
    ["retries for ever", "1,000 requests", ({ raw }) => raw("GET / HTTP/1.1\r\n\r\n".repeat(1100))],
    [
      "uploads without end",
      "32 MiB",
      ({ raw }) => raw(`PUT / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n${"a".repeat(33 * 2 ** 20)}`),
    ],
    ["never closes", "256 connections", ({ open }) => Promise.all(Array.from({ length: 257 }, open).map(closed))],
  ])("%s", async (_, violation, misbehave) => {
    const server = serving({ otherwise: { headers: { Connection: "keep-alive" } } });
    await misbehave(server);
    expect(server.close().violation).toContain(violation);
  });
});

test("a reply that cannot be sent stops only its own server", async () => {
  const [broken, sound] = [serving({ replies: [{ headers: { Trailer: "X-Sum" } }] }), serving({ replies: [{}] })];
  expect([await broken.get(), await sound.get()]).toEqual(["", expect.stringContaining("200 OK")]);
  expect([broken.close().violation, sound.close().violation]).toEqual([
    expect.stringContaining("reply to request 1 cannot be sent"),
    undefined,
  ]);
});
