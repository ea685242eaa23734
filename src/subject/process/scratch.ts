import { chmodSync, lstatSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { removeAfterDeath } from "./reaper.ts";

export interface Scratch {
  readonly folder: string;
  remove(): void;
}

const removals = new Set<() => void>();
const removeAll = (): void => {
  for (const remove of removals) remove();
};

/** Makes a temporary folder that does not outlast the runner, however that ends. */
export function makeScratch(): Scratch {
  const folder = mkdtempSync(join(tmpdir(), "invigil-"));
  const forget = removeAfterDeath(folder);
  const remove = (): void => {
    if (removals.delete(remove) && removals.size === 0) process.off("exit", removeAll);
    if (removeTree(folder)) forget();
  };
  // One listener serves them all, since Node.js warns of more than ten.
  if (removals.size === 0) process.on("exit", removeAll);
  removals.add(remove);
  return { folder, remove };
}

/** False if something stays, such as a path too long for Node.js. That is left to the reaper. */
export function removeTree(folder: string, isUnlocked = false): boolean {
  try {
    if (isUnlocked) unlock(folder);
    rmSync(folder, { recursive: true, force: true });
    return true;
  } catch {
    return !isUnlocked && removeTree(folder, true);
  }
}

/** A subject may leave folders that are read-only, as Go's module cache is. */
function unlock(path: string): void {
  if (!lstatSync(path).isDirectory()) return;
  chmodSync(path, 0o700);
  for (const name of readdirSync(path)) unlock(join(path, name));
}
