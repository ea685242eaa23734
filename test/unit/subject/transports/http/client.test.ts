import { once } from "node:events";
import { createServer } from "node:net";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { limitsOf } from "../../../../../src/subject/process/launch.ts";
import { send } from "../../../../../src/subject/transports/http/client.ts";
import { encodeRequest, httpRequestIn } from "../../../../../src/subject/transports/http/input.ts";

const requestOf = (input) => httpRequestIn({ kind: "k", input: { path: "/", ...input } });

/** What the http transport makes, in the end, of a server that sends these bytes. */
async function read(bytes, method = "GET") {
  const server = createServer((socket) => socket.on("error", () => {}).once("data", () => socket.end(bytes, "latin1")));
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = new URL(`http://127.0.0.1:${server.address().port}`);
  const { answer, late } = await send(
    url,
    requestOf({ method }),
    limitsOf({ maxLine: 2 ** 20, timeout: 0 }),
    undefined,
  );
  const counted = (await late) ?? answer;
  return counted.type === "value" ? counted.value : counted;
}

const OK = "HTTP/1.1 200 OK\r\n";
const CHUNKED = `${OK}Transfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n`;
const gzipped = (text, head = OK) => `${head}Content-Encoding: gzip\r\n\r\n${gzipSync(text).toString("latin1")}`;
const END = "Host: h\r\nConnection: close\r\n\r\n";

test.each([
  [{ method: "get" }, `get / HTTP/1.1\r\nContent-Length: 0\r\n${END}`],
  [
    { headers: { Cookie: ["a=1", "b=2"], Trailer: "X" } },
    `GET / HTTP/1.1\r\nCookie: a=1\r\nCookie: b=2\r\nTrailer: X\r\n${END}`,
  ],
  [
    { headers: { Host: ["a", "b"], X: 1, host: "c", Connection: [] } },
    "GET / HTTP/1.1\r\nHost: a\r\nHost: b\r\nX: 1\r\nhost: c\r\n\r\n",
  ],
  [
    { headers: { "Content-Length": [1, 2] }, body: "é" },
    `GET / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n${END}é`,
  ],
  [{ method: "PUT", json: 1 }, `PUT / HTTP/1.1\r\nContent-Type: application/json\r\nContent-Length: 1\r\n${END}1`],
  [
    { headers: { "Transfer-Encoding": "chunked" }, body: "hi" },
    `GET / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n${END}2\r\nhi\r\n0\r\n\r\n`,
  ],
])("the request %j is sent as it is written", (input, text) =>
  expect(String(encodeRequest(requestOf(input), new URL("http://h")))).toBe(text),
);

test.each([
  ["HEAD", `${OK}Content-Length: 5\r\n\r\n`, ""],
  ["GET", "HTTP/1.1 304 Not Modified\r\nContent-Encoding: gzip\r\n\r\n", ""],
  ["GET", `${OK}Content-Length: 2\r\n\r\nhi`, "hi"],
  ["GET", `${OK}Connection: close\r\nContent-Length: 2\r\n\r\nhi`, "hi"],
  ["GET", `HTTP/1.1 103 Early Hints\r\n\r\n${CHUNKED}`, "hi"],
])("the response to %s %j is whole, and nothing may follow it", async (method, bytes, body) => {
  expect(await read(bytes, method)).toMatchObject({ body });
  for (const more of ["x", "\r\n", "hello", CHUNKED])
    expect(await read(bytes + more, method)).toMatchObject({
      reason: "protocol",
      detail: expect.stringContaining("More bytes"),
    });
});

test("a body may end with its connection, and be larger than any buffer", async () => {
  const body = "a".repeat(900_000);
  expect(await read(`${OK}\r\n${body}`)).toMatchObject({ body });
});

test("a connection that changes protocol gives its response", async () => {
  const head = "HTTP/1.1 101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: other\r\n\r\n";
  expect(await read(`${head}hello`)).toMatchObject({ status: 101, body: "" });
});

test("cookies are kept apart", async () => {
  const { headers } = await read(`${OK}Set-Cookie: a=1; Expires=Sat, 01 Jan 2000\r\nSet-Cookie: b=2\r\n\r\n`);
  expect(headers["set-cookie"]).toBe("a=1; Expires=Sat, 01 Jan 2000\nb=2");
});

test("a compressed body is read within the limit, but a range of one stays as it is", async () => {
  expect(await read(gzipped("[1]"))).toMatchObject({ body: "[1]", json: [1] });
  expect(await read(gzipped("[1]", "HTTP/1.1 206 Partial Content\r\n"))).toHaveProperty("body.base64");
  expect((await read(gzipped("a".repeat(2 ** 20 + 1)))).detail).toContain("--max-line");
  expect((await read(`${OK}Content-Encoding: gzip\r\n\r\nplain`)).detail).toContain("is not the gzip");
  expect((await read(`${OK}Content-Encoding: snappy\r\n\r\nplain`)).detail).toContain('"snappy"');
});
