import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { causeOf, shownPath, statOf } from "../documents/files.ts";
import { InvigilError } from "../errors.ts";

/** Replaces a file in one step, so that a reader, or a run that is cut off, never sees half of it. */
export function writeAtomically(file: string, content: string | Uint8Array): void {
  let draft: string | undefined;
  try {
    fs.mkdirSync(dirname(file), { recursive: true });
    const old = statOf(file);
    if (old && !old.isFile()) {
      // A device or a pipe, such as /dev/stdout, must not be replaced.
      fs.writeFileSync(file, content);
      return;
    }
    const target = old ? fs.realpathSync(file) : file;
    draft = join(dirname(target), `.invigil-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
    fs.writeFileSync(draft, content, { mode: old?.mode, flag: "wx" });
    fs.renameSync(draft, target);
  } catch (error) {
    if (draft !== undefined) fs.rmSync(draft, { force: true });
    throw new InvigilError(`cannot be written: ${causeOf(error)}`, { place: { file: shownPath(file) } });
  }
}
