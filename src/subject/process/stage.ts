import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Dialect } from "../subject.ts";

export interface Stage {
  readonly env: Readonly<Record<string, string>> | undefined;
  remove(): void;
}

/** Writes a dialect's files to a temporary folder. */
export function stage(dialect: Dialect): Stage {
  const folder = mkdtempSync(join(tmpdir(), "invigil-"));
  const remove = (): void => {
    process.off("exit", remove);
    rmSync(folder, { recursive: true, force: true });
  };
  process.on("exit", remove);
  for (const [path, content] of Object.entries(dialect.files ?? {})) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return { env: dialect.env?.(folder), remove };
}
