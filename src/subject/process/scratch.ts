import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { removeAfterDeath } from "./reaper.ts";

export interface Scratch {
  readonly folder: string;
  remove(): void;
}

/** Makes a temporary folder that does not outlast the runner, however that ends. */
export function makeScratch(): Scratch {
  const folder = mkdtempSync(join(tmpdir(), "invigil-"));
  const forget = removeAfterDeath(folder);
  const remove = (): void => {
    process.off("exit", remove);
    rmSync(folder, { recursive: true, force: true });
    forget();
  };
  process.on("exit", remove);
  return { folder, remove };
}
