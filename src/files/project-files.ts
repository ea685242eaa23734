import * as fs from "node:fs";
import { dirname } from "node:path";
import type { Editor } from "../documents/edit/editor.ts";
import { InvigilError } from "../errors.ts";
import { destinationOf, identityOf, isStream } from "./destination.ts";
import { foldersUpFrom } from "./folders.ts";
import { hasContent, kindOfFile, type OutputKind, titleOf } from "./output-kinds.ts";
import { causeOf, readBytes, shownPath, statOf } from "./read.ts";
import { cannotBeWritten, type FileContent, writeAtomically } from "./write-atomically.ts";

type Paths = readonly (string | undefined)[];

/** `other` is for a format that Invigil cannot recognise. Its old content must be checked, or kept, by the caller. */
export type Kind = OutputKind | "other";

const IGNORES_CASE = process.platform === "win32" || process.platform === "darwin";

/** Tracks the files that a command has read, and does all of its writes. */
export class ProjectFiles {
  private readonly inputs = new Set<string>();
  private identities: Set<string | undefined> | undefined;
  /** The mode and owner of each removed output, for the file that takes its place. */
  private readonly removed = new Map<string, fs.Stats | undefined>();

  /** Notes a file that no output may replace. */
  readonly onRead = (file: string): void => {
    this.inputs.add(file);
    this.identities = undefined;
  };

  /**
   * Refuses, before any work is done, outputs that cannot be written or would destroy something: an input, another of
   * the outputs, or any file but an earlier output of the same kind.
   */
  refuseOverwriting(outputs: Readonly<Partial<Record<Kind, Paths>>>): void {
    const named = new Set<string>();
    for (const [kind, files] of Object.entries(outputs) as [Kind, Paths][]) {
      for (const file of files) {
        if (file === undefined) continue;
        refuseUnwritable(file);
        this.refuseLoss(file, kind);
        if (isStream(file)) continue;
        const name = identityOf(file) ?? (IGNORES_CASE ? destinationOf(file).toLowerCase() : destinationOf(file));
        if (named.has(name)) throw overwritten(file, "is named for two outputs", "Give each its own file.");
        named.add(name);
      }
    }
  }

  private refuseLoss(file: string, kind: Kind): void {
    if (!statOf(file)?.isFile()) return;
    if (this.hasRead(file)) throw overwritten(file, "is an input of this command", "Name another file.");
    if (isStream(file) || !hasContent(file)) return;
    const held = kindOfFile(file);
    if (held === kind) return;
    if (held !== undefined) throw overwritten(file, `is an Invigil ${titleOf(held)}`);
    if (kind !== "other") throw overwritten(file, `is not a ${titleOf(kind)} that Invigil wrote`);
  }

  /** Each as it was named. Some may not exist. */
  filesRead(): string[] {
    return [...this.inputs];
  }

  hasRead(file: string): boolean {
    const identity = identityOf(file);
    if (identity === undefined) return false;
    this.identities ??= new Set(Array.from(this.inputs, identityOf));
    return this.identities.has(identity);
  }

  /** Checks the file again, since a build, a subject or a person may have written it during the run. */
  write(file: string, content: FileContent, kind: Kind): void {
    this.refuseLoss(file, kind);
    writeAtomically(file, content, { like: this.removed.get(destinationOf(file)) });
  }

  append(file: string, text: string): void {
    fs.appendFileSync(file, text);
  }

  /** Removes an earlier run's output, which would be taken for this run's. Any other file stays, and so does a job's summary. */
  remove(file: string, kind: Kind): void {
    if (!statOf(file)?.isFile() || isStream(file) || this.hasRead(file) || (kindOfFile(file) ?? "other") !== kind)
      return;
    if (identityOf(file) === identityOf(process.env.GITHUB_STEP_SUMMARY ?? "")) return;
    this.removed.set(destinationOf(file), statOf(file));
    try {
      fs.rmSync(destinationOf(file));
    } catch (error) {
      const place = { file: shownPath(file) };
      throw new InvigilError(`is out of date, and cannot be removed: ${causeOf(error)}`, { place });
    }
  }

  makeFolder(folder: string): void {
    try {
      fs.mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw cannotBeWritten(folder, causeOf(error));
    }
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
    writeAtomically(file, bytes, { keepHardLinks: true });
  }

  /** Replaces a file that a user may have edited. If the content changes, returns the name of a backup. */
  replaceKeepingCopy(file: string, content: Buffer): string | undefined {
    const copy = this.keepCopy(file, content);
    writeAtomically(file, content);
    return copy;
  }

  /** Makes a backup of a file, unless it holds nothing or just `unlessHolding`, and returns the backup's name. */
  private keepCopy(file: string, unlessHolding?: Buffer): string | undefined {
    if (isStream(file) || !hasContent(file) || unlessHolding?.equals(fs.readFileSync(file))) return undefined;
    let copy = `${file}.bak`;
    for (let n = 2; fs.lstatSync(copy, { throwIfNoEntry: false }); n++) copy = `${file}.${n}.bak`;
    fs.copyFileSync(file, copy);
    return copy;
  }

  /** A file in `to` that a copy would change is kept as a backup. */
  copyFolder(from: string, to: string): void {
    const filter = (source: string, target: string): boolean => {
      if (statOf(source)?.isFile() && statOf(target)?.isFile()) this.keepCopy(target, fs.readFileSync(source));
      return true;
    };
    try {
      fs.cpSync(from, to, { recursive: true, dereference: true, filter });
    } catch (error) {
      throw cannotBeWritten(to, causeOf(error));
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
      throw cannotBeWritten(file, causeOf(error));
    }
  }
}

export function overwritten(file: string, why: string, hint = "Name another file, or remove it first."): InvigilError {
  return new InvigilError(`${shownPath(file)} ${why}, and would be overwritten`, { hint });
}

function refuseUnwritable(file: string): void {
  if (file === "") throw new InvigilError("the name of an output is empty");
  if (statOf(file)?.isDirectory()) throw cannotBeWritten(file, "it is a folder");
  const folder = foldersUpFrom(dirname(file)).find(statOf);
  if (folder && statOf(folder)?.isFile()) throw cannotBeWritten(file, `${shownPath(folder)} is not a folder`);
}
