import { defineSuite } from "../../suite/module-api.ts";

export default defineSuite({
  name: "json-patch",
  description: "The root is a checkout of json-patch/json-patch-tests.",
  kind: "apply",
  stdout: "json",
  inputSchemas: {
    apply: {
      type: "object",
      required: ["doc", "patch"],
      properties: { doc: true, patch: { type: "array" } },
      additionalProperties: false,
    },
  },
  import: [
    {
      files: ["tests.json", "spec_tests.json"],
      each: "/{test}",
      id: "${file.stem}/${test.comment?}",
      input: { doc: "${test.doc}", patch: "${test.patch}" },
      expect: [
        { where: { "test.error": { present: true } }, error: true },
        { where: { "test.expected": { present: true } }, value: "${test.expected}" },
      ],
      disabled: { where: { "test.disabled": true }, reason: "The suite marks it as disabled." },
    },
  ],
});
