// Every kind of oracle, under the name that suites use. Types, file formats and views are derived from this table.
export { allOf } from "./all-of.ts";
export { any } from "./any.ts";
export { anyOf } from "./any-of.ts";
export { custom } from "./custom.ts";
export { differsFrom } from "./differs-from.ts";
export { error } from "./error.ts";
export { includes } from "./includes.ts";
export { matches } from "./matches.ts";
export { sameAs } from "./same-as.ts";
export { schema } from "./schema.ts";
export { value } from "./value.ts";
export { valueBase64 } from "./value-base64.ts";
