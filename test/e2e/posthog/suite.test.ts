// These need no SDK: they load the cases, or send the requests by hand.
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { loadSuite, run } from "../../../dist/index.js";
import { PROJECT, workspace } from "../../support/invigil.ts";

const step = (action, params) => ({ action, params });
const INIT = step("init");
const CAPTURE = step("capture", { distinct_id: "ada", event: "opened" });
const ONCE = step("assert_request_count", { expected: 1 });
const replying = (response) => step("configure_mock_responses", { responses: [response] });

const SUITE = join(PROJECT, "examples/posthog/posthog.suite.ts");

function rootWith(...tests) {
  const contract = { requires: "capture_v1", categories: { all: { tests } } };
  return workspace({ "contracts/own_tests.yaml": stringify(contract, { aliasDuplicateObjects: false }) }).folder;
}

const load = (...tests) => loadSuite(SUITE, { root: rootWith(...tests) });

test.each([
  ["an unknown step", [INIT, step("identify"), ONCE], "identify"],
  ["an unknown assertion", [INIT, CAPTURE, ONCE, step("assert_polite")], "assert_polite"],
  ["an unknown parameter", [INIT, CAPTURE, step("assert_request_count", { expected: 1, within: 2 })], '"within"'],
  ["a test with no assertion", [INIT, CAPTURE], "an assertion"],
  ["a call after an assertion on requests", [INIT, ONCE, CAPTURE], "before the assertions"],
  ["a wait after an assertion on requests", [INIT, ONCE, step("wait", { duration_ms: 1 })], "before the assertions"],
  ["an untrue claim about a reply", [INIT, CAPTURE, step("assert_v1_retry_after_present")], "does not hold"],
  [
    "two counts of flags",
    [INIT, ...[1, 2].map((expected) => step("assert_flags_request_count", { expected }))],
    "once",
  ],
  ["a host", [step("init", { host: "{{otherUrl}}" }), ONCE], '"host"'],
  ["a redirect", [replying({ status_code: 307, headers: { Location: "/other" } }), INIT, ONCE], '"Location"'],
])("refuses %s, at its place", async (_, steps, cause) => {
  const { message } = await load({ name: "only", steps }).catch((error) => error);
  expect(message).toMatch(/own_tests\.yaml:\d+:\d+/);
  expect(message).toContain(cause);
});

test("leaves out a test for browsers, and says so", async () => {
  const steps = [INIT, CAPTURE, ONCE];
  const { cases, warnings } = await load({ name: "kept", steps }, { name: "web", sdk_types: ["client"], steps });
  expect(cases.map(({ id }) => id)).toEqual(["own/all/kept"]);
  expect(warnings.join()).toContain("own/all/web is left out");
});

const FLUSH = step("flush");
const V1 = "/i/v1/analytics/events";
const secondsAgo = (seconds) => new Date(Date.now() - seconds * 1000).toISOString();
const batchOf = (...uuids) => ({ batch: uuids.map((uuid) => ({ uuid })) });

/** The verdict on a client that posts one request. */
async function verdictOf(steps, [path, json, headers]) {
  const calls = async (input, { url }) => {
    await (await fetch(url + path, { method: "POST", headers, body: JSON.stringify(json) })).text();
    return input.calls.map(() => null);
  };
  const subject = { name: "by-hand", features: ["capture_v1"], kinds: { calls } };
  const { report } = await run({ suite: SUITE, root: rootWith({ name: "only", steps }), subject });
  return report.results[0].verdict;
}

const stamped = (timestamp) => [V1, { batch: [{ uuid: "a", timestamp }] }];

test.concurrent.for([
  [
    "a batch that the test's results do not fit",
    [replying({ v1_event_results: ["drop", "drop"] }), INIT, CAPTURE, CAPTURE, FLUSH, ONCE],
    [V1, batchOf("a", "b")],
    [V1, batchOf("a")],
  ],
  [
    "a request for flags in place of the one batch",
    [replying({ status_code: 400 }), INIT, CAPTURE, FLUSH, step("assert_sdk_did_not_retry")],
    [V1, batchOf("a")],
    ["/flags", {}],
  ],
  [
    "a day that its month lacks",
    [INIT, CAPTURE, FLUSH, step("assert_event_field_is_rfc3339", { field: "timestamp" })],
    stamped("2024-02-29T00:00:00Z"),
    stamped("2025-02-29T00:00:00Z"),
  ],
])("fails %s", async ([, steps, right, wrong], { expect }) => {
  expect([await verdictOf(steps, right), await verdictOf(steps, wrong)]).toEqual(["pass", "fail"]);
});

test("fails a batch that was created long before it was sent, though both times are near the run", async () => {
  const headers = { "PostHog-Request-Timestamp": secondsAgo(-60) };
  const aged = (seconds) => [V1, { ...batchOf("a"), created_at: secondsAgo(seconds - 60) }, headers];
  const steps = [INIT, CAPTURE, FLUSH, step("assert_v1_created_at_recent", { max_age_seconds: 100 })];
  expect([await verdictOf(steps, aged(90)), await verdictOf(steps, aged(110))]).toEqual(["pass", "fail"]);
});

test("lets no timer send the batch that flush_at must send", async () => {
  const steps = [step("init", { flush_at: 1 }), CAPTURE, step("wait", { duration_ms: 1000 }), ONCE];
  const { cases } = await load({ name: "only", steps });
  expect(Number(cases[0].input.init.flush_interval_ms)).toBeGreaterThan(30_000);
});
