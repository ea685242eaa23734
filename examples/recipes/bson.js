import { deserialize, EJSON, serialize } from "bson";
import { serve } from "invigil/adapter";
import { versionOf } from "../commonmark/version.js";

/** @param {{ bson: string } | { json: string }} input */
const read = (input) =>
  "bson" in input
    ? deserialize(Buffer.from(input.bson, "hex"), { promoteValues: false, bsonRegExp: true })
    : EJSON.parse(input.json, { relaxed: false });

serve({
  name: "bson",
  version: versionOf("bson"),
  kinds: {
    "to-bson": (input) => Buffer.from(serialize(read(input))).toString("hex"),
    "to-canonical": (input) => EJSON.stringify(read(input), { relaxed: false }),
    "to-relaxed": (input) => EJSON.stringify(read(input), { relaxed: true }),
  },
});
