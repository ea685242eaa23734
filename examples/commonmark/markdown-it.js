import { serve } from "invigil/adapter";
import MarkdownIt from "markdown-it";
import { versionOf } from "./version.js";

const parser = new MarkdownIt("commonmark");

serve({
  name: "markdown-it",
  version: versionOf("markdown-it"),
  kinds: { render: (markdown) => parser.render(markdown) },
});
