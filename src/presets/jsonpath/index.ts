import { defineSuite } from "../../index.ts";

export default defineSuite({
  name: "jsonpath",
  description: "The root is a checkout of jsonpath-standard/jsonpath-compliance-test-suite.",
  kind: "query",
  stdout: "json",
  inputSchemas: {
    query: {
      type: "object",
      required: ["selector"],
      properties: { selector: { type: "string" }, document: true },
      additionalProperties: false,
    },
  },
  import: [
    {
      files: "cts.json",
      each: "/tests/{test}",
      id: "${test.name}",
      tags: "${test.tags?}",
      input: { selector: "${test.selector}", document: "${test.document?}" },
      expect: [
        { where: { "test.invalid_selector": true }, error: true },
        { where: { "test.results": { present: true } }, valueIn: "${test.results}" },
        { value: "${test.result}" },
      ],
    },
  ],
});
