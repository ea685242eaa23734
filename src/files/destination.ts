import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { statOf } from "./read.ts";

/** As many as Linux follows. */
const MAX_LINKS = 40;

/** The name of a file that the shell has opened, as in `/dev/fd/3`. */
const DESCRIPTOR = /^\/(?:dev|proc\/\d+)\/fd\/\d+$/;

/** Where a write to `file` lands: links are followed, even to a file that is not there yet. */
export function destinationOf(file: string): string {
  let path = file;
  for (let links = 0; links < MAX_LINKS; links++) {
    path = join(realFolder(dirname(path)), basename(path));
    if (DESCRIPTOR.test(path) || !isLink(path)) return path;
    path = resolve(dirname(path), fs.readlinkSync(path));
  }
  return path;
}

function realFolder(folder: string): string {
  try {
    return fs.realpathSync.native(folder);
  } catch {
    return dirname(folder) === folder ? resolve(folder) : join(realFolder(dirname(folder)), basename(folder));
  }
}

function isLink(path: string): boolean {
  try {
    return fs.lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

/** The same for every name of one file: links, hard links, and other letter case where that is ignored. */
export function identityOf(file: string | number): string | undefined {
  try {
    const options = { bigint: true } as const;
    const { dev, ino } = typeof file === "number" ? fs.fstatSync(file, options) : fs.statSync(file, options);
    if (ino !== 0n) return `${dev}:${ino}`;
    // Some network drives number no files.
    return typeof file === "number" ? undefined : fs.realpathSync.native(file);
  } catch {
    return undefined;
  }
}

/** This process's stdout or stderr, if `file` is a name for it or is where it is redirected. */
export function standardStreamAt(file: string): NodeJS.WriteStream | undefined {
  const identity = identityOf(file);
  if (identity === undefined) return undefined;
  if (identity === identityOf(1)) return process.stdout;
  return identity === identityOf(2) ? process.stderr : undefined;
}

/** Whether `file` is written to where it stands, and never replaced: a device, a pipe, or a file that is open already. */
export function isStream(file: string): boolean {
  const found = statOf(file);
  if (found === undefined || found.isDirectory()) return false;
  return !found.isFile() || standardStreamAt(file) !== undefined || DESCRIPTOR.test(destinationOf(file));
}
