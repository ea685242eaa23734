import { createHash } from "node:crypto";
import spec from "commonmark-spec";
import { defineSuite } from "invigil";

/** The spec draws each tab as an arrow. @param {string} text */
const withTabs = (text) => text.replaceAll("→", "\t");

export default defineSuite({
  name: "commonmark",
  kind: "render",
  cases() {
    const taken = new Set();
    return spec.tests.map(({ section, markdown, html, number }) => {
      // An example's number changes with each edition of the spec, so its id comes from its text, and gaps stay put.
      const group = section.toLowerCase().replaceAll(" ", "-");
      let id = `${group}/${createHash("sha256").update(markdown).digest("hex").slice(0, 6)}`;
      while (taken.has(id)) id += "+";
      taken.add(id);
      return { id, description: `Example ${number}`, input: withTabs(markdown), expect: { value: withTabs(html) } };
    });
  },
});
