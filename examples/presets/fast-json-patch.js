import library from "fast-json-patch";
import { serve } from "invigil/adapter";
import { versionOf } from "../commonmark/version.js";

serve({
  name: "fast-json-patch",
  version: versionOf("fast-json-patch"),
  numbers: "native",
  refuses: [library.JsonPatchError],
  kinds: { apply: ({ doc, patch }) => library.applyPatch(doc, patch, true).newDocument },
});
