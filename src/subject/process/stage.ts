import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Dialect } from "../subject.ts";
import { makeScratch } from "./scratch.ts";

export interface StagedFiles {
  readonly env: Readonly<Record<string, string>> | undefined;
  remove(): void;
}

/** Writes a dialect's files to a temporary folder. */
export function stage(dialect: Dialect): StagedFiles {
  const { folder, remove } = makeScratch();
  for (const [path, content] of Object.entries(dialect.files ?? {})) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return { env: dialect.env?.(folder), remove };
}
