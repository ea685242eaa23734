// The part of the public API that suite modules, and so the presets, are written against. It runs nothing.
export type { Document } from "../documents/document.ts";
export { InvigilError, type Place } from "../errors.ts";
export { sha256 } from "../json/digest.ts";
export { withValueAt } from "../json/edit.ts";
export { JsonSyntaxError } from "../json/parse.ts";
export { type Path, parsePointer, printPointer, valueAt } from "../json/pointer.ts";
export { canonicalJson, printJson } from "../json/print.ts";
export { isArray, isNumber, isObject, type Json, JsonNumber, type JsonObject } from "../json/value.ts";
export type { Case, Turn } from "../judge/case.ts";
export type { Oracle } from "../judge/oracle.ts";
export type { Mismatch } from "../judge/oracles/kind.ts";
export type { Result } from "../judge/result.ts";
export type { ObservedRequest } from "../judge/script.ts";
export type { Answer, Reply } from "../subject/answer.ts";
export type { Request } from "../subject/request.ts";
export type { Dialect, Greeting, Subject } from "../subject/subject.ts";
export { type CaseDefinition, defineSuite, type SuiteContext, type SuiteDefinition } from "./define.ts";
export { jsonEqual, parseJson } from "./json-functions.ts";
