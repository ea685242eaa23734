import { isArray, isObject, type Json, memberOf } from "./value.ts";

export type Path = readonly (string | number)[];

export const POINTER = /^(?:\/(?:[^/~]|~[01])*)*$/;

/** The steps of an RFC 6901 pointer, or undefined if the text is not a pointer. */
export function parsePointer(pointer: string): string[] | undefined {
  if (!POINTER.test(pointer)) return undefined;
  return pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export const printPointer = (path: Path): string =>
  path.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

export const arrayIndex = (step: string | number): number | undefined =>
  /^(?:0|[1-9]\d*)$/.test(String(step)) ? Number(step) : undefined;

/** What lies at a path, or undefined if nothing does. */
export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  let value = root;
  for (const step of path) {
    if (isArray(value)) value = value[arrayIndex(step) ?? value.length];
    else if (isObject(value)) value = memberOf(value, String(step));
    else return undefined;
  }
  return value;
}
