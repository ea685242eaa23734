import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { workspace } from "../../support/invigil.ts";
import { script, trial } from "../../support/subjects.ts";
import { resultsOf, yaml } from "./scripts.ts";

const asyncSubject = (handler, options) =>
  script(
    `(${handler})(r).then((value = null) => say({ value }), (error) => say({ fault: String(error) })); return true;`,
    options,
  );

describe("under concurrency", () => {
  /** Gives its answer only once so many cases have begun, so that it passes only if they overlap. */
  const meeting = (concurrency) =>
    asyncSubject(
      `async ({ input, url }) => {
        if (url) await fetch(url);
        if (input === "hang") await new Promise(() => setInterval(() => {}, 1000));
        if (input !== "meet") return;
        if (++waiting === 3) allHere();
        await met;
      }`,
      {
        greeting: { concurrency },
        before: "let waiting = 0, allHere; const met = new Promise((resolve) => (allHere = resolve));",
      },
    );
  const three = (rest) =>
    yaml([1, 2, 3].map((n) => `- { id: c${n}, input: meet, expect: { any: true }, ${rest} }`).join("\n"));

  test.each([
    ["a timeout", "timeout: 20"],
    [
      "a judged wait",
      "turns: [{ expect: { any: true } }], http: { replies: [{}, {}], requests: [{}, { waited: { $min: 0 } }] }",
    ],
  ])("cases with %s overlap", async (_, rest) => {
    expect((await trial(three(rest), meeting(3))).verdicts).toEqual({ c1: "pass", c2: "pass", c3: "pass" });
  });

  test("no case is judged between the turns of a timed one, which would seem to have waited", async () => {
    const events = [];
    const shared = { expect: { any: true }, http: { quiet: 0 } };
    const suite = {
      name: "s",
      kind: "k",
      cases: () => [
        { id: "timed", input: 500, turns: [{ input: 0, expect: { any: true } }], ...shared },
        { id: "plain", input: 0, ...shared },
      ],
      judge(_case, _answers, byOracle) {
        events.push("judged");
        return byOracle();
      },
    };
    await resultsOf(suite, (input) => sleep(input).then(() => events.push("answered")), { concurrency: 2 });
    expect(events).toEqual(["answered", "answered", "answered", "judged", "judged"]);
  });

  test("they do not overlap further than the greeting says", async () => {
    expect((await trial(three("timeout: 0.5"), meeting(2))).verdicts).toEqual({
      c1: "timeout",
      c2: "timeout",
      c3: "timeout",
    });
  });

  test("a case that a neighbour held up is asked again alone, and nothing fails", async () => {
    const blocking = asyncSubject(
      "async ({ input }) => { await new Promise((resolve) => setTimeout(resolve, 10)); sleep(input); }",
      { greeting: { concurrency: 2 } },
    );
    const cases =
      "- { id: blocks, input: 3000, expect: { any: true } }\n- { id: quick, input: 0, timeout: 1.5, expect: { any: true } }";
    expect(await trial(yaml(cases), blocking)).toMatchObject({
      status: 0,
      verdicts: { blocks: "pass", quick: "pass" },
    });
  });

  test("a case outlasts its own timeout while its neighbours keep the process busy", async () => {
    const late = asyncSubject(
      `async ({ input, url }) => url ? void (await (await fetch(url)).text()) : new Promise((resolve) => setTimeout(resolve, input))`,
      { greeting: { concurrency: 2 } },
    );
    const cases = `
- { id: busy, http: { replies: [{ body: ${"x".repeat(250)}, chunkBytes: 1 }] }, expect: { any: true } }
- { id: late, input: 2000, timeout: 0.5, expect: { any: true } }`;
    expect((await trial(yaml(cases), late)).verdicts).toEqual({ busy: "pass", late: "timeout" });
  });
});

test("a client that polls a route without $max for ever times out", async () => {
  const polling = asyncSubject("async ({ url }) => { for (;;) await (await fetch(url)).text(); }");
  const cases =
    "- { id: a, timeout: 1, http: { replies: [{ times: { $min: 1 }, delay: 0.05 }] }, expect: { any: true } }";
  const { verdicts, stdout } = await trial(yaml(cases), polling);
  expect(verdicts).toEqual({ a: "timeout" });
  expect(stdout).toContain("No answer came within 1 s");
});

test("a restart does not pass for hanging up", async () => {
  const opening = asyncSubject(`async ({ input, url }) => { if (input) globalThis.kept = await fetch(url); }`);
  const cases = `
- id: a
  input: true
  turns: [{ restart: true }, { input: false, expect: { any: true } }]
  http: { replies: [{ then: hold }], requests: [{ hungUp: true }] }`;
  const { report } = await trial(yaml(cases), opening);
  expect(report.results[0].http.failedParts).toEqual([{ pointer: "/0/hungUp", expected: true, actual: false }]);
});

describe("record", () => {
  const recording = async (cases, handler) => {
    const space = workspace({ "s.yaml": yaml(cases), "subject.cjs": asyncSubject(handler) });
    const command = (name) => space.invigil([name, "s.yaml", "--", "node", "subject.cjs"]);
    const { stdout } = await command("record");
    return { stdout, written: parse(space.read("s.yaml")).cases[0], status: (await command("run")).status };
  };

  test("writes a form, the turn, a hang-up and the wait for a date", async () => {
    const cases = `
- id: a
  input: post
  turns: [{ input: listen }]
  http:
    replies:
      - { when: { form: { id: { $save: id } } }, headers: { Retry-After: { dateIn: 0.1 } }, body: "{{id}}" }
      - { when: { path: /events }, then: hold }`;
    const client = `async ({ input, url }) => {
      if (input === "post") return (await fetch(url, { method: "POST", body: new URLSearchParams({ id: crypto.randomUUID(), a: "b" }) })).text();
      await new Promise((resolve) => setTimeout(resolve, 150));
      await new Promise((resolve) => require("node:http").get(url + "/events", (response) => response.destroy().on("close", resolve)));
    }`;
    const { written, status } = await recording(cases, client);
    expect(written.expect).toEqual({ value: "{{id}}" });
    expect(written.http.requests).toMatchObject([
      { method: "POST", form: { id: { $type: "string" }, a: "b" }, turn: 0 },
      { path: "/events", turn: 1, hungUp: true, waited: { $min: 0.1 } },
    ]);
    expect(status).toBe(0);
  });

  test("does not fix the number of requests that a route leaves free", async () => {
    const { written, status } = await recording(
      "- { id: a, http: { replies: [{ times: { $min: 1 } }] } }",
      "async ({ url }) => (await fetch(url)).status",
    );
    expect([written.expect, written.http.requests, status]).toEqual([{ value: 200 }, undefined, 0]);
  });

  test("does not excuse a route that the reference never takes", async () => {
    const cases =
      "- { id: a, expect: { any: true }, http: { replies: [{ when: { path: / } }, { when: { path: /b } }] } }";
    const { stdout, status } = await recording(cases, "async ({ url }) => (await fetch(url)).status");
    expect([stdout, status]).toEqual([expect.stringContaining("do not fit the script's routes"), 1]);
  });

  test("takes nothing from a client that accepts a bad certificate", async () => {
    const careless = `({ input }) => new Promise((resolve) => require("node:https").get(input, { rejectUnauthorized: false }, (response) => resolve(response.resume().statusCode)))`;
    for (const http of ['"{{url}}", http: { tls: expired', '"{{otherUrl}}", http: { otherTls: expired']) {
      const { written, stdout } = await recording(`- { id: a, input: ${http}, replies: [{}] } }`, careless);
      expect(stdout).toContain("was not seen to refuse the bad certificate");
      expect(written.expect).toBeUndefined();
    }
  });
});
