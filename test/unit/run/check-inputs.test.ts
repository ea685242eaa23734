import { expect, test } from "vitest";
import { generatedFilter } from "../../../src/run/check-inputs.ts";
import { http } from "../../../src/subject/transports/http/transport.ts";
import { jsonrpc } from "../../../src/subject/transports/jsonrpc/transport.ts";

const caseOf = (input, ...turns) => ({ id: "a", kind: "k", input, turns: turns.map((each) => ({ input: each })) });
const [START, OPEN, RECEIVE] = [{ method: "start" }, { notify: "open", params: [1] }, { receive: "found" }];

test.each([
  [true, [START, { ...OPEN, params: [2] }, RECEIVE, { method: "other" }]],
  [true, [START, { notify: "other" }]],
  [false, [START, OPEN, { receive: "other" }]],
  [false, [START, RECEIVE]],
  [false, [START, { notify: "other" }, RECEIVE]],
  [false, [START, OPEN, RECEIVE, RECEIVE]],
])("a made-up case may only receive what the same methods lead to: %s for %j", (isAllowed, [first, ...rest]) => {
  expect(generatedFilter([jsonrpc], [caseOf(START, OPEN, RECEIVE)])(caseOf(first, ...rest))).toBe(isAllowed);
});

test.each([
  [true, { path: "/ticks?a", events: 1 }],
  [true, { path: "/other" }],
  [true, { path: "/ticks", method: "POST" }],
  [true, { path: "/either?a" }],
  [false, { path: "/ticks", events: 3 }],
  [false, { path: "/ticks?a" }],
  [false, { path: "/other", events: 1 }],
])("a made-up case reads no more of a stream than the suite does: %s for %j", (isAllowed, input) => {
  const own = caseOf({ path: "/ticks", events: 2 }, { path: "/either", events: 1 }, { path: "/either" });
  expect(generatedFilter([http], [own])(caseOf(input))).toBe(isAllowed);
});
