import { serve } from "invigil/adapter";
import { URL } from "whatwg-url";
import { versionOf } from "../commonmark/version.js";

const PARTS = "href origin protocol username password host hostname port pathname search hash searchParams".split(" ");

/** @param {URL} url */
const partsOf = (url) => Object.fromEntries(PARTS.map((part) => [part, String(Reflect.get(url, part))]));

serve({
  name: "whatwg-url",
  version: versionOf("whatwg-url"),
  refuses: [TypeError],
  kinds: {
    parse: ({ url, base }) => partsOf(new URL(url, base ?? undefined)),
    set: ({ url, setter, value }) => partsOf(Object.assign(new URL(url), { [setter]: value })),
  },
});
