export type SchemaDialect = "2020-12" | "2019-09" | "draft-07";

export const METASCHEMA_URIS: Readonly<Record<SchemaDialect, string>> = {
  "2020-12": "https://json-schema.org/draft/2020-12/schema",
  "2019-09": "https://json-schema.org/draft/2019-09/schema",
  "draft-07": "http://json-schema.org/draft-07/schema",
};

export const DEFAULT_DIALECT: SchemaDialect = "2020-12";

/** A schema that cannot be used. The message says why. */
export class SchemaError extends Error {}

/** The dialect that a `$schema` names. */
export function dialectNamed(declared: string): SchemaDialect {
  const uri = declared.replace(/#\/?$/, "");
  if (uri === "" || uri === "http://json-schema.org/schema") return DEFAULT_DIALECT;
  for (const [dialect, known] of Object.entries(METASCHEMA_URIS)) if (uri === known) return dialect as SchemaDialect;
  const choices = Object.values(METASCHEMA_URIS).join(", ");
  throw new SchemaError(`unknown "$schema": ${JSON.stringify(declared)}. Known here: ${choices}`);
}

/** Keywords that reject no value. OpenAPI's `nullable` is tolerated, and does not admit null. */
export const ANNOTATIONS: ReadonlySet<string> = new Set([
  ...["$schema", "$id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$vocabulary", "$defs", "definitions"],
  ...["$comment", "title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly", "nullable"],
  ...["format", "contentEncoding", "contentMediaType", "contentSchema"],
]);

const ABSENT: Readonly<Record<SchemaDialect, readonly string[]>> = {
  "2020-12": ["additionalItems"],
  "2019-09": ["prefixItems"],
  "draft-07": [
    ...["$anchor", "$dynamicAnchor", "$dynamicRef", "$recursiveAnchor", "$recursiveRef"],
    ...["prefixItems", "minContains", "maxContains", "unevaluatedItems"],
    ...["dependentRequired", "dependentSchemas", "unevaluatedProperties"],
  ],
};

/** Whether a keyword belongs only to other dialects. */
export const lacks = (dialect: SchemaDialect, keyword: string): boolean => ABSENT[dialect].includes(keyword);
