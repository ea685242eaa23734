import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { defineSuite, InvigilError, sha256 } from "../../suite/module-api.ts";
import { examplesIn } from "./examples.ts";
import { normalizeAsUpstream } from "./html.ts";

const SPEC = "spec.txt";

const withTabs = (text: string): string => text.replaceAll("→", "\t");

export default defineSuite({
  name: "commonmark",
  description: "The root is a checkout of commonmark/commonmark-spec.",
  kind: "render",
  compare: { normalize: ["html"] },
  // The spec's own runner drops some broken markup, and each example must get the verdict that it gives.
  normalizers: { html: normalizeAsUpstream },
  inputSchemas: { render: { type: "string" } },

  cases(root, context) {
    if (!existsSync(join(root, SPEC))) {
      const hint = "--root names a checkout of commonmark/commonmark-spec, or the npm package commonmark-spec.";
      throw new InvigilError(`there is no ${SPEC} under ${root}`, { place: { file: "commonmark" }, hint });
    }
    const file = relative(".", join(root, SPEC));
    const taken = new Set<string>();
    return examplesIn(context.text(SPEC), file, (line) =>
      context.leftOut(`${SPEC}:${line}  is an example of an extension, so it gives no case.`),
    ).map(({ section, markdown, html, line }, at) => {
      // An example's number changes with each edition of the spec, so its id comes from its text, and gaps stay put.
      let id = `${section.toLowerCase().replaceAll(" ", "-") || "examples"}/${sha256(markdown).slice(0, 6)}`;
      while (taken.has(id)) id += "+";
      taken.add(id);
      return {
        id,
        description: `Example ${at + 1}`,
        input: withTabs(markdown),
        expect: { value: withTabs(html) },
        place: () => ({ file, line, column: 1 }),
      };
    });
  },
});
