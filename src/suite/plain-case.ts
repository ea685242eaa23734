import { isArray, isObject, type Json } from "../json/value.ts";

const isWord = (value: Json | undefined): boolean => typeof value === "string" && value !== "";

/** A fast path for the usual shape of bulk cases. True only for a case that the full format would accept. */
export function isPlainCase(entry: Json): boolean {
  if (!isObject(entry) || entry.id === undefined) return false;
  for (const key in entry) {
    const value = entry[key];
    if (key === "input" || ((key === "id" || key === "kind") && isWord(value))) continue;
    if (key === "tags" && isArray(value) && value.every(isWord)) continue;
    if (key !== "expect" || !isObject(value) || Object.keys(value).length !== 1) return false;
    if (value.value === undefined && value.error !== true && !isWord(value.error)) return false;
  }
  return true;
}
