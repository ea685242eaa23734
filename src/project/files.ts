import { closeSync, copyFileSync, openSync, readFileSync, readSync, realpathSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { filesRead, statOf } from "../documents/files.ts";
import { InvigilError } from "../errors.ts";

type Files = readonly (string | undefined)[];

function realPathOf(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return resolve(file);
  }
}

/**
 * Refuses outputs that would destroy something: a file that this command has read or is given in `inputs`, another of
 * the outputs, or an Invigil file of a format other than the one that the output is to have.
 */
export function refuseOverwriting(
  inputs: Files,
  outputs: Readonly<Partial<Record<"report" | "suite" | "other", Files>>>,
): void {
  const named = new Set<string>();
  let used: Set<string> | undefined;
  for (const [format, files] of Object.entries(outputs)) {
    for (const file of files) {
      const found = file === undefined ? undefined : statOf(file);
      if (file === undefined || (found && !found.isFile())) continue;
      const identity = realPathOf(file);
      if (found) used ??= new Set([...filesRead, ...inputs].flatMap((input) => (input ? realPathOf(input) : [])));
      if (named.has(identity) || used?.has(identity))
        throw new InvigilError(`${file} is named twice, and would be overwritten`);
      named.add(identity);
      const held = found && formatIn(file);
      if (held && held !== format) {
        throw new InvigilError(`${file} is an Invigil ${held} file, and would be overwritten`, {
          hint: "Name another file, or remove it first.",
        });
      }
    }
  }
}

function formatIn(file: string): string | undefined {
  const start = Buffer.alloc(4096);
  const handle = openSync(file, "r");
  readSync(handle, start);
  closeSync(handle);
  return /^[\s{]*"?format"?: *["']?invigil\/(suite|gaps|config|report)@/m.exec(
    start.toString().replace(/[\0\ufeff\ufffd]/g, ""),
  )?.[1];
}

/** Lets `write` replace a file that may hold someone's work. If that changes it, the old one stays under `copy`. */
export async function withBackUp<T>(file: string, write: () => Promise<T>): Promise<{ result: T; copy?: string }> {
  if (!statOf(file)?.isFile()) return { result: await write() };
  let copy = `${file}.bak`;
  for (let n = 2; statOf(copy); n++) copy = `${file}.${n}.bak`;
  copyFileSync(file, copy);
  const result = await write();
  if (!readFileSync(file).equals(readFileSync(copy))) return { result, copy };
  rmSync(copy);
  return { result };
}
