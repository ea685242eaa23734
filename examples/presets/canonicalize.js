import canonicalize from "canonicalize";
import { serve } from "invigil/adapter";
import { versionOf } from "../commonmark/version.js";

serve({
  name: "canonicalize",
  version: versionOf("canonicalize"),
  kinds: { canonicalize: (text) => canonicalize(JSON.parse(text)) },
});
