import { serve } from "invigil/adapter";
import { parseAllDocuments, YAMLError } from "yaml";
import { versionOf } from "../commonmark/version.js";

serve({
  name: "yaml",
  version: versionOf("yaml"),
  refuses: [YAMLError],
  kinds: {
    load: (text) =>
      parseAllDocuments(text, { resolveKnownTags: false, logLevel: "error" }).map((document) => {
        if (document.errors[0]) throw document.errors[0];
        return document.toJS();
      }),
  },
});
