import { randomUUID } from "node:crypto";
import { connect } from "node:net";
import { describe, expect, test } from "vitest";
import { defineSuite, loadSuite } from "../../../src/api/index.ts";
import { pinnedFailure } from "../../../src/gaps/pins.ts";
import { explain } from "../../../src/render/explain/explain.ts";
import { workspace } from "../../support/invigil.ts";
import { calling, resultsOf, suiteFile } from "./scripts.ts";

const one = async (input, http, expected = "{ any: true }", handler = calling) =>
  (await resultsOf(`- { id: a, input: ${input}, http: { quiet: 0, ${http} }, expect: ${expected} }`, handler))[0];
const shown = (result) => explain(result, 200).map(({ label, text }) => `${label} ${text}`.trim().replace(/ +/g, " "));

describe("routes", () => {
  const replies = `replies: [
    { when: { path: /flags }, times: { $min: 0 }, json: flags },
    { when: { method: POST, path: /batch }, status: 503 },
    { when: { method: POST, path: /batch }, json: taken } ]`;

  test("a request takes the first reply that fits it and has a use left", async () => {
    const input = "[/flags, [/batch, 1], /flags, [/batch, 1]]";
    expect((await one(input, replies, "{ value: [flags, 503, flags, taken] }")).verdict).toBe("pass");
    expect((await one("[[/batch, 1], [/batch, 1]]", replies)).verdict).toBe("pass");
  });

  test("a failure shows each request's reply, the nearest when, and what was left unused", async () => {
    const result = await one("[/flags, [/batch, 1], /flags, /flags, /batch]", replies);
    expect(shown(result)).toEqual(
      expect.arrayContaining([
        "requests 1. POST /batch → reply 2: 503",
        "✗ 2. GET /batch → 500, since it took no reply; nearest: reply 2 (POST /batch)",
        "✗ 3. (no request) → reply 3 (POST /batch): 200",
        "Further uses of a reply that has no $max may not be listed.",
        "at request 2, method",
        "at the uses of reply 3",
      ]),
    );
    expect(pinnedFailure(result)).toBe('other request 1 method is "GET", reply 3 used 0 times');
    const { case: _, input: __, ...evidence } = await one("[[/batch, 1], /batch]", replies);
    expect(result, "however often the client polled").toMatchObject(evidence);
  });

  test("a request after a route is used up fails the case", async () => {
    const result = await one("[[/batch, 1], [/batch, 1], [/batch, 1]]", replies);
    expect(pinnedFailure(result)).toBe("other request 1 is wrong");
  });

  test.each([
    ["[/a]", "times: 2", "", "fail"],
    ["[/a, /a]", "times: 2", "", "pass"],
    ["[/a, /a, /a]", "times: 2", "", "fail"],
    ["[]", "times: { $max: 2 }", "", "pass"],
    ["[/a, /a, /a]", "times: { $max: 2 }", "", "fail"],
    ["[/a, /a, /a]", "times: { $min: 2 }", "", "pass"],
    ["[/a]", "times: 2", ", requests: { $length: 1 }", "fail"],
    ["[/a, /a, /a]", "times: 2", ", requests: { $length: 3 }", "fail"],
    ["[/a, /a, /a]", "times: 2", ", otherwise: {}, requests: { $length: 3 }", "pass"],
    ["[/a, /a, /b]", "times: 2, when: { path: /a }", ", requests: { $length: 3 }", "pass"],
    ["[/b]", "when: { path: /a }", ", requests: { $length: 1 }", "pass"],
    ["[/a, /b]", "when: { path: /a }", ", otherwise: {}", "fail"],
  ])("%s against { %s }%s is a %s", async (input, reply, rest, verdict) => {
    expect((await one(input, `replies: [{ ${reply} }]${rest}`)).verdict).toBe(verdict);
  });
});

describe("a client that speaks HTTP by hand", () => {
  const sending =
    (text) =>
    async (_, { url }) =>
      (await connect(new URL(url).port, "127.0.0.1").end(text).toArray()).join("").slice(0, 12);

  test("may end its half of the connection before a route answers", async () => {
    const http = "replies: [{ when: { path: /a }, status: 201 }], requests: [{ hungUp: false }]";
    expect((await one("0", http, "{ value: HTTP/1.1 201 }", sending("GET /a HTTP/1.1\r\n\r\n"))).verdict).toBe("pass");
  });

  test("has not used a route if its body never came", async () => {
    const result = await one(
      "0",
      "replies: [{ when: { path: /a } }]",
      undefined,
      sending("PUT /a HTTP/1.1\r\nContent-Length: 2\r\n\r\nx"),
    );
    expect(pinnedFailure(result)).toContain("reply 1 used 0 times");
  });

  test("sees the end of an early reply while it withholds its body", async () => {
    const withholding = async (_, { url }) => {
      const socket = connect(new URL(url).port, "127.0.0.1");
      socket.write("PUT / HTTP/1.1\r\nContent-Length: 2\r\n\r\n");
      return (await socket.toArray()).join("").slice(0, 12);
    };
    expect(
      (await one("0", "replies: [{ early: true, status: 413 }]", "{ value: HTTP/1.1 413 }", withholding)).verdict,
    ).toBe("pass");
  });
});

describe("what a route saves", () => {
  const conversation = (second) => `
- id: a
  input: first
  expect: { value: { "{{event}}": ok } }
  turns: [{ input: "{{event}}", expect: ${second} }]
  http:
    quiet: 0
    replies: [{ when: { json: { id: { $save: event } } }, times: 2, json: { "{{event}}": ok } }]`;
  const sending = async (_, context) => (await calling([["/", { id: randomUUID() }]], context))[0];

  test("is in its reply and in the turns, each of which sees the latest value", async () => {
    const inputs = [];
    const noting = (input, context) => inputs.push(input) && sending(input, context);
    const [result] = await resultsOf(conversation('{ matches: { "{{event}}": ok } }'), noting);
    expect(result.verdict).toBe("pass");
    expect(inputs[1]).toMatch(/^[\da-f-]{36}$/);
  });

  test("is in no report, however often it was saved", async () => {
    const all = [];
    const keeping = async (input, context) => {
      all.push(await sending(input, context));
      return input === "first" ? all[0] : all;
    };
    const [result] = await resultsOf(conversation("{ value: 0 }"), keeping);
    expect(result.answer.value).toEqual([{ "{{event of request 1}}": "ok" }, { "{{event}}": "ok" }]);
  });

  test("must have a value where it is used, or a $not of it could not fail", async () => {
    const http = "replies: [{ when: { query: { id: { $save: id } } }, times: { $min: 0 } }]";
    const result = await one("[]", http, '{ matches: { $not: ["{{id}}"] } }');
    expect(result).toMatchObject({ verdict: "fail", note: "Turn 0 uses {{id}} before a request has saved it." });
  });

  test("another id in its place is not stored, so that a pin can hold", async () => {
    const http = `replies: [{ when: { json: { $save: id } } }, { when: { json: "{{id}}" } }]`;
    const changing = (_, context) =>
      calling(
        [
          ["/", randomUUID()],
          ["/", randomUUID()],
        ],
        context,
      );
    const result = await one("0", `${http}, requests: [{}, { json: "{{id}}" }]`, undefined, changing);
    expect(pinnedFailure(result)).toBe("other request 1 json is wrong");
  });

  test("times holds although the name in its when is saved again later", async () => {
    const http = `requests: { $length: 4 }, replies: [{ when: { path: /new, json: { $save: id } }, times: 2 },
      { when: { path: /use, json: "{{id}}" }, times: 1 }]`;
    expect((await one("[[/new, a], [/use, a], [/use, a], [/new, b]]", http)).verdict).toBe("fail");
  });

  test("a reply takes no request until its names have values", async () => {
    const http = `replies: [{ when: { query: { id: { $not: "{{id}}" } } }, json: second }, { when: { query: { id: { $save: id } } }, json: first }]`;
    expect((await one("['/?id=1', '/?id=2']", http, "{ value: [first, second] }")).verdict).toBe("pass");
  });
});

describe("a module's reply", () => {
  const suiteWith = (reply, http) =>
    defineSuite({
      name: "s",
      kind: "k",
      reply,
      cases: () => [{ id: "a", input: ["/a", ["/sum", 2], "/b"], http, expect: { value: ["A", 3, "B"] } }],
    });
  const sum = (_, { path, json }, earlier) => (path === "/sum" ? { json: json + earlier.length } : undefined);

  test("is asked first, and leaves the other requests to the script", async () => {
    const [result] = await resultsOf(suiteWith(sum, { replies: [{ json: "A" }, { json: "B" }], quiet: 0 }), calling);
    expect(result.verdict).toBe("pass");
  });

  test("takes the place of a route that fits the request, which still counts", async () => {
    const replies = [{ when: { path: "/sum" }, times: 2 }, { json: "A" }, { json: "B" }];
    const [result] = await resultsOf(suiteWith(sum, { replies, quiet: 0 }), calling);
    expect(pinnedFailure(result)).toBe("reply 1 used 1 time");
    expect(shown(result)).toContain("2. POST /sum → computed: 200");
  });

  test("does not let a route be used more often than it may be", async () => {
    const [result] = await resultsOf(
      suiteWith(() => ({ json: 1 }), { replies: [{ when: { method: "GET" } }], quiet: 0 }),
      calling,
    );
    expect(pinnedFailure(result)).toContain("other request 2 is wrong");
  });

  test.each([
    [() => JSON.parse("{"), /the suite's reply threw .*on case "a"/],
    [async () => ({}), /must not be async/],
    [() => ({ staus: 200 }), /unknown key "staus"/],
    [() => ({ chunks: [{ body: "a", turn: 1 }] }), /a turn which never comes/],
  ])("ends the run if it is mistaken (%#)", async (reply, message) => {
    await expect(resultsOf(suiteWith(reply, { quiet: 0 }), calling)).rejects.toThrow(message);
  });
});

describe("forms", () => {
  const posting =
    (body, headers) =>
    async (_, { url }) =>
      (await fetch(url, { method: "POST", body, headers })).status;
  const verdictOf = async (form, handler) =>
    (await one("0", `replies: [{ when: { form: ${form} } }]`, undefined, handler)).verdict;

  test("a URL-encoded body has fields, which are text", async () => {
    const body = new URLSearchParams("a=1&a=x+y&é=%26");
    expect(await verdictOf('{ a: [1, x y], é: "&", b: { $absent: true } }', posting(body))).toBe("pass");
    expect(await verdictOf("{ a: 1 }", posting(body))).toBe("fail");
  });

  test("a multipart body has fields and files, whose bytes are kept", async () => {
    const body = new FormData();
    body.set("note", "é\r\n");
    body.set("file", new Blob([new Uint8Array([255, 0])], { type: "image/png" }), "a.png");
    const form = '{ note: "é\\r\\n", file: { filename: a.png, type: image/png, body: { base64: /wA= } } }';
    expect(await verdictOf(form, posting(body))).toBe("pass");
  });

  test("a part's headers may be in any letter case, and its name in UTF-8", async () => {
    const body = "--b\r\nCONTENT-DISPOSITION: form-data; filename*=odd''x; NAME=\"é\"\r\n\r\nx\r\n--b--\r\n";
    expect(await verdictOf("{ é: x }", posting(body, { "Content-Type": "multipart/form-data; boundary=b" }))).toBe(
      "pass",
    );
  });

  test("a part that is not form-data is no field", async () => {
    const body = '--b\r\nContent-Disposition: attachment; name="a"\r\n\r\nx\r\n--b--\r\n';
    const sent = posting(body, { "Content-Type": "multipart/form-data; boundary=b" });
    expect(await verdictOf("{ a: x }", sent)).toBe("fail");
  });

  test("one that cannot be read does not pass for one that lacks a field", async () => {
    const cut = posting('--b\r\nContent-Disposition: form-data; name="secret"\r\n\r\nx', {
      "Content-Type": "multipart/form-data; boundary=b",
    });
    for (const form of ["{ secret: { $absent: true } }", "{ $not: { secret: x } }", "{ $absent: true }"])
      expect(await verdictOf(form, cut)).toBe("fail");
  });
});

test("an import rule's binding in a when is data, and never a test", async () => {
  const { path } = workspace({
    "data.json": [{ sent: { $absent: true } }],
    "s.yaml": `{ format: invigil/suite@1, name: s, kind: k, import: [{ files: data.json, each: "/{r}", id: a, input: 1,
      http: { tls: true, replies: [{ when: { json: "\${r.sent}" } }] }, expect: { any: true } }] }`,
  });
  const [{ http }] = (await loadSuite(path("s.yaml"))).cases;
  expect(http).toEqual({ tls: true, replies: [{ when: { json: { $equals: { $absent: true } } } }] });
});

test.each([
  ["{ wehn: {} }", /unknown key "wehn"/],
  ["{ json: 1, chunks: [a] }", /"chunks".* cannot stand beside "json"/],
  ["{ chunks: [{ body: a, turn: 1 }] }", /waits for a turn which it lacks/],
  ["{ chunks: [{ delay: 1 }] }", /one of "body" and "bodyBase64"/],
  ["{ chunkBytes: 1 }", /needs a "json"/],
  ["{ when: { turn: 2 } }", /has turn: 2 in a pattern, which can never match/],
  ["{ when: { pth: /a } }", /unknown member "pth"/],
  ["{ when: { hungUp: true } }", /unknown member "hungUp"/],
  ["{ when: { origin: othr } }", /can never match/],
  ["{ when: /a }", /can never match/],
  ["{ when: { json: 1 }, early: true }", /cannot look at the body/],
  ["{ times: 0 }", /"times"/],
  ["{ times: { $min: 3, $max: 2 } }", /\$min above its \$max/],
  ["{ times: { min: 1 } }", /unknown key "min"/],
  ["{ times: { $min: 0 } }, {}", /can never be used/],
  ["{ then: keep }", /"then"/],
  ["{ drop: true, then: hold }", /sends nothing/],
  ["{ body: ab, cutAfter: 1, then: hold }", /in one piece/],
  ['{ body: "{{id}}" }', /unknown name \{\{id\}\}/],
  ["{ headers: { Date: { dateIn: soon } } }", /dateIn/],
])("the reply %s is an error at its line", async (reply, message) => {
  const file = suiteFile(`- id: a\n  expect: { any: true }\n  http:\n    replies: [${reply}]`);
  await expect(loadSuite(file)).rejects.toThrow(new RegExp(`s\\.yaml:8:\\d+.*${message.source}`, "s"));
});
