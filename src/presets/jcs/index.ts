import { defineSuite } from "../../suite/module-api.ts";

export default defineSuite({
  name: "jcs",
  description: "The root is a checkout of cyberphone/json-canonicalization.",
  kind: "canonicalize",
  inputSchemas: { canonicalize: { type: "string" } },
  import: [
    {
      files: "testdata/input/*.json",
      siblings: { output: "testdata/output/${file.name}" },
      // As text, since the spelling of numbers and the order of members are what is under test.
      input: "${file.text}",
      expect: { value: "${output.text}" },
    },
  ],
});
