import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { specCopy } from "./runs.ts";

const BURST = "rate-budget/a costly request uses up the burst";
const CROWD = "rate-budget/four accounts share one host";
const TOGETHER = "rate-budget/three classes arrive together";
const TIMEOUT = "retries/one timeout";
const FLOAT = "serialize/a whole number with a point";
const LETTER = "serialize/a decomposed letter";
const RESUME = "resume/a record ages through a reboot";
const PAUSE = "outbound-governor/the pause in a chat outlives a restart";

const skipAll = ({ id }) => ({ id, outcome: "skip", not_implemented: "budget_request_preemption" });

function runFaulty(tamper, id, spec = specCopy()) {
  return spec.run(spec.faulty(tamper), id ? ["--case", id] : []);
}

test("the relay passes every case when it tampers with nothing", async () => {
  expect((await runFaulty((answer) => answer)).report.counts.pass).toBe(63);
});

describe("skips", () => {
  test("a registered key excuses only the scenario that requires it", async () => {
    const { status, report, failures } = await runFaulty(skipAll);
    expect({ status, ...report.counts }).toMatchObject({ status: 1, pass: 0, gap: 1, fail: 62 });
    expect(new Set(Object.values(failures))).toEqual(new Set(["skip"]));
    expect(failures).not.toHaveProperty([TOGETHER]);
  });

  test.each([
    ["no key", ({ id }) => ({ id, outcome: "skip" })],
    ["another registered key", ({ id }) => ({ id, outcome: "skip", not_implemented: "other" })],
  ])("%s does not excuse that scenario", async (_, tamper) => {
    const spec = specCopy();
    spec.edit("conformance/not-implemented.yaml", "items:", "items:\n  other: { what: Something else. }");
    expect((await runFaulty(tamper, TOGETHER, spec)).failures).toEqual({ [TOGETHER]: "skip" });
  });

  test("the required key does not once it has left the registry", async () => {
    const spec = specCopy();
    spec.edit("conformance/not-implemented.yaml", "budget_request_preemption", "other");
    expect((await runFaulty(skipAll, TOGETHER, spec)).failures).toEqual({ [TOGETHER]: "skip" });
  });
});

describe("an answer that is changed in one way", () => {
  const trace = (change) => ({
    retry_trace: [
      {
        attempt: 1,
        classified_as: "funora.transport.timeout",
        retried: true,
        delay_ms: 500,
        reason_code: "backoff",
        ...change,
      },
      { attempt: 2, classified_as: "ok", retried: false, delay_ms: 0, reason_code: "completed" },
    ],
  });
  const changed = (id, change) => runFaulty(`(answer) => ({ ...answer, ...${JSON.stringify(change)} })`, id);

  test.concurrent.each([
    [BURST, { sent: [0, null, "401"] }, "protocol"],
    [BURST, { sent: [false, null, 401] }, "protocol"],
    [CROWD, { sent: [...Array(10).fill(-1), null, null] }, "protocol"],
    [BURST, { sent: [0, null, 401, 600] }, "mismatch"],
    [BURST, { sent: [1, null, 401] }, "mismatch"],
    [BURST, { sent: [0, 0, 401] }, "mismatch"],
    [BURST, { sent: [0, null, 399] }, "mismatch"],
    [BURST, { sent: [0, null, 411] }, "mismatch"],
    [TOGETHER, { served: [0, 1, 2] }, "mismatch"],
    [TOGETHER, { served: null }, "mismatch"],
    [TOGETHER, { sent: [null, null, null] }, "mismatch"],
    [TIMEOUT, { ...trace({ delay_ms: 1001 }), waited_ms: 2000 }, "mismatch"],
    [TIMEOUT, trace({ delay_ms: -1 }), "protocol"],
    [TIMEOUT, trace({ reason_code: "retry_after_header" }), "mismatch"],
    [TIMEOUT, trace({ retried: 1 }), "protocol"],
    [TIMEOUT, trace({ extra: 1 }), "protocol"],
    [TIMEOUT, { retry_trace: [] }, "mismatch"],
    [TIMEOUT, { requests: 3 }, "mismatch"],
    [TIMEOUT, { waited_ms: 499 }, "mismatch"],
    [LETTER, { value: '"cafe\u0301"' }, "mismatch"],
    [LETTER, { value: null }, "protocol"],
    [LETTER, { outcome: "fail" }, "fault"],
    [LETTER, { outcome: "ok" }, "protocol"],
    [LETTER, { not_implemented: "budget_request_preemption" }, "protocol"],
    [RESUME, { steps: [["shipped", "paid"], [], ["shipped"], ["paid"]] }, "mismatch"],
    [RESUME, { value: "a field of another kind" }, "protocol"],
    [PAUSE, { decisions: ["allowed", "allowed", "allowed", "allowed"] }, "mismatch"],
    ["capabilities/orders.refund/начальное", { value: "supported" }, "mismatch"],
    ["capabilities/orders.list/unsupported", { value: "ExperimentalCapabilityError" }, "mismatch"],
    [FLOAT, { outcome: "pass", value: "ValidationError" }, "mismatch"],
    [FLOAT, { outcome: "fail" }, "fault"],
  ])("fails %s with %j as %s", async (id, change, reason) => {
    expect(await changed(id, change)).toMatchObject({ status: 1, failures: { [id]: reason } });
  });

  test.concurrent.each([
    [BURST, { sent: [0, null, 400] }],
    [BURST, { sent: [0, null, 410] }],
    [TIMEOUT, { ...trace({ delay_ms: 1000 }), waited_ms: 1000 }],
    [TIMEOUT, trace({ delay_ms: 0 })],
    [LETTER, { steps: null, not_implemented: null, detail: "" }],
  ])("passes %s with %j", async (id, change) => {
    expect((await changed(id, change)).report.counts.pass).toBe(1);
  });
});

test("a refusal of another class fails", async () => {
  const { failures } = await runFaulty((answer) => ({ ...answer, value: "TypeError" }), FLOAT);
  expect(failures).toEqual({ [FLOAT]: "mismatch" });
});

test("a participant may answer the control with the value that it computed", async () => {
  const tamper = (answer) =>
    answer.outcome === "fail" ? { id: answer.id, outcome: "pass", value: '{"a":1}' } : answer;
  expect((await runFaulty(tamper, FLOAT)).status).toBe(0);
});

test.each([
  ["nothing", (answer) => ({ ...answer, sent: answer.sent.map(() => null) })],
  ["everything", (answer) => ({ ...answer, sent: answer.sent.map(() => 0) })],
])("sending %s does not meet an upper limit", async (_, tamper) => {
  const spec = specCopy();
  spec.edit("conformance/rate-budget.vectors.json", '"refused": [10, 11], ', "");
  expect((await runFaulty(tamper, CROWD, spec)).failures).toEqual({ [CROWD]: "mismatch" });
});

test("two vectors that name only each other must give one value", async () => {
  const spec = specCopy();
  spec.edit("conformance/canonical-form.vectors.json", '"expected": "\\"café\\""', '"same_as": "a decomposed letter"');
  expect((await runFaulty((answer) => answer, LETTER, spec)).status).toBe(0);
  expect((await runFaulty((answer) => ({ ...answer, value: answer.id }), LETTER, spec)).failures).toEqual({
    [LETTER]: "mismatch",
  });
});

describe("the wire", () => {
  test.each([
    ["a second answer", (answer) => [{ ...answer, value: "wrong" }, answer], "twice"],
    ["a repeat of the right answer", (answer) => [answer, answer], "twice"],
    ["an id that was never asked", (answer) => [answer, { ...answer, id: "serialize/other" }], "never"],
  ])("%s fails the run", async (_, tamper, cause) => {
    expect(await runFaulty(tamper, LETTER)).toMatchObject({ status: 1, stdout: expect.stringContaining(cause) });
  });

  test("answers are paired by id, whatever their order", async () => {
    const spec = specCopy();
    const swapping = (answer) => {
      globalThis.held = [answer, ...(globalThis.held ?? [])];
      if (globalThis.held.length === 1)
        setTimeout(() => {
          for (const one of globalThis.held.splice(0)) console.log(JSON.stringify(one));
        }, 50);
      return [];
    };
    expect((await spec.run(spec.faulty(swapping))).report.counts.pass).toBe(63);
  });

  test("a failing exit status after the last answer fails the run", async () => {
    const spec = specCopy();
    const { status, report } = await spec.run(spec.faulty((answer) => answer, "process.exitCode = 3;"));
    expect({ status, problems: report.problems }).toMatchObject({ status: 1, problems: [{ reason: "crash" }] });
  });

  test.each([
    ["crash", (answer, { kind }) => (kind === "resume" ? process.exit(1) : answer)],
    ["timeout", (answer, { kind }) => (kind === "resume" ? [] : answer)],
  ])("a %s costs one case", async (reason, tamper) => {
    const spec = specCopy();
    const { failures, report } = await spec.run(spec.faulty(tamper), ["--timeout", "2"]);
    expect({ failures, pass: report.counts.pass }).toEqual({ failures: { [RESUME]: reason }, pass: 62 });
  });

  test("neither the requests nor the participant's files hold a name, a comment or an oracle", async () => {
    const spec = specCopy();
    const spy = `(answer, request) => {
      const folder = process.env.FUNORA_SPEC_DIR;
      const names = fs.readdirSync(folder, { recursive: true }).filter((name) => name.includes("."));
      const files = names.map((name) => [name.replaceAll("\\\\", "/"), fs.readFileSync(folder + "/" + name, "utf8")]);
      fs.writeFileSync("seen.json", JSON.stringify({ folder, files: Object.fromEntries(files), requests }));
      return answer;
    }`;
    expect((await runFaulty(spy, undefined, spec)).status).toBe(0);
    const { folder, files, requests } = spec.json("seen.json");
    expect(Object.keys(files).sort()).toEqual(
      ["canonical-form", "outbound-governor", "rate-budget", "resume", "retries"].map(
        (stem) => `spec/conformance/${stem}.vectors.json`,
      ),
    );
    expect(Object.values(files).join()).not.toMatch(/"(_|name|why|expected|same_as|refuses_with)"/);
    expect(files["spec/conformance/canonical-form.vectors.json"]).toMatch(/18446744073709551617.*cafe\u0301.*25\.0/);
    expect(new Set(requests.flatMap(Object.keys))).toEqual(
      new Set(["id", "kind", "suite", "vector", "capability", "state", "opted_in"]),
    );
    expect(requests.filter(({ id }) => !/^\d+$/.test(id))).toEqual([]);
    expect(existsSync(folder)).toBe(false);
  });
});
