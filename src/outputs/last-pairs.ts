// A command that breaks may no longer tell its names: a suite does not load, or a subject does not greet. The folder may
// be shared, so only a note from its last call can say which reports are its own.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { cacheFolder } from "../files/folders.ts";
import { writeAtomically } from "../files/write-atomically.ts";
import { sha256 } from "../json/digest.ts";
import { type Pair, pairKey } from "../report/file-names.ts";

export interface LastPairs {
  has(pair: Pair): boolean;
  replace(pairs: readonly Pair[]): void;
}

/** The pairs whose reports were last written into `folder` by the command that `call` stands for. */
export function lastPairs(folder: string, call: readonly unknown[]): LastPairs {
  const file = join(cacheFolder(), "names", sha256(JSON.stringify([resolve(folder), call])));
  let noted = "";
  try {
    noted = readFileSync(file, "utf8");
  } catch {
    // It is the first call.
  }
  const lines = new Set(noted.split("\n"));
  return {
    has: (pair) => lines.has(pairKey(pair)),
    replace(pairs) {
      const text = pairs.map(pairKey).join("\n");
      try {
        if (text !== noted) writeAtomically(file, text);
      } catch {
        // No command needs the cache.
      }
    },
  };
}
