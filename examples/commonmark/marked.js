import { serve } from "invigil/adapter";
import { marked } from "marked";
import { versionOf } from "./version.js";

serve({
  name: "marked",
  version: versionOf("marked"),
  kinds: { render: (markdown) => marked.parse(markdown, { gfm: false }) },
});
