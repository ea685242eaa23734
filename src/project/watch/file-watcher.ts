import type { Stats } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { pathWithin, statOf } from "../../documents/files.ts";
import type { WatchedPaths } from "./messages.ts";

/** Names that are hidden, of packages and build caches, of logs, or of an editor's backups and drafts. */
const NOISE = /^(?:\..*|node_modules|__pycache__|target|venv|4913|#.*#)$|(?:~|\.log|\.sw[a-px]|\.tmp|___jb_\w+___)$/s;

interface FileEvents {
  /** `isNew` is for a file that has never been there before. */
  changed(file: string, isNew: boolean): void;
  failed(error: unknown): void;
}

/** Watches folders and single files. What is watched only grows, so a run that fails early loses nothing. */
export class FileWatcher {
  private readonly folders = new Set<string>();
  private readonly files = new Set<string>();
  private readonly seen = new Set<string>();
  private readonly events: FileEvents;
  private watcher: FSWatcher | undefined;

  constructor(events: FileEvents) {
    this.events = events;
  }

  get isEmpty(): boolean {
    return this.folders.size + this.files.size === 0;
  }

  /** Returns the files that were not watched before, once they are. */
  async add({ folders, files }: WatchedPaths): Promise<string[]> {
    const fresh = files.filter((file) => !this.files.has(file) && !this.isBelowFolder(file));
    const count = this.folders.size;
    for (const folder of folders) this.folders.add(folder);
    for (const file of fresh) this.files.add(file);
    if (fresh.length > 0 || this.folders.size > count) await this.reopen();
    return fresh;
  }

  private isBelowFolder(path: string): boolean {
    return [...this.folders].some((folder) =>
      pathWithin(folder, path)
        ?.split(sep)
        .every((name) => !NOISE.test(name)),
    );
  }

  private async reopen(): Promise<void> {
    // A single file is watched through its folder, which outlasts a save by renaming.
    const parents = new Set([...this.files].filter((file) => !this.isBelowFolder(file)).map(dirname));
    const ignored = (name: string, found?: Stats): boolean => {
      const path = resolve(name);
      if (found && !found.isFile() && !found.isDirectory() && !found.isSymbolicLink()) return true;
      return !(this.files.has(path) || parents.has(path) || this.isBelowFolder(path));
    };
    const roots = [...new Set([...this.folders, ...parents])].filter((folder) => statOf(folder)?.isDirectory());
    if (roots.length === 0) return;
    // `atomic` would hold back each removal for a while, which blurs whose it was.
    const next = watch(roots, { ignored, ignoreInitial: true, ignorePermissionErrors: true, atomic: false });
    next.on("error", this.events.failed).on("all", (event, name) => {
      if (event === "addDir" || event === "unlinkDir") return;
      const file = resolve(name);
      const isNew = event === "add" && !this.seen.has(file);
      this.seen.add(file);
      this.events.changed(file, isNew);
    });
    await new Promise<void>((ready) => next.once("ready", ready));
    for (const [folder, names] of Object.entries(next.getWatched()))
      for (const name of names) this.seen.add(join(folder, name));
    const last = this.watcher;
    this.watcher = next;
    await last?.close();
  }
}
