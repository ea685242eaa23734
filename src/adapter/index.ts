export { type Json, JsonNumber } from "../json/value.ts";
export { type Context, type Handler, Refusal, type ServeOptions, Skip } from "./handler.ts";
export { serve } from "./serve.ts";
