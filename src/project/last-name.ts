// A command without --name is named by its greeting. Once it no longer starts, only this tells which report was its own.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { sha256 } from "../json/digest.ts";
import { cacheFolder } from "./cache.ts";
import type { ProjectOptions } from "./project.ts";
import { writeAtomically } from "./write-atomically.ts";

const fileFor = (out: string, { command, url }: ProjectOptions): string =>
  join(cacheFolder(), "names", sha256(JSON.stringify([resolve(out), process.cwd(), command, url])));

/** The name under which this command last had a report written into `out`. */
export function lastName(out: string, options: ProjectOptions): string | undefined {
  try {
    return readFileSync(fileFor(out, options), "utf8");
  } catch {
    return undefined;
  }
}

export function rememberName(out: string, options: ProjectOptions, name: string): void {
  try {
    if (lastName(out, options) !== name) writeAtomically(fileFor(out, options), name);
  } catch {
    // A run needs no cache.
  }
}
