import { Refusal } from "invigil/adapter";

const DIALECT = "https://json-schema.org/draft/2020-12/schema";

/**
 * The handler of `validate` for a 2020-12 library. Its refusals say whether it threw on the schema or on the instance.
 * @param {(schema: any) => (instance: unknown) => boolean} compile
 * @returns {import("invigil/adapter").Handler}
 */
export function validateWith(compile) {
  // The cases of a group follow one another, so only the latest validator is kept.
  /** @type {{ key: string, isValid: (instance: unknown) => boolean }} */
  let latest;
  return ({ dialect, schema, instance }) => {
    if (dialect !== DIALECT) throw new Error(`This adapter is for ${DIALECT} alone.`);
    const key = JSON.stringify(schema);
    if (latest?.key !== key) latest = { key, isValid: attempt("SchemaError", () => compile(schema)) };
    return attempt("InstanceError", () => latest.isValid(instance));
  };
}

/**
 * @template T
 * @param {string} name
 * @param {() => T} call
 */
function attempt(name, call) {
  try {
    return call();
  } catch (error) {
    throw new Refusal(name, error instanceof Error ? error.message : String(error));
  }
}
