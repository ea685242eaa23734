// Permissions, in a form that does not depend on the user's umask.
import type { Stats } from "node:fs";
import { isMainThread } from "node:worker_threads";

const HAS_MODES = process.platform !== "win32";
/** A worker thread cannot set the umask. */
const UMASK = isMainThread ? 0o022 : process.umask();

/** What a new file or folder gets, unless the program or the case asks for something else. */
export const usualMode = (isFolder: boolean): number => (isFolder ? 0o777 : 0o666) & ~UMASK;

/** A folder's setgid bit is left out, since it is inherited from the folder for temporary files. */
export function modeOf(stats: Stats): number {
  const isFolder = stats.isDirectory();
  return HAS_MODES && (isFolder || stats.isFile()) ? stats.mode & (isFolder ? 0o1777 : 0o7777) : usualMode(isFolder);
}

export const printMode = (mode: number): string => mode.toString(8).padStart(3, "0");

/** A process that `start` starts before it returns inherits that umask. */
export function withUsualUmask<T>(start: () => T): T {
  if (!isMainThread) return start();
  const users = process.umask(UMASK);
  try {
    return start();
  } finally {
    process.umask(users);
  }
}
