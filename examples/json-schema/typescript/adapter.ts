// ajv as an Invigil subject. Without `loadSchema`, it fetches nothing.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, sep } from "node:path";
import { Ajv, type AnySchema, type ValidateFunction } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import { type Context, Refusal, serve } from "invigil/adapter";

const DIALECTS = new Map([
  ["https://json-schema.org/draft/2020-12/schema", { Validator: Ajv2020, folder: "draft2020-12" }],
  ["https://json-schema.org/draft/2019-09/schema", { Validator: Ajv2019, folder: "draft2019-09" }],
  ["http://json-schema.org/draft-07/schema", { Validator: Ajv, folder: "draft7" }],
]);

/** The remote schemas that lie outside the other dialects' folders, by URI. */
function remotes(resources: string, folder: string): [string, AnySchema][] {
  return readdirSync(resources, { recursive: true, encoding: "utf8" })
    .map((name) => name.replaceAll(sep, "/"))
    .filter((name) => name.endsWith(".json") && (name.startsWith(`${folder}/`) || !/^(draft|v)\d[^/]*\//.test(name)))
    .sort()
    .map((name) => [`http://localhost:1234/${name}`, JSON.parse(readFileSync(join(resources, name), "utf8"))]);
}

/** Each schema gets an instance of its own, since an instance remembers every `$id` that it has seen. */
function compile(dialect: string, schema: AnySchema, resources: string | undefined): ValidateFunction {
  const known = DIALECTS.get(dialect.replace(/#$/, ""));
  if (known === undefined) throw new Error(`unknown dialect ${dialect}`);
  const ajv = new known.Validator({ strict: false, validateFormats: false });
  for (const [uri, remote] of resources ? remotes(resources, known.folder) : []) ajv.addSchema(remote, uri);
  try {
    return ajv.compile(schema) as ValidateFunction;
  } catch (error) {
    // A stack overflow is a fault: it does not mean that the schema is invalid.
    throw error instanceof RangeError ? error : new Refusal("SchemaError", (error as Error).message);
  }
}

// The cases of a group follow one another, so only the latest schema is kept.
let latest: { key: string; check: ValidateFunction } | undefined;

function validate(input: { dialect: string; schema: AnySchema; instance: unknown }, { resources }: Context): boolean {
  const key = JSON.stringify([input.dialect, input.schema]);
  if (latest?.key !== key) latest = { key, check: compile(input.dialect, input.schema, resources) };
  return latest.check(input.instance);
}

const { version } = createRequire(import.meta.url)("ajv/package.json") as { version: string };
serve({ name: "ajv", version, numbers: "native", kinds: { validate } });
