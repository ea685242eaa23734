// The schemas that many arguments and settings have. A schema's message completes "must be".
import * as z from "zod/mini";
import { isRecord } from "./arguments.ts";

export const TEXT: z.ZodMiniString = z.string("text").check(z.minLength(1, "text that is not empty"));
export const TEXTS: z.ZodMiniArray<z.ZodMiniString> = z.array(TEXT, "a list of texts");
export const TEXT_OR_TEXTS: z.ZodMiniType = z.union([TEXT, TEXTS], "text or a list of texts");
export const SWITCH: z.ZodMiniType = z.boolean("true or false");
export const OBJECT: z.ZodMiniType = z.custom(isRecord, "an object");
export const CALLBACK: z.ZodMiniType = z.custom((value) => typeof value === "function", "a function");

export const oneOf = (...words: readonly string[]): z.ZodMiniType =>
  z.enum(words, words.map((word) => JSON.stringify(word)).join(" or "));
