import { HtmlRenderer, Parser } from "commonmark";
import { serve } from "invigil/adapter";
import { versionOf } from "./version.js";

serve({
  name: "commonmark",
  version: versionOf("commonmark"),
  kinds: { render: (markdown) => new HtmlRenderer().render(new Parser().parse(markdown)) },
});
