export { kindsOf } from "../adapter/captured/kinds-of.ts";
export { Duration } from "../adapter/captured/tags.ts";
export { type Context, type Handler, Refusal, type ServeOptions, Skip } from "../adapter/handler.ts";
export { serve } from "../adapter/serve.ts";
export { type Json, JsonNumber } from "../json/value.ts";
