import { defineSuite, InvigilError, type SuiteDefinition } from "../../suite/module-api.ts";

/** For each variant, its folder under `tests/` and the URI of its meta-schema. */
const DIALECTS = new Map([
  ["2020-12", { folder: "draft2020-12", uri: "https://json-schema.org/draft/2020-12/schema" }],
  ["2019-09", { folder: "draft2019-09", uri: "https://json-schema.org/draft/2019-09/schema" }],
  ["draft7", { folder: "draft7", uri: "http://json-schema.org/draft-07/schema#" }],
  ["draft6", { folder: "draft6", uri: "http://json-schema.org/draft-06/schema#" }],
  ["draft4", { folder: "draft4", uri: "http://json-schema.org/draft-04/schema#" }],
  ["draft3", { folder: "draft3", uri: "http://json-schema.org/draft-03/schema#" }],
  ["v1", { folder: "v1", uri: "https://json-schema.org/v1" }],
]);

/** The files whose cases need `format` to be an assertion. The suite's README asks a runner to turn that on. */
const FORMAT_FILES = { matches: "optional/format/**" };
/** In v1 it is one by default, and a single file tests an option that turns it off. */
const V1_ANNOTATION_FILE = { matches: "optional/format-annotation" };

export default function jsonSchema(variant = "2020-12"): SuiteDefinition {
  const dialect = variant.replace(/-formats$/, "");
  const found = [...DIALECTS].find(([name, { folder }]) => dialect === name || dialect === folder);
  if (found === undefined) {
    const hint = `Its variants are ${[...DIALECTS.keys()].join(", ")}. With "-formats" after one, as in 2020-12-formats, inputs say when to assert formats.`;
    throw new InvigilError(`the preset json-schema has no variant "${variant}"`, { hint });
  }
  const [name, { folder, uri }] = found;
  const isV1 = name === "v1";
  // The plain variants' inputs must stay as they are, or stored reports would no longer verify.
  const saysFormats = isV1 || dialect !== variant;
  const input = { dialect: uri, schema: "${group.schema}", instance: "${test.data}" };
  const special = isV1 ? V1_ANNOTATION_FILE : FORMAT_FILES;
  const cases = [
    { where: { "file.slug": special }, input: { ...input, assertFormats: !isV1 } },
    { where: { "file.slug": { not: special } }, input: { ...input, assertFormats: isV1 } },
  ];
  const properties = {
    dialect: { const: uri },
    schema: { type: ["object", "boolean"] },
    instance: true,
    ...(saysFormats && { assertFormats: { type: "boolean" } }),
  };
  return defineSuite({
    name: `json-schema@${name}${saysFormats && !isV1 ? "-formats" : ""}`,
    description: "The root is a checkout of json-schema-org/JSON-Schema-Test-Suite.",
    kind: "validate",
    stdout: "json",
    resources: "remotes",
    optIn: isV1 ? ["optional", "proposals"] : ["optional"],
    inputSchemas: {
      validate: { type: "object", required: Object.keys(properties), properties, additionalProperties: false },
    },
    import: [
      {
        files: `tests/${folder}/**/*.json`,
        each: "/{group}/tests/{test}",
        id: "${file.slug}/${group.description}/${test.description}",
        // Only v1 has a folder format/ outside optional/.
        tags: ['${file.folders.0 ?? "required"}', { where: { "file.folders.0": "format" }, name: "required" }],
        ...(saysFormats ? { cases } : { input }),
        expect: { value: "${test.valid}" },
      },
    ],
  });
}
