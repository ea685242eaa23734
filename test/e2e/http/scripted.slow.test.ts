import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../../src/api/adapter.ts";
import { loadSuite, printReport, run } from "../../../src/api/index.ts";
import { workspace } from "../../support/invigil.ts";
import { script, suiteOf, trial } from "../../support/subjects.ts";
import { retryingClient } from "./client.ts";

const saved = (suite, files = {}) => workspace({ "suite.json": suite, ...files }).path("suite.json");
const ask = async (suite, echo, options = {}) =>
  (await run({ suite, subject: { name: "client", kinds: { echo } }, ...options })).report;
const verdicts = ({ results }) => results.map(({ verdict, reason }) => reason ?? verdict);
const get = async (url, headers = {}) => (await fetch(url, { headers, redirect: "manual" })).text();
const scripted = (id, http, rest = {}) => ({ id, http, expect: { any: true }, ...rest });

describe("in this process", () => {
  test("a subject that opens no socket fails every case that expects a request", async () => {
    const cases = [
      scripted("default", { replies: [{}] }),
      scripted("list", { replies: [{}], requests: [{}] }),
      scripted("each", { otherwise: {}, requests: { $each: { method: "GET" } } }),
      scripted("contains", { otherwise: {}, requests: { $contains: {} } }),
      scripted("turns", { replies: [{}] }, { turns: [{ expect: { any: true } }] }),
      scripted("none", { replies: [{}], requests: [] }),
    ];
    expect(verdicts(await ask(saved(suiteOf(cases)), () => 1))).toEqual([...Array(5).fill("mismatch"), "pass"]);
  });

  test("addresses work in inputs, replies and oracles, and the other origin is told apart", async () => {
    const http = {
      replies: [{ body: "{{otherUrl}}/next" }, { body: "{{url}} {{{{url}}" }],
      requests: [
        { origin: "main", query: { page: 2 }, headers: { "X-Key": "dummy" } },
        { origin: "other", path: "/next", headers: { "X-KEY": { $absent: true } } },
      ],
    };
    const suite = saved(suiteOf([{ id: "a", input: "{{url}}/?page=2", http, expect: { value: "{{url}} {{{{url}}" } }]));
    const follow = (headers) => async (input) => get(await get(input, { "x-key": "dummy" }), headers);
    expect(verdicts(await ask(suite, follow({})))).toEqual(["pass"]);
    const [{ http: kept }] = (await ask(suite, follow({ "x-key": "dummy" }))).results;
    expect(kept.failedParts).toEqual([{ pointer: "/1/headers/x-key", expected: { $absent: true }, actual: "dummy" }]);
  });

  test("a saved value reaches later turns and the requests, and a failed save ends the conversation", async () => {
    const conversation = {
      id: "a",
      http: { replies: [{}], requests: [{ path: "/items/{{id}}" }] },
      expect: { matches: { id: { $save: "id" } } },
      turns: [{ input: "{{id}}", expect: { error: { data: { id: "{{id}}" } } } }],
    };
    const suite = saved(suiteOf([conversation]));
    const subject =
      (opening) =>
      async (id, { url, turn }) => {
        if (turn === 0) return opening;
        await get(`${url}/items/${id}`);
        throw new Refusal("Gone", "", { id });
      };
    expect(verdicts(await ask(suite, subject({ id: 7 })))).toEqual(["pass"]);
    expect((await ask(suite, subject({}))).results).toMatchObject([{ verdict: "fail", turn: 0, notReached: 1 }]);
  });

  test("a report keeps no port, time, saved value or credential that the failure doesn't turn on", async () => {
    const first = { headers: { "x-id": { $save: "id" } } };
    const suite = saved(
      suiteOf([
        scripted("wait", { replies: [{}, {}], requests: [first, { waited: { $min: 60 } }] }),
        scripted("whole", { otherwise: {}, requests: [{ headers: { $not: {} } }, { $not: {} }] }),
        scripted("list", { otherwise: {}, requests: { $contains: { method: "PUT" } } }),
        scripted("host", { otherwise: {}, requests: [first, { headers: { host: "elsewhere" } }] }),
        scripted("answer", { replies: [{}, {}], requests: [first, {}] }, { expect: { value: 0 } }),
      ]),
    );
    const client = async (_, { url }) => {
      const id = randomUUID();
      for (const path of ["/", `/${id}`]) await get(url + path, { "x-id": id, authorization: "dummy-secret" });
      return { url, port: Number(new URL(url).port), note: `port=${new URL(url).port}` };
    };
    const [one, two] = [await ask(suite, client), await ask(suite, client)];
    expect(verdicts(one)).toEqual(Array(5).fill("mismatch"));
    const saving = ({ results }) => [results[0], ...results.slice(3)];
    expect(saving(one)).toEqual(saving(two));
    expect(printReport(one)).not.toMatch(/dummy-secret|127\.0\.0\.1:\d/);
    expect(one.results[0].http).toEqual({
      requests: [
        { method: "GET", path: "/" },
        { method: "GET", path: "/{{id}}" },
      ],
      replies: [{ status: 200 }, { status: 200 }],
      failedParts: [{ pointer: "/1/waited", expected: { $min: 60 }, withheld: true }],
    });
  });

  test("a test on a whole query or object keeps none of its members", async () => {
    const patterns = [
      { query: { $not: { page: 1 } } },
      { headers: { $anyOf: [{ a: "b" }] } },
      { json: { $anyOf: [{ a: 1 }] } },
      { json: { users: { $contains: { name: "b" } } } },
      { json: { tags: { $contains: "b" } } },
    ];
    const suite = saved(suiteOf(patterns.map((one, at) => scripted(`c${at}`, { replies: [{}], requests: [one] }))));
    const key = "dummy-secret";
    const body = JSON.stringify({ users: [{ name: "a", key }], tags: ["a"] });
    const post = (url) => fetch(`${url}/?page=1&key=${key}`, { method: "POST", headers: { key }, body });
    const report = await ask(suite, async (_, { url }) => (await post(url)).text());
    const parts = report.results.map(({ http }) => http.failedParts[0]);
    expect(parts.map(({ withheld, actual }) => withheld ?? actual)).toEqual([true, true, true, true, ["a"]]);
    expect(printReport(report)).not.toContain(key);
  });

  test("a failing sameAs keeps no address, folder or saved value of the other case", async () => {
    const other = { id: "a", input: 1, http: {}, folder: true, expect: { matches: { id: { $save: "id" } } } };
    const suite = saved(suiteOf([{ id: "b", expect: { sameAs: "a" } }, other]));
    const client = (input, { url, folder }) => (input ? { id: randomUUID(), url, folder } : {});
    const [result] = (await ask(suite, client)).results;
    expect(result.other).toEqual({ value: { id: "{{id of a}}", url: "{{url of a}}", folder: "{{folder of a}}" } });
  });

  test("a saved value too long for a $regex fails its case alone, even under $not", async () => {
    const saving = (id, input, pattern) => ({ id, input, expect: { matches: [{ $save: "v" }, pattern] } });
    const long = Array(2).fill("a".repeat(100_000));
    const cases = [
      saving("plain", long, { $regex: "^{{v}}" }),
      saving("negated", long, { $not: { $regex: "^{{v}}" } }),
      saving("long once it is encoded", ["語".repeat(4000), "a".repeat(40_000)], 0),
      saving("short", ["a", "a"], { $regex: "^{{v}}" }),
    ];
    const report = await ask(saved(suiteOf(cases)), (input) => input);
    expect(verdicts(report)).toEqual(["mismatch", "mismatch", "mismatch", "pass"]);
    expect(report.results[1].note).toContain("too long");
  });

  test("each round gets a fresh server, and an address in the answer is not taken for flakiness", async () => {
    const urls = new Set();
    const kinds = { echo: async (_, { url }) => urls.add(url) && (await get(url)) + url };
    const suite = saved(suiteOf([scripted("a", { replies: [{}] })]));
    const { report, warnings } = await run({ suite, subject: { name: "client", kinds }, repeat: 3 });
    expect([verdicts(report), urls.size, warnings]).toEqual([["pass"], 3, []]);
  });

  test("a client that retries for ever times out, and its later requests count for no other case", async () => {
    const suite = saved(
      suiteOf([scripted("a", { otherwise: {}, requests: [{}] }, { input: 1 }), scripted("b", { requests: [] })]),
    );
    let isOver = false;
    const client = async (input, { url }) => {
      while (input && !isOver) await Promise.allSettled([get(url), sleep(5)]);
      return sleep(20, null);
    };
    const report = await ask(suite, client, { timeout: 0.5 });
    isOver = true;
    expect(verdicts(report)).toEqual(["timeout", "pass"]);
    expect(report.results[0].http).toEqual({ requests: [], replies: [], otherwise: { status: 200 } });
  });

  test("a subject that breaks a limit fails, whatever it answers", async () => {
    const suite = saved(suiteOf([scripted("a", { requests: [] })]));
    const client = (_, { url }) => get(url, { a: "a".repeat(70_000) }).catch(() => null);
    expect(verdicts(await ask(suite, client))).toEqual(["protocol"]);
  });

  test("check() serves a script, and says how long the client waited", async () => {
    const suite = await loadSuite(
      saved(suiteOf([scripted("a", { replies: [{}, {}], requests: [{}, { waited: { $min: 60 } }] })])),
    );
    await expect(
      suite.check(suite.cases[0], async (_, { url }) => (await get(url)) + (await get(url))),
    ).rejects.toThrow(
      /wrong requests.*✗ 2\. GET \/ after [\d.]+ s +→ 200.*request 2, waited\n.*at least 60\n.*got +[\d.]+ s/s,
    );
  });
});

describe("a module's judge", () => {
  const judged = async (judge, http, calls) => {
    const cases = JSON.stringify([scripted("a", http)]);
    const source = `export default { name: "m", kind: "echo", cases: () => ${cases}, judge: ${judge} };`;
    const client = async (_, { url }) => {
      for (let call = 0; call < calls; call++) await get(`${url}/${call}`);
      return null;
    };
    return verdicts(await ask(workspace({ "m.mjs": source }).path("m.mjs"), client))[0];
  };
  const replies = [{}, {}];

  test.each([
    ["gets the requests", '(c, a, byOracle, [{ path }]) => path === "/0" && byOracle()', { replies }, 2, "pass"],
    ["can reject them", '(c, a, byOracle, [{ path }]) => path === "/1" && byOracle()', { replies }, 2, "mismatch"],
    ["cannot overrule a pattern", "() => true", { replies, requests: [{}, {}] }, 1, "mismatch"],
    ["cannot overrule the count", "(c, a, byOracle, requests) => true", { replies }, 1, "mismatch"],
  ])("%s", async (_, judge, http, calls, verdict) => expect(await judged(judge, http, calls)).toBe(verdict));
});

describe("undefined in a module's pattern", () => {
  const load = (members) => {
    const source = `export default { name: "m", kind: "echo", cases: () => [{ id: "a", ${members} }] };`;
    return loadSuite(workspace({ "m.mjs": source }).path("m.mjs"));
  };

  test.each([
    ["expect: { matches: { user: { id: undefined } } }", "/user/id"],
    ["expect: { allOf: [{ error: { name: undefined } }] }", "/name"],
    ["turns: [{ expect: { matches: [{ $equals: undefined }] } }]", "/0/$equals"],
    ["expect: { value: 1 }, http: { requests: [{ waited: { $min: undefined } }] }", "/0/waited/$min"],
  ])("is refused in %s", (members, pointer) => expect(load(members)).rejects.toThrow(`in a pattern, at ${pointer}`));

  test("means an absent member inside $equals", async () => {
    const { cases } = await load("expect: { matches: { $equals: { id: undefined } } }, http: { requests: undefined }");
    expect(cases[0].expect).toEqual({ matches: { $equals: {} } });
  });
});

describe("cutAfter", () => {
  const load = (reply) => loadSuite(saved(suiteOf([scripted("a", { replies: [reply] })])));

  test.each([
    { cutAfter: 0 },
    { body: "é", cutAfter: 2 },
    { json: [1], cutAfter: 3 },
    { bodyBase64: "/w==", cutAfter: 1 },
  ])("is refused where it would cut nothing: %j", (reply) =>
    expect(load(reply)).rejects.toThrow("would send the whole body"),
  );

  test.each([
    { body: "é", cutAfter: 1 },
    { body: "{{url}}", cutAfter: 10 },
    { body: "a", cutAfter: 1, headers: { "Transfer-Encoding": "chunked" } },
  ])("is allowed in %j", async (reply) => expect((await load(reply)).cases).toHaveLength(1));
});

describe("imported data", () => {
  const imported = (rule, ...records) =>
    saved(suiteOf(undefined, { import: [{ files: "data.json", each: "/{t}", ...rule }] }), { "data.json": records });
  const bind = (field) => `\${t.${field}}`;

  test("in a pattern stands for $equals, and may be a test's argument", async () => {
    const matches = { a: bind("a"), n: { $min: bind("n"), $not: { $anyOf: bind("list") } } };
    const { cases } = await loadSuite(
      imported({ input: bind("n"), expect: { matches } }, { a: { $min: 0 }, n: 1, list: [{}] }),
    );
    expect(cases[0].expect.matches).toEqual({
      a: { $equals: { $min: 0 } },
      n: { $min: 1, $not: { $anyOf: [{ $equals: {} }] } },
    });
  });

  test("may be the script, and is not searched for names", async () => {
    const rule = {
      input: { to: "{{url}}/", text: bind("text") },
      http: { replies: bind("replies"), requests: [{ body: bind("text") }] },
      expect: { value: bind("text") },
    };
    const suite = imported(rule, { text: "{{url}} {{x}}", replies: [{ body: "{{url}} {{x}}" }] });
    const post = async ({ to, text }) =>
      text === "{{url}} {{x}}" && (await fetch(to, { method: "POST", body: text })).text();
    expect(verdicts(await ask(suite, post))).toEqual(["pass"]);
  });

  test("from a source is not searched either, but a mutation is", async () => {
    const source = { path: "f.json", mutations: [{ path: "/to", replacement: "{{url}}" }] };
    const suite = saved(suiteOf([scripted("a", {}, { source, expect: { value: ["{{{{x}}", "{{url}}"] } })]), {
      "f.json": { text: "{{x}}" },
    });
    expect(verdicts(await ask(suite, ({ text, to }) => [text, to]))).toEqual(["pass"]);
  });
});

test.each([
  ["requests:\n        - { header: {} }", ':8:13  case "a" has the unknown member "header"'],
  ["replies:\n        - { body: '{{uri}}' }", ':8:13  case "a" uses the unknown name {{uri}}'],
  ["replies:\n        - { json: 1, body: a }", ':8:11  an item of "replies" has more than one of'],
  ["otherwise: {}", ':7:7  case "a" has only "otherwise"'],
  ["replies: []\n      otherwise: {}", ':8:7  case "a" has only "otherwise"'],
  ["replies:\n        - { drop: true, status: 500 }", 'has "drop"'],
  ['replies:\n        - { headers: { A: "a\\nb" } }', "one line of Latin-1"],
  ["replies:\n        - { headers: { a b: c } }", "cannot be a header's name"],
])("a mistake in a script is refused at its line: %j", async (part, message) => {
  const text = `format: invigil/suite@1\nname: s\nkind: k\ncases:\n  - id: a\n    http:\n      ${part}\n    expect: { any: true }`;
  await expect(loadSuite(workspace({ "s.yaml": text }).path("s.yaml"))).rejects.toThrow(message);
});

describe("a process", () => {
  const retry = (id, input = {}) =>
    scripted(id, { replies: [{ status: 503 }, { body: id }] }, { input, expect: { value: id } });

  test("that crashes costs one case, and the others are asked again on fresh servers", async () => {
    const cases = [retry("a"), retry("b", { crash: true }), retry("c"), retry("d")];
    expect((await trial(cases, retryingClient())).notPassed).toEqual({ b: "crash" });
  });

  test("per case finds the address in INVIGIL_URL", async () => {
    const source = 'require("node:http").get(process.env.INVIGIL_URL, (reply) => reply.pipe(process.stdout));';
    const cases = [scripted("a", { replies: [{ body: "hi" }] }, { expect: { value: "hi" } })];
    expect((await trial(cases, source, ["--transport", "exec"])).verdicts).toEqual({ a: "pass" });
  });

  test("is asked a conversation whose waits are judged with nothing else in flight", async () => {
    const turns = [{ input: "turn", expect: { value: 0 } }];
    const http = { requests: { $length: 0, $each: { waited: { $min: 1 } } } };
    const cases = ["a", "b"].map((id) => scripted(id, http, { input: "open", turns }));
    const counting = script(`if (r.input === "open") open++; if (r.last) return say({ value: --open });`, {
      before: "let open = 0;",
    });
    expect((await trial(cases, counting)).verdicts).toEqual({ a: "pass", b: "pass" });
  });
});

describe("other commands", () => {
  const answering = (body) => ({ id: body, http: { replies: [{ body }] }, expect: { value: body } });
  const cases = [answering("a"), answering("{{url}}")];
  const files = () => workspace({ "suite.json": suiteOf(cases), "subject.cjs": retryingClient() });

  test("audit takes one input under two scripts for neither a contradiction nor a duplicate", async () => {
    const { status, output } = await files().invigil(["audit", "suite.json"]);
    expect([status, output.includes("{{url}}")]).toEqual([0, false]);
  });

  test("compare says that it cannot vary a scripted case", async () => {
    const subject = ["--subject", "node subject.cjs"];
    const { status, output } = await files().invigil(["compare", "suite.json", ...subject, ...subject]);
    expect([status, output]).toEqual([2, expect.stringContaining("cannot vary")]);
  });

  test("record never puts an address in place of its name", async () => {
    const space = files();
    space.write("suite.json", suiteOf([...cases, { ...answering("{{url}}/x"), expect: { value: "{{url}}/y" } }]));
    await space.invigil(["record", "suite.json", "--update", "--", "node", "subject.cjs"]);
    expect(space.json("suite.json").cases.map((each) => each.expect.value)).toEqual(["a", "{{url}}", "{{url}}/x"]);
  });
});
