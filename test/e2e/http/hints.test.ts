import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { suiteOf } from "../../support/subjects.ts";

const ADAPTER = `import { Refusal, serve } from "invigil/adapter";
serve({ name: "client", kinds: { echo() { throw new Refusal("Own", "", { status: 500 }); } } });`;

test.each([
  ["is given where a pattern wants another name", { expect: { error: { name: "HttpError" } } }, true],
  ["is not given where only the data is wrong", { expect: { error: { name: "Own", data: { status: 404 } } } }, false],
  ["is not given after wrong requests", { http: { replies: [{}] }, expect: { error: "HttpError" } }, false],
])("the advice to map error names %s", async (_, testCase, advised) => {
  const project = workspace({ "suite.json": suiteOf([{ id: "a", ...testCase }]), "adapter.mjs": ADAPTER });
  const { status, output } = await project.invigil(["run", "suite.json", "--", "invigil", "serve", "adapter.mjs"]);
  expect(status, output).toBe(1);
  expect(output.includes("its own names for errors"), output).toBe(advised);
});

test("show --request says that a scripted case's lines lack the server's address", async () => {
  const cases = [
    { id: "scripted", http: { replies: [{}] }, expect: { any: true } },
    { id: "plain", expect: { any: true } },
  ];
  const project = workspace({ "suite.json": suiteOf(cases) });
  const show = (id) => project.invigil(["show", "suite.json", id, "--request"]);
  const [scripted, plain] = await Promise.all([show("scripted"), show("plain")]);
  expect(scripted.stdout).toBe(plain.stdout);
  expect(scripted.stderr).toContain("--timeout 0");
  expect(plain.stderr).toBe("");
});
