import { dirname, join, resolve } from "node:path";
import type { ParsedSource } from "../source.ts";

/** Modules of Node.js that keep nothing for their callers. */
const STATELESS = /^(?:node:)?(?:assert|buffer|crypto|path|string_decoder|url|util)(?:\/|$)/;

const stemOf = (path: string): string => path.replace(/\.[cm]?[jt]sx?$/, "");

/** Whether the files, and all that they import, are among the sources and keep no state. */
export function areStateless(files: readonly ParsedSource[], sources: readonly ParsedSource[]): boolean {
  const byStem = new Map(sources.map((source) => [stemOf(source.path), source]));
  const reached = new Set(files);
  for (const { path, importsIfStateless } of reached) {
    if (importsIfStateless === undefined) return false;
    for (const specifier of importsIfStateless.filter((each) => !STATELESS.test(each))) {
      const stem = stemOf(resolve(dirname(path), specifier));
      const imported = specifier.startsWith(".") && (byStem.get(stem) ?? byStem.get(join(stem, "index")));
      if (!imported) return false;
      reached.add(imported);
    }
  }
  return true;
}
