import { HtmlRenderer, Parser } from "commonmark";
import spec from "commonmark-spec";
import MarkdownIt from "markdown-it";
import { marked } from "marked";
import { expect, test } from "vitest";
import { invigil, workspace } from "../support/invigil.ts";

const LIBRARIES = {
  commonmark: (text) => new HtmlRenderer().render(new Parser().parse(text)),
  "markdown-it": (text) => new MarkdownIt("commonmark").render(text),
  marked: (text) => marked.parse(text, { gfm: false }),
};

test("the example's verdicts are those of a plain loop over each library", async () => {
  const space = workspace();
  const run = await invigil(["run", "--config", "examples/commonmark/invigil.yaml", "--out", space.folder]);
  expect([run.status, run.stdout]).toEqual([0, expect.stringMatching(/commonmark +commonmark +markdown-it +marked\n/)]);
  expect(spec.tests).toHaveLength(652);
  const tabs = (text) => text.replaceAll("→", "\t");
  for (const [name, render] of Object.entries(LIBRARIES)) {
    const direct = spec.tests.map(({ markdown, html }) => (render(tabs(markdown)) === tabs(html) ? "pass" : "gap"));
    expect(space.json(`commonmark.${name}.json`).results.map(({ verdict }) => verdict)).toEqual(direct);
  }
});
