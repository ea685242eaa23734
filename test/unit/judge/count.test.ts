import { expect, test } from "vitest";
import { NO_REDACTION } from "../../../src/judge/evidence/redaction.ts";
import { judgeCase } from "../../../src/judge/judge.ts";
import { bypassingProxies } from "../../../src/mock/proxies.ts";

const replies = [{}, {}];
const $each = { method: "GET" };

function judged(http, count, judge = undefined) {
  const requests = Array.from({ length: count }, () => ({ method: "GET", path: "/" }));
  const rules = { covering: () => [], judge, redaction: NO_REDACTION };
  const testCase = { id: "a", kind: "k", http, expect: { any: true } };
  return judgeCase(testCase, { answers: [{ type: "value", value: 1 }], observed: { given: {}, requests } }, rules)
    .outcome;
}

test.each([
  [{ replies }, [2]],
  [{ replies, otherwise: {} }, [2]],
  [{ replies, requests: { $each } }, [2]],
  [{ replies, requests: { $firstItems: [{}] } }, [2]],
  [{ replies, requests: { $contains: {} } }, [2]],
  [{ replies, requests: { $not: { $length: 0 } } }, [2]],
  [{ replies, requests: { $anyOf: [[{}], { $each }] } }, [2]],
  [{ replies, otherwise: {}, requests: { $each } }, [2, 3]],
  [{ otherwise: {}, requests: { $not: { $contains: { method: "PUT" } } } }, [1, 2, 3]],
  [{ replies, requests: [{}] }, [1]],
  [{ replies, requests: { $equals: [] } }, [0]],
  [{ replies, requests: { $each, $length: { $min: 1 } } }, [1, 2, 3]],
  [{ replies, requests: { $allOf: [{ $each }, { $allOf: [{ $length: 3 }] }] } }, [3]],
  [{ replies, requests: { $anyOf: [[{}], { $length: 3 }] } }, [1, 3]],
])("the script %j allows %j requests, whatever a judge declares or returns", (http, allowed) => {
  const judges = [undefined, () => true, (_, __, byOracle) => byOracle(), (_, __, byOracle, _requests) => byOracle()];
  for (const judge of judges)
    expect([0, 1, 2, 3].filter((count) => judged(http, count, judge).verdict === "pass")).toEqual(allowed);
});

test("a count that was not written says how to write another", () => {
  expect(judged({ replies, requests: { $each } }, 1).note).toContain("$length: { $min: 1 }");
  expect(judged({ replies }, 3, () => true).note).toContain("$length: { $min: 1 }");
  expect(judged({ replies, requests: { $length: 2 } }, 1).note).toBeUndefined();
});

test.each([
  [{}, { no_proxy: "127.0.0.1", NO_PROXY: "127.0.0.1" }],
  [{ NO_PROXY: "a" }, { no_proxy: "a,127.0.0.1", NO_PROXY: "a,127.0.0.1" }],
  [{ no_proxy: "*" }, { no_proxy: "*", NO_PROXY: "*" }],
  [
    { no_proxy: "a, 127.0.0.1", NO_PROXY: "127.0.0.10", npm_config_no_proxy: "c" },
    { no_proxy: "a, 127.0.0.1", NO_PROXY: "127.0.0.10,127.0.0.1", npm_config_no_proxy: "c,127.0.0.1" },
  ],
])("proxies are bypassed, given %j", (env, changed) => expect(bypassingProxies(env)).toEqual(changed));
