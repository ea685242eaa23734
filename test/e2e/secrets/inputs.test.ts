import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { script, suiteOf } from "../../support/subjects.ts";

const VALUE = "dummy-4f9c2e71";
const env = { API_TOKEN: VALUE };
const configOf = (subject) => ({
  format: "invigil/config@1",
  suites: ["s.mjs"],
  subjects: { a: { command: "node a.cjs", ...subject } },
});

test.each([
  ["API_TOKEN", {}],
  ["TENANT", { secrets: ["TENANT"] }],
])("a case id that holds %s is refused", async (name, subject) => {
  const space = workspace({
    "s.mjs": `export default { name: "s", kind: "k", cases: () => [{ id: process.env.${name}, input: 1, expect: { value: 1 } }] };`,
    "a.cjs": script(),
    "invigil.yaml": configOf(subject),
  });
  const { status, output } = await space.invigil(["run"], { env: { [name]: VALUE } });
  expect([status, output]).toEqual([2, expect.stringContaining(`"{{secret ${name}}}" holds a secret`)]);
  expect(output).not.toContain(VALUE);
});

test("a case id that comes from a file's name may have the value of a variable", async () => {
  const rule = { files: "optional.json", each: "/{t}", input: "${t}", expect: { value: 1 } };
  const space = workspace({
    "s.json": { format: "invigil/suite@1", name: "s", kind: "k", import: [rule] },
    "optional.json": [1],
    "a.cjs": script(),
    "invigil.yaml": { ...configOf({ secrets: ["TENANT"] }), suites: ["s.json"] },
  });
  const env = { CLIENT_AUTH: "optional" };
  expect((await space.invigil(["list", "s.json"], { env })).output).toContain("optional");
  expect(await space.invigil(["run"], { env })).toMatchObject({ status: 0 });
});

test.each([`TOKEN=${VALUE}`, { [`TOKEN=${VALUE}`]: null }])("the error for env: %j has no secret", async (given) => {
  const { stderr } = await workspace({ "invigil.yaml": configOf({ env: given }) }).invigil(["run"]);
  expect(stderr).toContain("TOKEN={{secret TOKEN}}");
  expect(stderr).not.toContain(VALUE);
});

test("a stored report's secret is neither shown nor published", async () => {
  const space = workspace({
    "s.json": suiteOf([{ id: "a", input: 1, expect: { value: 1 } }]),
    "good.cjs": script(),
    "bad.cjs": script(`return say({ value: "${VALUE}" });`),
  });
  for (const name of ["good", "bad"])
    await space.invigil(["run", "s.json", "--report", `${name}.json`, "--", "node", `${name}.cjs`]);
  expect(space.read("bad.json")).toContain(VALUE);
  const shown = async (...args) => (await space.invigil(args, { env })).output;
  await shown("site", "bad.json", "--out", "site");
  const copy = "site/reports/suite.subject.json";
  for (const text of [
    await shown("render", "bad.json"),
    await shown("diff", "good.json", "bad.json", "--format", "json"),
    space.read(copy),
  ]) {
    expect(text).toContain("{{secret API_TOKEN}}");
    expect(text).not.toContain(VALUE);
  }
  expect((await space.invigil(["verify", copy])).output).toContain("is unaltered");
});
