import type { Stats } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { pathWithin, statOf } from "../../../files/read.ts";
import type { WatchedPaths } from "./messages.ts";

/** Names that are hidden, of packages and build caches, of logs, or of an editor's backups and drafts. */
const NOISE = /^(?:\..*|node_modules|__pycache__|target|venv|4913|#.*#)$|(?:~|\.log|\.sw[a-px]|\.tmp|___jb_\w+___)$/s;

const POLL_MS = 500;

interface FileEvents {
  /** `isNew` is for a file that has never been there before. */
  changed(file: string, isNew: boolean): void;
  failed(error: unknown): void;
}

type Scope = Pick<WatchedPaths, "folders" | "files">;

/** A new folder may get the number of one that was just removed, but not its time of birth. */
const folderStamp = (found: Stats | undefined): string => `${found?.dev}:${found?.ino}:${found?.birthtimeMs}`;
const fileStamp = (found: Stats | undefined): string | undefined =>
  found && `${found.ino}:${found.size}:${found.mtimeMs}`;

const isBelow = (folders: readonly string[], path: string): boolean =>
  folders.some((folder) =>
    pathWithin(folder, path)
      ?.split(sep)
      .every((name) => !NOISE.test(name)),
  );

function coverageOf({ folders, files }: Scope): (path: string) => boolean {
  const named = new Set(files);
  return (path) => named.has(path) || isBelow(folders, path);
}

/**
 * Watches folders and single files. What is watched only grows, so a run that fails early loses nothing.
 *
 * The system watches a folder, and not its name. So when a name comes to mean another folder, or none, everything is
 * scanned and watched afresh.
 */
export class FileWatcher {
  private readonly events: FileEvents;
  private scope: Scope = { folders: [], files: [] };
  /** Every file that has been seen. One that is gone has no stamp. */
  private readonly fileStamps = new Map<string, string | undefined>();
  private readonly folderStamps = new Map<string, string>();
  private watcher: FSWatcher | undefined;
  /** Set once the system has no more watches to give. */
  private usePolling = false;
  private queue: Promise<void> = Promise.resolve();

  constructor(events: FileEvents) {
    this.events = events;
    // It also keeps the process alive while no watched folder exists.
    const poll = (): unknown => setTimeout(() => this.catchUp().then(poll), POLL_MS);
    poll();
  }

  get isEmpty(): boolean {
    return this.scope.folders.length + this.scope.files.length === 0;
  }

  /** Returns the files that were not watched before, once they are. */
  async add(paths: Scope): Promise<string[]> {
    const wasWatched = coverageOf(this.scope);
    const fresh = paths.files.filter((file) => !wasWatched(file));
    const folders = [...new Set([...this.scope.folders, ...paths.folders])];
    if (fresh.length === 0 && folders.length === this.scope.folders.length) return [];
    const scope = { folders, files: [...this.scope.files, ...fresh] };
    await this.inTurn(() => this.scan(scope));
    return fresh;
  }

  /** Reports what has changed in folders that were replaced. */
  catchUp(): Promise<void> {
    return this.inTurn(async () => {
      const isReplaced = [...this.folderStamps].some(([folder, stamp]) => folderStamp(statOf(folder)) !== stamp);
      if (isReplaced) await this.scan(this.scope);
    });
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(work).catch(this.events.failed);
    return this.queue;
  }

  private async scan(scope: Scope): Promise<void> {
    const [wasWatched, isWatched] = [coverageOf(this.scope), coverageOf(scope)];
    this.scope = scope;
    // Before the next one opens, which would share its handles on folders that are gone.
    await this.watcher?.close();
    // A single file is watched through its folder, which outlasts a save by renaming.
    const parents = new Set(scope.files.filter((file) => !isBelow(scope.folders, file)).map(dirname));
    const ignored = (name: string, found?: Stats): boolean => {
      const path = resolve(name);
      if (found && !found.isFile() && !found.isDirectory() && !found.isSymbolicLink()) return true;
      return !(parents.has(path) || isWatched(path));
    };
    const roots = [...new Set([...scope.folders, ...parents])];
    this.folderStamps.clear();
    for (const folder of roots) this.folderStamps.set(folder, folderStamp(statOf(folder)));
    const present = roots.filter((folder) => statOf(folder)?.isDirectory());
    const found = new Set<string>();
    const { usePolling } = this;
    let isReady = false;
    // `atomic` would hold back each removal for a while, which blurs whose it was.
    const watcher =
      present.length > 0
        ? watch(present, { ignored, ignorePermissionErrors: true, atomic: false, usePolling, interval: POLL_MS })
        : undefined;
    this.watcher = watcher;
    watcher
      ?.on("error", (error) => this.failed(error))
      .on("all", (event, name) => {
        const path = resolve(name);
        if (event === "addDir" && !this.folderStamps.has(path)) this.folderStamps.set(path, folderStamp(statOf(path)));
        if (event === "addDir" || event === "unlinkDir") return;
        if (isReady) this.note(path, "always");
        else found.add(path);
      });
    if (watcher) await new Promise<void>((ready) => watcher.once("ready", ready));
    isReady = true;
    for (const file of new Set([...this.fileStamps.keys(), ...found]))
      this.note(file, wasWatched(file) ? "if-changed" : "never");
  }

  private failed(error: unknown): void {
    if (!["ENOSPC", "EMFILE"].includes((error as NodeJS.ErrnoException).code ?? "")) this.events.failed(error);
    else if (!this.usePolling) {
      this.usePolling = true;
      void this.inTurn(() => this.scan(this.scope));
    }
  }

  private note(file: string, report: "always" | "if-changed" | "never"): void {
    const [stamp, isNew] = [fileStamp(statOf(file)), !this.fileStamps.has(file)];
    const isDue = report === "always" || (report === "if-changed" && stamp !== this.fileStamps.get(file));
    this.fileStamps.set(file, stamp);
    if (isDue) this.events.changed(file, isNew);
  }
}
