import * as z from "zod/mini";
import { closed, optional } from "../src/documents/check.ts";
import { gapFormat, gapsFormat } from "../src/gaps/file.ts";
import { JSON_TYPES, TESTS } from "../src/judge/patterns/syntax.ts";
import { configFormat, subjectEntry } from "../src/project/config-file.ts";
import { reportFormat } from "../src/report/format.ts";
import { caseFormat } from "../src/suite/case-format.ts";
import { headShape } from "../src/suite/format.ts";
import { importFormat } from "../src/suite/import/format.ts";
import { oracleFormat, patternFormat } from "../src/suite/oracle-format.ts";
import { requirementsShape } from "../src/suite/requirements/format.ts";

const suiteFormat = closed({
  ...headShape,
  ...requirementsShape,
  cases: optional(z.array(caseFormat), "The cases, in order."),
  import: importFormat,
});
const FORMATS = { suite: suiteFormat, gaps: gapsFormat, config: configFormat, report: reportFormat };

const pattern = { $ref: "#/definitions/pattern" };
// Text may be a {{NAME}}, or a binding in an import rule.
const orText = (schema: object): object => ({ anyOf: [schema, { type: "string", pattern: "\\{" }] });
const ARGUMENTS = {
  pattern: { allOf: [pattern] },
  patterns: orText({ type: "array", minItems: 1, items: pattern }),
  value: {},
  type: orText({ enum: [...JSON_TYPES, null] }),
  regex: { type: ["string", "number"] },
  number: orText({ type: "number" }),
  true: orText({ const: true }),
  name: { type: "string" },
};
const tests = Object.entries(TESTS).map(([name, { help, takes }]) => [
  name,
  { description: help, ...ARGUMENTS[takes] },
]);
const PATTERN_SCHEMA = {
  anyOf: [
    { type: ["null", "boolean", "number", "string"] },
    { type: "array", items: pattern },
    { type: "object", properties: Object.fromEntries(tests), additionalProperties: false },
    { type: "object", propertyNames: { pattern: "^($|[^$]|\\$\\$)" }, additionalProperties: pattern },
  ],
};

const someOf = (...keys: string[]): object => ({ anyOf: keys.map((key) => ({ required: [key] })) });

/** Rules that the readers check in code, and that JSON Schema can say too. */
const ADDITIONS = new Map<unknown, object>([
  [oracleFormat, { minProperties: 1, maxProperties: 1 }],
  [patternFormat, PATTERN_SCHEMA],
  [gapFormat, someOf("cases", "inputs")],
  [subjectEntry, someOf("command", "url")],
]);

/** The published JSON Schemas, by file name. Draft 7 is what most editors understand. */
export function schemaFiles(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(FORMATS).map(([name, format]) => {
      const schema = z.toJSONSchema(format, {
        target: "draft-7",
        override: ({ zodSchema, jsonSchema }) => Object.assign(jsonSchema, ADDITIONS.get(zodSchema)),
      });
      return [`${name}.schema.json`, `${JSON.stringify({ title: `Invigil ${name} file`, ...schema }, null, 2)}\n`];
    }),
  );
}
