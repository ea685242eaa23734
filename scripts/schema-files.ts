import * as z from "zod/mini";
import { configFormat } from "../src/project/config-file.ts";
import { gapsFormat } from "../src/project/gaps/file.ts";
import { reportFormat } from "../src/report/format.ts";
import { suiteFormat } from "../src/suite/format.ts";
import { oracleFormat } from "../src/suite/oracle-format.ts";

const FORMATS = { suite: suiteFormat, gaps: gapsFormat, config: configFormat, report: reportFormat };

/** The published JSON Schemas, by file name. Draft 7 is what most editors understand. */
export function schemaFiles(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(FORMATS).map(([name, format]) => {
      const schema = z.toJSONSchema(format, {
        target: "draft-7",
        override: ({ zodSchema, jsonSchema }) => {
          // The one refinement that JSON Schema can say too.
          if (Object.is(zodSchema, oracleFormat)) Object.assign(jsonSchema, { minProperties: 1, maxProperties: 1 });
        },
      });
      return [`${name}.schema.json`, `${JSON.stringify({ title: `Invigil ${name} file`, ...schema }, null, 2)}\n`];
    }),
  );
}
