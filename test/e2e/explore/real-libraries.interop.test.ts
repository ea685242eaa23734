// Disagreements that no public suite shows: compare finds them, and the libraries themselves confirm them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { HtmlRenderer, Parser } from "commonmark";
import MarkdownIt from "markdown-it";
import { marked } from "marked";
import { expect, test } from "vitest";
import { VALIDATORS } from "../../../examples/json-schema/validators.ts";
import { CACHE, pythonEnv } from "../../../scripts/python-env.ts";
import { exec, invigil, PROJECT, workspace } from "../../support/invigil.ts";
import { CORPORA, describeWith } from "../../support/needs.ts";

const MARKDOWN = [
  // input, the odd one out, its answer, the others' answer
  ["[a]:a\n-", "commonmark", "<p>-</p>\n", "<ul>\n<li></li>\n</ul>\n"],
  ["*a**a**😀*", "marked", "<p>*a<strong>a</strong>😀*</p>\n", "<p><em>a<strong>a</strong>😀</em></p>\n"],
  ["```\na", "markdown-it", "<pre><code>a</code></pre>\n", "<pre><code>a\n</code></pre>\n"],
  ["*(**a*a", "marked", "<p>*(**a*a</p>\n", "<p><em>(**a</em>a</p>\n"],
  ["\0", "marked", "<p>\0</p>\n", "<p>\ufffd</p>\n"],
];

test.each(MARKDOWN)("called directly on %j, %s is the odd one out", (input, odd, its, theirs) => {
  expect({
    commonmark: new HtmlRenderer().render(new Parser().parse(input)),
    "markdown-it": new MarkdownIt("commonmark").render(input),
    marked: marked.parse(input, { gfm: false }),
  }).toEqual({ commonmark: theirs, "markdown-it": theirs, marked: theirs, [odd]: its });
});

test("compare finds those among the Markdown libraries, and calls them new", async () => {
  const space = workspace();
  const config = ["--config", "examples/commonmark/invigil.yaml", "--cases", "10000"];
  const { status } = await invigil(["compare", ...config, "--seed", "1", "--out", space.path("found.json")]);
  expect(status).toBe(1);
  const found = space.json("found.json").cases.map(({ input, tags, expect }) => [input, tags[0], expect?.value]);
  for (const [input, , , theirs] of MARKDOWN) expect(found).toContainEqual([input, "new", theirs]);
});

const SCHEMAS = [
  // schema, instance, and whether it is valid to Python, Go and Rust
  ['{"minLength":9223372036854775808}', '""', [false, true, false]],
  ['{"contains":true,"maxContains":9223372036854775808}', "[0]", [true, false, true]],
  ['{"properties":{"b":{"$ref":""}},"additionalProperties":false}', '{"b":{"a":0}}', [false, false, true]],
];

describeWith(["corpora", "python", "go", "rust"], "three JSON Schema validators", () => {
  const example = (path) => join(PROJECT, "examples/json-schema", path);
  const direct = (name) => join(PROJECT, "test/e2e/explore/direct", name);

  test("called directly, they give those answers", async () => {
    const args = SCHEMAS.flatMap((row) => row.slice(0, 2));
    // The example's crate with another main, under another name so that the two programs can share a target folder.
    const renamed = (name) => readFileSync(example(`rust/${name}`), "utf8").replaceAll("json-schema-adapter", "direct");
    const crate = workspace({
      "Cargo.toml": renamed("Cargo.toml"),
      "Cargo.lock": renamed("Cargo.lock"),
      "adapter.rs": readFileSync(direct("validate.rs")),
    });
    const outputs = await Promise.all([
      exec(pythonEnv(example("python/requirements.txt")), [direct("validate.py"), ...args]),
      exec("go", ["run", direct("validate.go"), ...args], { cwd: example("go") }),
      exec("cargo", ["run", "--quiet", "--target-dir", join(CACHE, "cargo"), "--", ...args], { cwd: crate.folder }),
    ]);
    for (const [at, { stdout, stderr }] of outputs.entries()) {
      expect(stdout.trim().split(/\s+/), stderr).toEqual(SCHEMAS.map(([, , valid]) => String(valid[at])));
    }
  });

  test("compare finds those, and calls them new", async () => {
    const subjects = Object.fromEntries(
      ["python", "go", "rust"].map((name) => [name, { command: VALIDATORS[name].build() }]),
    );
    const filter = ["minLength/**", "maxContains/**", "ref/root pointer ref/**"];
    const suites = [{ suite: "json-schema", root: join(CORPORA, "json-schema"), filter }];
    const space = workspace({ "invigil.yaml": { format: "invigil/config@1", suites, subjects } });
    const { stdout } = await space.invigil(["compare", "--seed", "1", "--cases", "10000", "--show", "100"]);
    const causes = stdout.split("\n\n").filter((cause) => cause.includes("new, first at"));
    for (const shown of [
      /"minLength":(?:\d{19}|1e308).*\n +python, rust +false\n +go +true/,
      /"maxContains":(?:\d{19}|1e308).*\n +python, rust +true\n +go +false/,
      /"\$ref":"".*\n +python, go +false\n +rust +true/,
    ]) {
      expect(causes).toContainEqual(expect.stringMatching(shown));
    }
  });
});
