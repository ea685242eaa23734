import { statSync } from "node:fs";
import { join } from "node:path";
import { InvigilError, type Place } from "../errors.ts";
import { filesUnder } from "../files/folders.ts";
import { readBytes } from "../files/read.ts";
import { digestOf, sha256 } from "../json/digest.ts";
import { objectFrom } from "../json/index.ts";
import { resolveInside } from "./source.ts";
import type { LoadOptions } from "./suite.ts";

/** The folder of a suite's shared files, and a digest of their names and bytes. Hidden files are left out. */
export function resourcesIn(
  root: string,
  path: string,
  place: Place,
  options: LoadOptions,
): { folder: string; digest: string } {
  const refuse = (message: string, hint?: string): never => {
    throw new InvigilError(`the resources: ${message}`, { place, hint });
  };
  const folder = resolveInside(root, path, refuse);
  if (!statSync(folder).isDirectory()) refuse(`${JSON.stringify(path)} is not a folder`);
  const hashOf = (name: string): string => sha256(readBytes(join(folder, name), { ...options, maxFile: Infinity }));
  return { folder, digest: digestOf(objectFrom(filesUnder(folder).map((name) => [name, hashOf(name)]))) };
}
