import { clipped } from "./visible.ts";

/** Characters to show before the first difference. */
const BEFORE = 40;

/** How many items two sequences share at their start. */
export function sharedStart<T>(a: ArrayLike<T>, b: ArrayLike<T>): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at;
}

/** The offset itself, or the one before if it lies inside a surrogate pair. */
export const characterStart = (text: string, at: number): number =>
  (text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at;

/** The offset of the first character in which two texts differ. */
export function firstDifferingCharacter(a: string, b: string): number {
  const at = sharedStart(a, b);
  return Math.min(characterStart(a, at), characterStart(b, at));
}

/** Where an excerpt of `width` characters must start to show the offset `at` and some of what follows it. */
export const excerptStart = (text: string, at: number, width: number): number =>
  at > width - BEFORE ? characterStart(text, Math.max(0, at - BEFORE)) : 0;

/** Cuts each text down to `width` characters, around the place where it differs from the one most like it. */
export function excerpts(texts: readonly string[], width: number): string[] {
  if (texts.every(({ length }) => length <= width)) return [...texts];
  return texts.map((text) => {
    const at = Math.max(0, ...texts.map((other) => (other === text ? 0 : sharedStart(text, other))));
    const start = excerptStart(text, at, width);
    return (start > 0 ? "…" : "") + clipped(text.slice(start), width);
  });
}

export function countCodePoints(text: string): number {
  let count = 0;
  for (const _ of text) count++;
  return count;
}
