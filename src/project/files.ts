import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import type { Editor } from "../documents/edit/editor.ts";
import { causeOf, headOf, readBytes, shownPath, statOf } from "../documents/files.ts";
import { InvigilError } from "../errors.ts";
import { once } from "../once.ts";
import { writeAtomically } from "./write-atomically.ts";

type Paths = readonly (string | undefined)[];

/** Tracks the files that a command has read, and does all of its writes. */
export class ProjectFiles {
  private readonly inputs = new Set<string>();

  /** Notes a file that no output may replace. */
  readonly onRead = (file: string): void => {
    this.inputs.add(file);
  };

  /**
   * Refuses outputs that would destroy something: an input, another of the outputs, or an Invigil file of a format
   * other than the one that the output is to have.
   */
  refuseOverwriting(outputs: Readonly<Partial<Record<"report" | "suite" | "other", Paths>>>): void {
    const named = new Set<string>();
    const inputs = once(() => new Set(Array.from(this.inputs, realPathOf)));
    for (const [format, files] of Object.entries(outputs)) {
      for (const file of files) {
        const found = file === undefined ? undefined : statOf(file);
        if (file === undefined || (found && !found.isFile())) continue;
        const identity = realPathOf(file);
        if (named.has(identity) || (found && inputs().has(identity)))
          throw new InvigilError(`${file} is named twice, and would be overwritten`);
        named.add(identity);
        const held = formatIn(file);
        if (held && held !== format) {
          const hint = "Name another file, or remove it first.";
          throw new InvigilError(`${file} is an Invigil ${held} file, and would be overwritten`, { hint });
        }
      }
    }
  }

  write(file: string, content: string | Uint8Array): void {
    writeAtomically(file, content);
  }

  append(file: string, text: string): void {
    fs.appendFileSync(file, text);
  }

  /** Removes an earlier run's output, which would be taken for this run's. */
  remove(file: string): void {
    if (statOf(file)?.isFile()) fs.rmSync(file);
  }

  /** Writes an edited file, unless someone else has changed it since it was opened. */
  save(editor: Editor): void {
    const { file, original } = editor;
    const bytes = editor.bytes();
    if (original?.equals(bytes)) return;
    if (original ? !original.equals(readBytes(file, { maxFile: Infinity })) : statOf(file)) {
      const place = { file: shownPath(file) };
      throw new InvigilError("was changed while the subject ran, and is left as it is now", { place });
    }
    writeAtomically(file, bytes);
  }

  /** Replaces a file that a user may have edited. If the content changes, returns the name of a backup. */
  replaceKeepingCopy(file: string, content: Buffer): string | undefined {
    let copy: string | undefined;
    if (statOf(file)?.isFile() && !content.equals(fs.readFileSync(file))) {
      copy = `${file}.bak`;
      for (let n = 2; statOf(copy); n++) copy = `${file}.${n}.bak`;
      fs.copyFileSync(file, copy);
    }
    writeAtomically(file, content);
    return copy;
  }

  copyFolder(from: string, to: string): void {
    try {
      fs.cpSync(from, to, { recursive: true, dereference: true });
    } catch (error) {
      throw new InvigilError(`cannot be written: ${causeOf(error)}`, { place: { file: shownPath(to) } });
    }
  }

  /** Writes a file unless its name is taken, and tells whether it did. */
  create(file: string, text: string): boolean {
    try {
      fs.mkdirSync(dirname(file), { recursive: true });
      // "wx" checks and creates in one step, and does not write through a link.
      fs.writeFileSync(file, text, { flag: "wx" });
      return true;
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (code === "EEXIST" && syscall === "open") return false;
      // Remove a partly written file, which a later init would keep.
      if (syscall === "write") fs.rmSync(file, { force: true });
      throw new InvigilError(`cannot be written: ${causeOf(error)}`, { place: { file } });
    }
  }
}

function realPathOf(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch {
    return resolve(file);
  }
}

function formatIn(file: string): string | undefined {
  const start = headOf(file, 4096)
    .toString()
    .replace(/[\0\ufeff\ufffd]/g, "");
  return /^[\s{]*"?format"?: *["']?invigil\/(suite|gaps|config|report)@/m.exec(start)?.[1];
}
