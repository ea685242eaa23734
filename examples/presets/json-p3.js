import { serve } from "invigil/adapter";
import { JSONPathError, jsonpath } from "json-p3";
import { versionOf } from "../commonmark/version.js";

serve({
  name: "json-p3",
  version: versionOf("json-p3"),
  numbers: "native",
  refuses: [JSONPathError],
  kinds: {
    query: ({ selector, document = {} }) => jsonpath.query(selector, document).values(),
    nodes({ selector, document = {} }) {
      const found = jsonpath.query(selector, document);
      return { values: found.values(), paths: found.paths({ form: "canonical" }) };
    },
  },
});
