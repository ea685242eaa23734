import * as z from "zod/mini";
import { isArray, type Json, printJson, valueAt } from "../../json/index.ts";
import type { SchemaChecker } from "../json-schema/checker.ts";
import type { OracleKind } from "./kind.ts";

/** Loaded by the first suite that has a schema. */
let checker: SchemaChecker | undefined;

export const schema: OracleKind<Json> = {
  help: "The value satisfies this JSON Schema.",
  schema: () => z.union([z.boolean(), z.looseObject({})]),
  accepts: ["value"],
  test: (jsonSchema, { value }) =>
    checker ? checker.violation(jsonSchema, value) : { message: "No schema is loaded." },
  describe: (jsonSchema) => `a value that satisfies ${printJson(jsonSchema)}`,
  async prepare(jsonSchema) {
    checker ??= new (await import("../json-schema/checker.ts")).SchemaChecker();
    const cause = checker.schemaError(jsonSchema);
    return cause && `has a schema that cannot be used: ${cause}`;
  },
  examples(jsonSchema) {
    const choices = valueAt(jsonSchema, ["enum"]);
    return [valueAt(jsonSchema, ["const"]), ...(isArray(choices) ? choices : [])]
      .filter((value) => value !== undefined)
      .map((value) => ({ type: "value", value }));
  },
};
