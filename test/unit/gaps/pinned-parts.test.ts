import { expect, test } from "vitest";
import { pinnedFailure } from "../../../src/gaps/pins.ts";

const failing = (rest) => pinnedFailure({ verdict: "fail", reason: "mismatch", ...rest });
const requests = (failedParts, rest = {}) => failing({ http: { requests: [], replies: [], failedParts }, ...rest });
const answer = (failedParts) => failing({ expect: { matches: {} }, failedParts });

test.each([
  [{ pointer: "", length: 1 }, "1 request"],
  [{ pointer: "", length: 4 }, "4 requests"],
  [{ pointer: "", withheld: true }, "the list of requests is wrong"],
  [{ pointer: "/1/waited", withheld: true }, "request 2 waited is wrong"],
  [{ pointer: "/0/headers/x-key" }, "request 1 headers/x-key is absent"],
  [{ pointer: "/0/method", actual: "GET" }, 'request 1 method is "GET"'],
  [{ pointer: "/0/json/items", length: 2 }, "request 1 json/items has length 2"],
])("pins the failed request part %j as %s", (part, pin) => {
  expect(requests([part])).toBe(pin);
});

test("pins a wrong answer together with its wrong requests", () => {
  const refused = { expect: { value: 1 }, answer: { error: { name: "HttpError" } } };
  expect(requests([{ pointer: "", length: 1 }], refused)).toBe("refusal HttpError; 1 request");
});

test.each(["headers/authorization", "query/key", "json/secret", "body"])("pins %s by its digest", (member) => {
  const [one, other] = ["dummy-1", "dummy-2"].map((actual) => requests([{ pointer: `/0/${member}`, actual }]));
  expect(one).toMatch(new RegExp(`^request 1 ${member} is sha256:\\w{16}$`));
  expect(one).not.toBe(other);
});

test.each([
  [{ pointer: "/data/status", actual: 500 }, "/data/status is 500"],
  [{ pointer: "/id", actual: null }, "/id is null"],
  [{ pointer: "", length: 0 }, "the answer has length 0"],
  [{ pointer: "/a is 1, /b" }, '"/a is 1, /b" is absent'],
])("pins the failed answer part %j as %s", (part, pin) => {
  expect(answer([part])).toBe(pin);
});

test("tells failures apart by a part that it does not spell out", () => {
  const pin = (last) => answer([0, 1, 2, 3, last].map((actual, at) => ({ pointer: `/${at}`, actual })));
  expect(pin(4)).toMatch(/^\/0 is 0, \/1 is 1, \/2 is 2, and 2 more sha256:\w{16}$/);
  expect(pin(4)).not.toBe(pin(5));
});
