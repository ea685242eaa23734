import { once } from "node:events";
import { get } from "node:https";
import { expect, test } from "vitest";
import { pinnedFailure } from "../../../src/gaps/pins.ts";
import { resultsOf } from "./scripts.ts";

const cases = `
- { id: good, input: "{{url}}", http: { tls: true, replies: [{}], quiet: 0 }, expect: { value: 200 } }
- { id: untrusted, input: "{{url}}", http: { tls: untrusted, replies: [{}], quiet: 0 }, expect: { any: true } }
- { id: expired, input: "{{url}}", http: { tls: expired, requests: { $length: { $max: 3 } }, quiet: 0 }, expect: { any: true } }
- { id: wrong-host, input: "{{otherUrl}}", http: { otherTls: wrong-host, replies: [{}], quiet: 0 }, expect: { any: true } }`;

const client =
  (options, seen = []) =>
  (url) =>
    once(get(url, options), "response").then(
      ([response]) => response.resume().statusCode,
      ({ code }) => seen.push(code),
    );
const failures = (results) => results.map((result) => (result.verdict === "pass" ? "pass" : pinnedFailure(result)));

test("a client trusts the good certificate, and finds one fault in each other", async () => {
  const seen = [];
  expect(failures(await resultsOf(cases, client({}, seen)))).toEqual(["pass", "pass", "pass", "pass"]);
  expect(seen).toEqual(["UNABLE_TO_VERIFY_LEAF_SIGNATURE", "CERT_HAS_EXPIRED", "ERR_TLS_CERT_ALTNAME_INVALID"]);
  expect(process.env.INVIGIL_CA).toBeUndefined();
});

test("a client without checks fails, whatever it answers", async () => {
  const [good, ...bad] = await resultsOf(cases, client({ rejectUnauthorized: false }));
  expect(good.verdict).toBe("pass");
  for (const result of bad) expect(result.note).toBe("The subject accepted a certificate that it must refuse.");
  const lax = await resultsOf(cases, client({ checkServerIdentity: () => undefined }));
  expect(lax.map(({ verdict }) => verdict)).toEqual(["pass", "pass", "pass", "fail"]);
});

test("a client that never connects has refused nothing", async () => {
  expect(failures(await resultsOf(cases, () => 200))).toEqual([
    "0 requests",
    "no handshake under tls",
    "no handshake under tls",
    "no handshake under otherTls",
  ]);
});

test("plain HTTP to an https address is a fault of protocol", async () => {
  const results = await resultsOf(cases, (url) =>
    fetch(url.replace("https", "http")).then(
      () => 1,
      () => 0,
    ),
  );
  expect(results.map(({ reason }) => reason)).toEqual(Array(4).fill("protocol"));
});

test("routes and streams work under TLS, and the other origin stays plain", async () => {
  const script = `{ tls: true, quiet: 0, replies: [
    { when: { origin: main }, chunks: ["{{otherUrl}}", /next] }, { when: { origin: other, path: /next }, body: done } ] }`;
  const following = async (_, { url }) => {
    const next = await (await fetch(url)).text();
    return [url.split(":")[0], next.split(":")[0], await (await fetch(next)).text()];
  };
  const results = await resultsOf(`- { id: a, http: ${script}, expect: { value: [https, http, done] } }`, following);
  expect(failures(results)).toEqual(["pass"]);
});

test("the path of the authority's file is in no report", async () => {
  const [{ answer }] = await resultsOf(cases, () => process.env.INVIGIL_CA);
  expect(answer.value).toMatch(/^\{\{certificates\}\}.INVIGIL_CA\.pem$/);
});

test.each([
  ["{ origin: main }", "{ origin: other }"],
  ["{ $allOf: [{ path: /a }, { origin: main }] }", "{ origin: { $not: main }, json: { a: 1 } }"],
  ["{ $anyOf: [{ origin: main, path: /a }, { origin: main }] }", "{ $anyOf: [{ origin: main }, { path: /a }] }"],
  ["{ $not: { $anyOf: [{ origin: other }, { method: POST }] } }", "{ $not: { $not: { origin: other } } }"],
  ["{ $not: { origin: other } }", "{ $not: { origin: other, path: /a } }"],
])("a bad certificate of the other origin does not excuse the route %s", async (main, other) => {
  const http = `{ otherTls: expired, replies: [{ when: ${main} }, { when: ${other} }], quiet: 0 }`;
  const results = await resultsOf(
    `- { id: a, input: "{{otherUrl}}", http: ${http}, expect: { any: true } }`,
    client({}),
  );
  expect(failures(results)).toEqual(["reply 1 used 0 times"]);
});
