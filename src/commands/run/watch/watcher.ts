import type { ChildProcess } from "node:child_process";
import { dirname, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { standardStreamAt } from "../../../files/destination.ts";
import { causeOf, statOf } from "../../../files/read.ts";
import { killTree, spawnTree } from "../../../subject/process/process-tree.ts";
import { FileWatcher } from "./file-watcher.ts";
import { type FromRun, IN_WATCHED_RUN, type LastFailures, type ToRun, type WatchedPaths } from "./messages.ts";
import { OwnWrites, type Phase } from "./own-writes.ts";

/** One save may be several writes, and a checkout is many. A run starts once they have paused for this long. */
const QUIET_MS = 100;
/** How late the news of a write may come. */
const LAG_MS = 200;
/** How long a run may take to end itself. One that is stuck in a judge is killed, and its reaper ends the subjects. */
const STOP_MS = 500;

export interface WatchEvents {
  /** A run is about to start again. */
  changed(files: readonly string[]): void;
  /** A run has ended, and no other is due. `written` were newly taken for its outputs. */
  waiting(written: readonly string[]): void;
  warn(message: string): void;
}

/** The folder and extension of a data file, which a new one for the same import rule would share. */
const familyOf = (file: string): string => join(dirname(file), `*${extname(file)}`);

/** Runs a command line of `invigil run --watch`, and again whenever something that it depends on changes. */
export class Watcher {
  private readonly command: readonly string[];
  private readonly events: WatchEvents;
  private readonly folder = process.cwd();
  private readonly ownWrites = new OwnWrites();
  private readonly outputs = new Set<string>();
  private readonly changes = new Set<string>();
  private readonly files = new FileWatcher({
    changed: (file, isNew) => this.changed(file, isNew),
    failed: (error) => this.failed(error),
  });
  private loaded = new Set<string>();
  private config: string | undefined;
  private readonly dataFamilies = new Set<string>();
  private failures: LastFailures = {};
  private phase: Phase = "idle";
  private run: ChildProcess | undefined;
  private endedAt = 0;
  private changedAt = 0;
  private hasWarned = false;
  private wake: (() => void) | undefined;

  constructor(command: readonly string[], events: WatchEvents) {
    this.command = command;
    this.events = events;
  }

  /** Only a signal ends it. */
  async watch(): Promise<never> {
    for (;;) {
      await this.runOnce();
      await this.hearAll();
      this.phase = "idle";
      if (this.changes.size === 0) for (const file of this.ownWrites.endRun()) this.changes.add(file);
      if (this.changes.size === 0) {
        this.events.waiting(this.ownWrites.takeNew().filter((file) => statOf(file) && !this.outputs.has(file)));
        await new Promise<void>((wake) => {
          this.wake = wake;
        });
      }
      // A file that never rests must not put the run off for ever.
      for (let waits = 0; waits < 20 && performance.now() - this.changedAt < QUIET_MS; waits++) await sleep(QUIET_MS);
      this.events.changed([...this.changes]);
      this.changes.clear();
    }
  }

  /** Waits for the news of what has been written so far, so that it counts for the phase that wrote it. */
  private async hearAll(): Promise<void> {
    await sleep(LAG_MS);
    await this.files.catchUp();
  }

  private async runOnce(): Promise<void> {
    try {
      // A folder of that name may have taken the place of the one that we are in.
      process.chdir(this.folder);
    } catch (error) {
      return this.events.warn(`nothing can run in ${this.folder}: ${causeOf(error)}`);
    }
    const startedAt = Date.now();
    this.ownWrites.startRun();
    this.phase = "running";
    const env = { ...process.env, [IN_WATCHED_RUN]: "1" };
    const run = spawnTree(this.command, { cwd: undefined, env, stdio: ["ignore", "inherit", "inherit", "ipc"] });
    this.run = run;
    run.on("message", (message: FromRun) => this.heard(run, message, startedAt));
    await new Promise((ended, failed) => run.on("exit", ended).on("error", failed));
    killTree(run.pid);
    this.run = undefined;
    this.endedAt = Date.now();
    // A suite module that exits or never settles ends its run before that has named a path.
    if (this.files.isEmpty) await this.files.add({ folders: [this.folder], files: [] });
  }

  private async heard(run: ChildProcess, message: FromRun, startedAt: number): Promise<void> {
    switch (message?.type) {
      case "writing":
        this.outputs.add(message.file);
        return;
      case "failures":
        this.failures = { ...this.failures, ...message.failures };
        return;
      case "paths":
        await this.watchPaths(message.paths, startedAt);
        break;
      case "building":
        this.phase = "building";
        break;
      case "built":
        await this.hearAll();
        if (run === this.run) this.phase = "running";
        break;
      default:
        return;
    }
    if (run !== this.run) return;
    if (this.changes.size > 0) this.stop();
    else this.tell({ type: "go", failures: this.failures });
  }

  private async watchPaths(paths: WatchedPaths, startedAt: number): Promise<void> {
    this.loaded = new Set(paths.loaded);
    this.config = paths.config;
    for (const file of paths.loaded) this.dataFamilies.add(familyOf(file));
    // A file may have been saved after the run read it, and before it was watched.
    for (const file of await this.files.add(paths))
      if (this.loaded.has(file) && (statOf(file)?.ctimeMs ?? 0) >= startedAt) this.changed(file, false);
  }

  private changed(file: string, isNew: boolean): void {
    if (this.outputs.has(file) || standardStreamAt(file)) return;
    const isAfterRun = this.run === undefined && (statOf(file)?.ctimeMs ?? 0) > this.endedAt;
    // A new file among a suite's data may hold cases. It is counted as a change to them all, whatever its name.
    const isNewData = isNew && this.dataFamilies.has(familyOf(file));
    const phase = isAfterRun ? "idle" : this.phase;
    if (!this.ownWrites.isEdit(isNewData && phase !== "idle" ? familyOf(file) : file, phase, isNew && !isNewData))
      return;
    this.changes.add(file);
    this.changedAt = performance.now();
    this.wake?.();
    // A build is left to finish: what it writes is then known all at once, and is not left half done. Only
    // the config can fix a build that hangs.
    if (this.phase !== "building" || file === this.config) this.stop();
  }

  private stop(): void {
    const { run } = this;
    if (run === undefined) return;
    this.tell({ type: "stop" });
    setTimeout(() => run === this.run && killTree(run.pid), STOP_MS);
  }

  private tell(message: ToRun): void {
    // The callback takes the error of a run that has just ended.
    this.run?.send(message, () => {});
  }

  private failed(error: unknown): void {
    if (!this.hasWarned) this.events.warn(`some files are not watched: ${causeOf(error)}`);
    this.hasWarned = true;
  }
}
