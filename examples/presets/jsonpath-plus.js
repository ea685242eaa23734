import { serve } from "invigil/adapter";
import { JSONPath } from "jsonpath-plus";
import { versionOf } from "../commonmark/version.js";

serve({
  name: "jsonpath-plus",
  version: versionOf("jsonpath-plus"),
  numbers: "native",
  // The library has no error class of its own, and the handler is nothing but the call.
  refuses: () => true,
  kinds: { query: ({ selector, document = {} }) => JSONPath({ path: selector, json: document, wrap: true }) },
});
