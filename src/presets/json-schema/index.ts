import { defineSuite, InvigilError, type SuiteDefinition } from "../../index.ts";

/** For each variant, its folder under `tests/` and the URI of its meta-schema. */
const DIALECTS = new Map([
  ["2020-12", { folder: "draft2020-12", uri: "https://json-schema.org/draft/2020-12/schema" }],
  ["2019-09", { folder: "draft2019-09", uri: "https://json-schema.org/draft/2019-09/schema" }],
  ["draft7", { folder: "draft7", uri: "http://json-schema.org/draft-07/schema#" }],
  ["draft6", { folder: "draft6", uri: "http://json-schema.org/draft-06/schema#" }],
  ["draft4", { folder: "draft4", uri: "http://json-schema.org/draft-04/schema#" }],
  ["draft3", { folder: "draft3", uri: "http://json-schema.org/draft-03/schema#" }],
]);

export default function jsonSchema(variant = "2020-12"): SuiteDefinition {
  const found = [...DIALECTS].find(([name, { folder }]) => variant === name || variant === folder);
  if (found === undefined) {
    const hint = `Its variants are ${[...DIALECTS.keys()].join(", ")}.`;
    throw new InvigilError(`the preset json-schema has no variant "${variant}"`, { hint });
  }
  const [name, { folder, uri }] = found;
  return defineSuite({
    name: `json-schema@${name}`,
    description: "The root is a checkout of json-schema-org/JSON-Schema-Test-Suite.",
    kind: "validate",
    stdout: "json",
    resources: "remotes",
    optIn: ["optional"],
    inputSchemas: {
      validate: {
        type: "object",
        required: ["dialect", "schema", "instance"],
        properties: { dialect: { const: uri }, schema: { type: ["object", "boolean"] }, instance: true },
        additionalProperties: false,
      },
    },
    import: [
      {
        files: `tests/${folder}/**/*.json`,
        each: "/{group}/tests/{test}",
        id: "${file.slug}/${group.description}/${test.description}",
        tags: '${file.folders.0 ?? "required"}',
        input: { dialect: uri, schema: "${group.schema}", instance: "${test.data}" },
        expect: { value: "${test.valid}" },
      },
    ],
  });
}
