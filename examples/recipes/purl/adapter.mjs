import { serve } from "invigil/adapter";
import { PackageURL } from "packageurl-js";

const PARTS = ["type", "namespace", "name", "version", "qualifiers", "subpath"];

function parse(text) {
  const purl = PackageURL.fromString(text);
  return Object.fromEntries(PARTS.map((part) => [part, purl[part] ?? null]));
}

serve({
  name: "packageurl-js",
  refuses: Error,
  kinds: {
    parse,
    validate: (text) => PackageURL.fromString(text).toString(),
    build: (parts) => new PackageURL(...PARTS.map((part) => parts[part])).toString(),
  },
});
