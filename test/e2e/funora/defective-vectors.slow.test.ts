import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import funora from "../../../src/presets/funora/index.ts";
import { refuseMissingParts } from "../../../src/select/missing-parts.ts";
import { load } from "../../../src/suite/load.ts";
import { OUR_SPEC, OURS } from "./participants.ts";
import { specCopy, WITHOUT_RETRIES } from "./runs.ts";

const LEAVES_A_MARK = [process.execPath, "-e", 'require("fs").writeFileSync("started", "")'];

// The file, a text in it, what takes its place, the message, and how far the line named is from the line changed.
test.concurrent.each([
  ["resume", '"runner_protocol": 1', '"runner_protocol": 2', "runner_protocol is 2", 0],
  ["resume", '"runner_protocol": 1', '"runner_protocol": "1"', "runner_protocol must be a number", 0],
  ["resume", '"runner_protocol": 1,', "", "runner_protocol is missing", -2],
  ["resume", '"ttl_ms": 60000,', '"ttl_ms": ,', "expected a JSON value", 0],
  ["resume", '"expected": [["paid", "shipped"], ', '"expected": [', "for each step: 4, and not 3", 0],
  ["resume", '"uptime_s": 90000,', "", "scenarios[0].uptime_s is missing", -2],
  ["resume", '"scenarios": [', '"scenarios": [], "old": [', "scenarios is empty", 0],
  ["canonical-form", '"same_as": "a composed letter"', '"same_as": "nobody"', "names no other", 0],
  ["canonical-form", '"same_as": "a composed letter"', '"same_as": "a decomposed letter"', "names no other", 0],
  ["canonical-form", '"same_as": "a composed letter"', '"note": ""', 'neither "expected" nor "same_as"', -3],
  ["canonical-form", '"refuses_with": "ValidationError"', '"expected": "25"', "must be refused", 0],
  ["canonical-form", '"refuses_with": "ValidationError"', '"note": ""', "refuses_with is missing", -3],
  ["canonical-form", '"input": {"price": 25.0},', "", "serialize.reject[0].input is missing", -2],
  ["canonical-form", '"keys that meet in NFC"', '"a composed letter"', "has the id of an earlier one", -1],
  ["rate-budget", '{"served_in_order": [1, 2, 0]}', '{"at": {}}', "judges nothing", 0],
  ["rate-budget", '"not_before"', '"not_befor"', "not_befor is an unknown key", 0],
  ["rate-budget", '"at": {"0": 0}', '"at": {"3": 0}', "names none of the 3 requests", 0],
  ["rate-budget", '"requires": "budget_request_preemption",', "", 'needs "requires"', -1],
  ["outbound-governor", '"min_interval_per_chat", ', "", "for each send: 4, and not 3", 0],
  ["retries", '"delay_ms": [0, 1000]', '"delay_ms": [1000, 0]', "the least and then the most", 0],
  ["retries", '"delay_ms": [0, 1000]', '"delay_ms": [0]', "the least and then the most", 0],
  ["retries", '"responses": [{}]', '"responses": [{}, {}]', "for each response: 2, and not 1", 1],
  ["capabilities", '"state": "degraded"', '"state": "broken"', "is not a state", 0],
  ["capabilities", '"allowed": true', '"allowed": "yes"', "must be true or false", 0],
  ["capabilities", '"allowed": true', '"allowed": true, "error": "E"', "a call that is allowed", 0],
  ["capabilities", ', "error": "ExperimentalCapabilityError"', "", "error is missing", 0],
  [
    "capabilities",
    '{"state": "supported", "opted_in": true, "allowed": true},',
    "",
    'no row for "supported" with opted_in true',
    -2,
  ],
  ["capabilities", '"branches": [', '"branches": [], "old": [', 'no branch for "supported"', 0],
  ["capabilities", '"check": true', '"check": false', "must be true", 0],
])("%s with %s changed to %s exits 2 before anything starts", async (stem, before, after, message, away) => {
  const spec = specCopy();
  const line = spec.edit(`conformance/${stem}.vectors.json`, before, after);
  const { status, stderr } = await spec.run(LEAVES_A_MARK);
  expect(stderr).toContain(`${stem}.vectors.json:${line + away}:`);
  expect(stderr).toContain(message);
  expect({ status, started: existsSync(spec.path("started")) }).toEqual({ status: 2, started: false });
});

test.each([
  [
    "runner-protocol.yaml:2:1  protocol is 2",
    (spec) => spec.write("spec/conformance/runner-protocol.yaml", "version: 1\nprotocol: 2\n"),
  ],
  [
    "orders.refund.initial is not a state",
    (spec) => spec.edit("capabilities.yaml", "initial: unknown", "initial: maybe"),
  ],
  ["capabilities.yaml  cannot be read", (spec) => rmSync(spec.path("spec/capabilities.yaml"))],
  ["holds none of Funora's vector files", (spec) => rmSync(spec.path("spec"), { recursive: true })],
])("exits 2 with: %s", async (message, spoil) => {
  const spec = specCopy();
  spoil(spec);
  expect(await spec.run(LEAVES_A_MARK)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

describe("a copy whose file on retries has another name", () => {
  const lacking = () => {
    const spec = specCopy();
    renameSync(spec.path("spec/conformance/retries.vectors.json"), spec.path("spec/conformance/Retry.vectors.json"));
    rmSync(spec.path("spec/conformance/not-implemented.yaml"));
    return spec;
  };

  test("is refused, with the selection that would do", async () => {
    const { status, report, stderr } = await lacking().run();
    expect([status, report]).toEqual([2, undefined]);
    expect(stderr).toContain("lacks spec/conformance/retries.vectors.json");
    expect(stderr).toContain(WITHOUT_RETRIES.join(" "));
    expect(stderr).toContain("Retry.vectors.json is not a vector file that this preset knows");
    expect(stderr).toContain("not-implemented.yaml is missing, so no skip is allowed");
  });

  test("gives a partial report under that selection", async () => {
    const { status, report } = await lacking().run(OURS, WITHOUT_RETRIES);
    expect([status, report.counts.pass, report.selection.total]).toEqual([0, 30, 30]);
  });

  test.each([
    [{ shard: "1/2" }, true],
    [{ filter: ["**"] }, true],
    [{ filter: ["*/a*"] }, true],
    [{ filter: ["re*/**"] }, true],
    [{ filter: ["resume/*", "retries/a*"] }, true],
    [{ case: ["retries/a"] }, true],
    [{ tag: ["resume", "retries"] }, true],
    [{ filter: ["resume/*"] }, false],
    [{ filter: ["**"], tag: ["resume"] }, false],
    [{ case: ["resume/*"] }, false],
  ])("under %j is refused: %s", async (selection, isRefused) => {
    const suite = await load(funora(undefined), { root: lacking().folder });
    const check = expect(() => refuseMissingParts(suite, selection));
    if (isRefused) check.toThrow("retries.vectors.json");
    else check.not.toThrow();
  });
});

test("each file's cases have the tag and the ids that the preset gives when that file is missing", async () => {
  const whole = await load(funora(undefined), { root: OUR_SPEC });
  const files = readdirSync(join(OUR_SPEC, "spec/conformance")).filter((name) => name.endsWith(".vectors.json"));
  expect(files).toHaveLength(6);
  for (const file of files) {
    const spec = specCopy();
    rmSync(spec.path(`spec/conformance/${file}`));
    const { byId, missing } = await load(funora(undefined), { root: spec.folder });
    const lost = [...whole.cases].filter(({ id }) => !byId.has(id));
    const prefixes = [...new Set(lost.map(({ id }) => id.replace(/\/.*/s, "/")))];
    const tags = [...new Set(lost.flatMap((testCase) => testCase.tags))];
    expect(missing).toEqual([{ name: `spec/conformance/${file}`, prefixes, tags }]);
  }
});
