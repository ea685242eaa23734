import { expect, test, vi } from "vitest";
import { run } from "../../../../src/api/index.ts";
import { parseJson, printJson } from "../../../../src/json/index.ts";
import { maskFor } from "../../../../src/judge/evidence/mask.ts";
import { secretsOf } from "../../../../src/secrets/secrets.ts";
import { workspace } from "../../../support/invigil.ts";

const stored = (id, value, options) => maskFor(new Map([["id", id]]), options).value(value);

test.each([
  [
    "user",
    { id: "user", username: "superuser", user: "no user", at: "/items/user" },
    { id: "{{id}}", username: "superuser", user: "no {{id}}", at: "/items/{{id}}" },
  ],
  [
    "17",
    { owner: "17", count: 17, says: "no item 17.", n: "170 1.17 a17 17:30" },
    { owner: "{{id}}", count: 17, says: "no item {{id}}.", n: "170 1.17 a17 17:30" },
  ],
  [
    1,
    { id: 1, userId: 1, count: 1, at: "/items/1?page=1", half: "1/1" },
    { id: "{{id}}", userId: "{{id}}", count: 1, at: "/items/{{id}}?page=1", half: "1/1" },
  ],
  ["a81f3c9e", { tag: "xa81f3c9ey" }, { tag: "x{{id}}y" }],
])("with %j saved, %j is stored as %j", (id, value, masked) => expect(stored(id, value)).toEqual(masked));

test("a saved value does not cut a secret in two, and is masked whole if it holds one", () => {
  const secrets = secretsOf([{ env: { API_TOKEN: "dummy-17-token" } }]);
  expect(stored("17", "dummy-17-token", { secrets })).toBe("{{secret API_TOKEN}}");
  expect(stored("dummy-17-token/a81f", "is dummy-17-token/a81f", { secrets })).toBe("is {{id}}");
});

test("a stored value lacks the run's folders, and a program's stderr lacks every folder", async () => {
  const value = { path: `${process.cwd()}/lib/a.js`, data: "/usr/lib/a.py", stderr: "/usr/lib/a.py:3: warning" };
  const suite = { name: "s", kind: "k", cases: () => [{ id: "a", input: 1, expect: { value: 1 } }] };
  const { report } = await run({ suite, subject: { name: "s", kinds: { k: () => value } } });
  expect(report.results[0].answer.value).toEqual({
    path: "…/lib/a.js",
    data: "/usr/lib/a.py",
    stderr: "…/a.py:3: warning",
  });
});

test.each([
  ['turn 1: value ["{{id}}","{{secret A_KEY}}"]', "gap"],
  ['turn 1: value ["17","dummy-4f9c2e71"]', "gap"],
  ['turn 1: value ["18","dummy-4f9c2e71"]', "fail"],
])("under the pin %s the verdict is %s, and the report has no secret", async (pin, verdict) => {
  const turns = [{ input: 1, expect: { value: 1 } }];
  const cases = () => [{ id: "a", input: 0, expect: { matches: { $save: "id" } }, turns }];
  const subject = { name: "s", kinds: { k: (turn) => (turn === 0 ? "17" : ["17", process.env.A_KEY]) } };
  const options = { suite: { name: "s", kind: "k", cases }, subject };
  const pins = [{ id: "a", case: (await run(options)).report.results[0].case, failure: pin }];
  const project = workspace({
    "gaps.json": { format: "invigil/gaps@1", gaps: [{ id: "g", reason: "r", cases: ["a"] }], pins },
  });
  process.env.A_KEY = "dummy-4f9c2e71";
  const { report } = await run({ ...options, gaps: project.path("gaps.json") });
  delete process.env.A_KEY;
  expect(report.results[0].verdict).toBe(verdict);
  expect(JSON.stringify(report)).not.toContain("dummy");
});

test("masks the deepest value that an answer may have", () => {
  const nested = (text) => `${'{"a":'.repeat(1999)}["${text}"]${"}".repeat(1999)}`;
  const secrets = secretsOf([{ env: { API_TOKEN: "dummy-17-token" } }]);
  const masked = stored("17", parseJson(nested("dummy-17-token"), { maxDepth: 2000 }), { secrets });
  expect(printJson(masked)).toBe(nested("{{secret API_TOKEN}}"));
});

test("a native report is sealed after masking, and a subject's version is masked", async () => {
  vi.stubEnv("API_KEY", "73519046");
  const nativeReport = (_, [[{ value }]]) => JSON.stringify({ value, length: String(value).length });
  const result = await run({
    suite: { name: "s", kind: "k", cases: () => [{ id: "a", input: 1, expect: { value: 1 } }], nativeReport },
    subject: { name: "s", version: "1+73519046", kinds: { k: () => 73519046 } },
  });
  const native = result.nativeReport;
  vi.unstubAllEnvs();
  expect(JSON.parse(native)).toEqual({ value: "{{secret API_KEY}}", length: 18 });
  expect(result.report.subject.version).toBe("1+{{secret API_KEY}}");
});

test("audit shows no secret that a module put into a case", async () => {
  const cases = '[{ id: "a", input: 1, expect: { value: process.env.API_TOKEN } }]';
  const project = workspace({ "s.mjs": `export default { name: "s", kind: "k", cases: () => ${cases} };` });
  const { output } = await project.invigil(["audit", "s.mjs"], { env: { API_TOKEN: "dummy-4f9c2e71" } });
  expect(output).toContain("{{secret API_TOKEN}}");
  expect(output).not.toContain("4f9c2e71");
});
