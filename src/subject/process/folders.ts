import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { InvigilError, messageOf } from "../../errors.ts";
import { makeScratch, removeTree, type Scratch } from "./scratch.ts";

/**
 * The folders that attempts are given. They lie under one that goes last, after the subject's processes, and takes with
 * it whatever a subject wrote late.
 */
export class Folders {
  private root: Scratch | undefined;
  private made = 0;

  /** Its last step is always the same, since a report can hide the whole path but not a part of it. */
  make(name = "folder"): Scratch {
    try {
      this.root ??= makeScratch();
      // Without links in it, the path is the one that a subject gets back from the system.
      const parent = join(realpathSync(this.root.folder), String(++this.made));
      const folder = join(parent, name);
      mkdirSync(folder, { recursive: true });
      return { folder, remove: () => void removeTree(parent) };
    } catch (error) {
      const hint = "TMPDIR names the place for temporary folders.";
      throw new InvigilError(`a case's folder cannot be made: ${messageOf(error)}`, { hint });
    }
  }

  removeAll(): void {
    this.root?.remove();
    this.root = undefined;
  }
}
