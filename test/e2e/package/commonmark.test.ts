import { expect, test } from "vitest";
import { loadSuite } from "../../../dist/index.js";
import { preset } from "../../../dist/presets.js";
import { invigil, PROJECT, workspace } from "../../support/invigil.ts";

// The examples that test/spec_tests.py of commonmark/commonmark-spec fails, given each library's output.
const FAILING = { commonmark: [], "markdown-it": [], marked: [25, 28, 30, 32, 33, 503] };

test("the example's verdicts are those of the spec's own runner", async () => {
  const space = workspace();
  const run = await invigil(["run", "--config", "examples/commonmark/invigil.yaml", "--out", space.folder]);
  expect([run.status, run.stdout]).toEqual([0, expect.stringMatching(/commonmark +commonmark +markdown-it +marked\n/)]);
  for (const [name, failing] of Object.entries(FAILING)) {
    const verdicts = Array.from({ length: 652 }, (_, at) => (failing.includes(at + 1) ? "gap" : "pass"));
    expect(space.json(`commonmark.${name}.json`).results.map(({ verdict }) => verdict)).toEqual(verdicts);
  }
});

const FENCE = "`".repeat(32);
const example = (body, label = "") => `${FENCE} example${label}\n${body}${FENCE}\n`;
const load = async (root) => loadSuite(await preset("commonmark"), { root });
const loadSpec = (text) => load(workspace({ "spec.txt": text }).folder);

test("the preset reads the examples that the spec's own package extracts", async () => {
  const { tests } = (await import("commonmark-spec")).default;
  const { cases } = await load(`${PROJECT}/node_modules/commonmark-spec`);
  expect(cases.map(({ input, expect }) => [input, expect.value])).toEqual(
    tests.map(({ markdown, html }) => [markdown, html].map((text) => text.replaceAll("→", "\t"))),
  );
});

test("a spec with a byte-order mark and CRLF reads alike, and an example keeps its id when others come before it", async () => {
  const spec = `# A b\n${example("# x→\n.\n<h1>x</h1>\n")}${example(".\n")}`;
  const summary = ({ cases }) => cases.map(({ id, input, expect }) => [id, input, expect.value]);
  const clean = summary(await loadSpec(spec));
  expect(clean).toEqual([
    [expect.stringMatching(/^a-b\/[\da-f]{6}$/), "# x\t\n", "<h1>x</h1>\n"],
    ["a-b/e3b0c4", "", ""],
  ]);
  expect(summary(await loadSpec(`\ufeff${spec.replaceAll("\n", "\r\n")}`))).toEqual(clean);
  expect(summary(await loadSpec(example("y\n.\n") + spec)).slice(1)).toEqual(clean);
});

test("an example of an extension is left out with a warning", async () => {
  const { cases, warnings } = await loadSpec(example("a\n.\nb\n") + example("c\n.\nd\n", " table"));
  expect([cases.length, warnings]).toEqual([1, [expect.stringContaining("spec.txt:6  is an example of an extension")]]);
});

test.each([
  [`\n${example("a\n")}${example("a\n.\n")}`, 'spec.txt:2  this example has no line "."'],
  [`${FENCE} example\na\n.\n${example("a\n.\n")}`, "spec.txt:1  this example has no closing fence"],
  [Buffer.from([0xff]), "spec.txt:1  is not UTF-8 text"],
  ["# No examples\n", "the suite has no cases"],
])("a broken spec is refused: %#", async (text, message) => {
  await expect(loadSpec(text)).rejects.toThrow(message);
});

test("a root without the spec is refused", async () => {
  await expect(load(workspace().folder)).rejects.toThrow("there is no spec.txt under");
});
