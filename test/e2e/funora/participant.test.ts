import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseJson } from "../../../src/json/parse.ts";
import { printJson } from "../../../src/json/print.ts";
import { isArray, isObject, numberFrom } from "../../../src/json/value.ts";
import { exec, workspace } from "../../support/invigil.ts";
import { ask, OUR_SPEC, OURS } from "./participants.ts";
import { specFolder } from "./spec-folder.ts";

async function answerTo(kind, input, env = {}) {
  const { folder, cases } = specFolder([[kind, input]]);
  return (await ask(OURS, folder, cases, env))[0];
}

describe("oracles", () => {
  const ORACLES = ["expected", "same_as", "refuses_with"];
  const KINDS = {
    resume: "resume",
    "rate-budget": "rate_budget",
    retries: "retries",
    "outbound-governor": "outbound_governor",
  };
  const read = (file) => parseJson(readFileSync(join(OUR_SPEC, "spec/conformance", file), "utf8"));
  const cases = [
    ...Object.entries(KINDS).flatMap(([file, kind]) =>
      read(`${file}.vectors.json`).scenarios.map((_, at) => ({ kind, vector: `scenarios[${at}]` })),
    ),
    ...["serialize", "fingerprint"].flatMap((section) =>
      Object.entries({ accept: section, reject: `${section}_refuses` }).flatMap(([list, kind]) =>
        read("canonical-form.vectors.json")[section][list].map((_, at) => ({
          kind,
          vector: `${section}.${list}[${at}]`,
        })),
      ),
    ),
  ];

  test.each([
    ["removed", undefined],
    ["falsified", "wrong"],
  ])("the answers are the same with every oracle %s", async (_, replacement) => {
    const altered = (value) => {
      if (isArray(value)) return value.map(altered);
      if (!isObject(value)) return value;
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, ORACLES.includes(key) ? replacement : altered(item)]),
      );
    };
    const files = readdirSync(join(OUR_SPEC, "spec/conformance")).filter((file) => file.endsWith(".json"));
    const { folder } = workspace(
      Object.fromEntries(files.map((file) => [`spec/conformance/${file}`, printJson(altered(read(file)))])),
    );
    const answers = await ask(OURS, folder, cases);
    expect(answers.map(({ outcome }) => outcome)).toEqual(cases.map(() => "pass"));
    expect(answers).toEqual(await ask(OURS, OUR_SPEC, cases));
  });
});

describe("simultaneous requests", () => {
  const play = (requests) => answerTo("rate_budget", { concurrent: true, requests });

  test("are served by class, and equals in their order", async () => {
    const classes = ["monitoring", "poll", "interactive", "interactive"];
    expect(await play(classes.map((name) => ({ class: name })))).toMatchObject({
      served: [2, 3, 1, 0],
      sent: [0, 0, 0, 0],
    });
  });

  test("do not wait for an urgent one that has yet to arrive", async () => {
    expect(await play([{ at_ms: 10 }, { class: "poll" }])).toMatchObject({ served: [1, 0], sent: [10, 0] });
  });

  test("are overtaken by one that arrives during a wait, and the refused are not served", async () => {
    const poll = { class: "poll" };
    const answer = await play([{ ...poll, cost: 5 }, poll, poll, { at_ms: 100 }, { class: "monitoring" }]);
    expect(answer).toMatchObject({ served: [0, 1, 3, 2], sent: [0, 201, 601, 401, null] });
  });
});

describe("values", () => {
  test.each(["UTC", "Asia/Kathmandu", "America/St_Johns"])("an instant is the same in the time zone %s", async (TZ) => {
    const { value } = await answerTo("serialize", { $instant: "0099-03-01T00:10:00.9999+01:00" }, { TZ });
    expect(value).toBe('{"observed_at":"0099-02-28T23:10:00.999Z"}');
  });

  test("canonical text is its own canonical form", async () => {
    const { value } = await answerTo("serialize", { "e\u0301": [numberFrom("-0"), "\u212b"], 10: 1, 9: 2 });
    expect(value).toBe('{"10":1,"9":2,"\u00e9":[0,"\u00c5"]}');
    expect((await answerTo("serialize", parseJson(value))).value).toBe(value);
  });

  test("the cooldown after a rate limit counts in waited_ms", async () => {
    const answer = await answerTo("retries", { responses: [{ status: 429, retry_after_ms: 1500 }, {}] });
    expect(answer).toMatchObject({ retry_trace: [{ delay_ms: 1500 }, {}], requests: 2, waited_ms: 60_001 });
  });
});

describe("what cannot be computed is a fail that says why, and never a refusal", () => {
  test.each([
    ["serialize_refuses", "\ud800", "lone surrogate"],
    ["serialize_refuses", { $instant: "2027-02-30T00:00:00" }, "not an RFC 3339"],
    ["fingerprint_refuses", { account_id: 1 }, "/account_id"],
    ["resume", { ttl_ms: 1, steps: [] }, "/uptime_s"],
    ["rate_budget", { requests: [{ class: "urgent" }] }, "/requests/0/class"],
    ["rate_budget", { generate: { accounts: 1e6, per_account: 1e6, at_ms: 0, class: "poll" } }, "more than 1000000"],
    ["retries", { responses: [{ status: 500 }] }, "no response for attempt 2"],
    ["capability_initial", { capability: "constructor" }, "not a capability"],
  ])("%s of %j", async (kind, input, cause) => {
    expect(await answerTo(kind, input)).toEqual({ id: "0", outcome: "fail", detail: expect.stringContaining(cause) });
  });

  test.each([
    ["another protocol", '{"runner_protocol":2}', "runner_protocol is 2"],
    ["no such vector", '\ufeff{"runner_protocol":1}', "has no serialize.reject[0]"],
    ["broken JSON", "{", "canonical-form.vectors.json: expected"],
  ])("a file with %s", async (_, text, cause) => {
    const { folder } = workspace({ "spec/conformance/canonical-form.vectors.json": text });
    const answers = await ask(OURS, folder, [{ kind: "serialize_refuses", vector: "serialize.reject[0]" }]);
    expect(answers).toMatchObject([{ outcome: "fail", detail: expect.stringContaining(cause) }]);
  });

  test("an unknown kind, a bad reference, or no FUNORA_SPEC_DIR", async () => {
    const answers = await ask(OURS, OUR_SPEC, [{ kind: "teleport" }, { kind: "resume", vector: "../x" }]);
    answers.push(...(await ask(OURS, "", [{ kind: "resume", vector: "scenarios[0]" }])));
    expect(answers.map(({ outcome, detail }) => `${outcome}: ${detail}`)).toEqual([
      'fail: unknown kind "teleport"',
      'fail: "../x" is not a reference to a vector',
      expect.stringContaining("fail: FUNORA_SPEC_DIR is not set"),
    ]);
  });
});

test("a line that is not a case is named on stderr, and the next is answered", async () => {
  const input = '\ufeff\r\nnonsense\r\n{"id":"x","kind":"capability_initial","capability":"orders.get"}';
  expect(await exec(OURS[0], [OURS[1]], { input })).toMatchObject({
    status: 2,
    stdout: '{"id":"x","outcome":"pass","value":"supported"}\n',
    stderr: expect.stringContaining("line 2 of the input is not a case"),
  });
});
