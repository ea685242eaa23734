// These only load the cases, so no SDK is started.
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { loadSuite } from "../../../dist/index.js";
import { PROJECT, workspace } from "../../support/invigil.ts";

const step = (action, params) => ({ action, params });
const INIT = step("init");
const CAPTURE = step("capture", { distinct_id: "ada", event: "opened" });
const ONCE = step("assert_request_count", { expected: 1 });
const replying = (response) => step("configure_mock_responses", { responses: [response] });

function load(...tests) {
  const contract = { requires: "capture_v1", categories: { all: { tests } } };
  const space = workspace({ "contracts/own_tests.yaml": stringify(contract, { aliasDuplicateObjects: false }) });
  return loadSuite(join(PROJECT, "examples/posthog/posthog.suite.ts"), { root: space.folder });
}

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
