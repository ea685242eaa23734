import { expect, test } from "vitest";
import { httpRows } from "../../../../src/render/explain/failed-parts.ts";
import { printRows } from "../../../../src/render/explain/row.ts";

const get = (path) => ({ method: "GET", path });
const drawn = (http, observed = undefined) => printRows(httpRows(http, observed, 200));
const wrongCount = (length, $length) => [{ pointer: "", expected: { $length }, length }];

test("draws each request beside its reply, and marks the one that broke the pattern", () => {
  const http = {
    requests: [get("/a"), { ...get("/b"), origin: "other" }],
    replies: [{ status: 429, headers: { "Retry-After": "2" } }, { status: 200 }],
    failedParts: [{ pointer: "/1/waited", expected: { $min: 2 }, withheld: true }],
  };
  expect(drawn(http, [{}, { waited: 1.8 }])).toEqual([
    "requests    1. GET /a                          → 429, Retry-After: 2",
    "          ✗ 2. GET {{otherUrl}}/b after 1.8 s  → 200",
    "at        request 2, waited",
    "expected  at least 2",
    "got       1.8 s",
  ]);
});

test("marks a request that was never made, and one too many", () => {
  const replies = [{ status: 503 }, { drop: true }];
  expect(drawn({ requests: [get("/")], replies, failedParts: wrongCount(1, 2) }).slice(0, 2)).toEqual([
    "requests    1. GET /         → 503",
    "          ✗ 2. (no request)  → dropped",
  ]);
  const requests = [get("/"), get("/"), get("/")];
  const marks = drawn({ requests, replies, failedParts: wrongCount(3, { $max: 2 }) }).map((line) => line.includes("✗"));
  expect(marks.slice(0, 3)).toEqual([false, false, true]);
});

test("keeps the marked request in view however many come before it", () => {
  const requests = Array.from({ length: 40 }, (_, at) => get(`/${at}`));
  const failedParts = [{ pointer: "/30/path", expected: "/x", actual: "/30" }];
  const text = drawn({ requests, replies: requests.map(() => ({ status: 200 })), failedParts }).join("\n");
  expect(text).toMatch(/… 20 before\n.*21\. GET \/20 .*✗ 31\. GET \/30 .*… and 8 more/s);
});

test("a request's path cannot act on the terminal", () => {
  expect(drawn({ requests: [get("/\u001b[2J")], replies: [] }).join()).not.toContain("\u001b");
});
