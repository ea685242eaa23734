import { defineSuite, InvigilError, type SuiteDefinition } from "../../suite/module-api.ts";

const INPUT = {
  type: "object",
  required: ["selector"],
  properties: { selector: { type: "string" }, document: true },
  additionalProperties: false,
};

const SHARED = {
  description: "The root is a checkout of jsonpath-standard/jsonpath-compliance-test-suite.",
  stdout: "json",
} as const;

const values = defineSuite({
  ...SHARED,
  name: "jsonpath",
  kind: "query",
  inputSchemas: { query: INPUT },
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

const paths = defineSuite({
  ...SHARED,
  name: "jsonpath@paths",
  kind: "nodes",
  inputSchemas: { nodes: INPUT },
  cases: async (_root, context) => (await import("./paths.ts")).readPathCases(context),
});

export default function jsonpath(variant: string | undefined): SuiteDefinition {
  if (variant === undefined) return values;
  if (variant === "paths") return paths;
  throw new InvigilError(`the preset jsonpath has no variant "${variant}"`, { hint: "Its one variant is paths." });
}
