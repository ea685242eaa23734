import { resolve } from "node:path";
import { destinationOf } from "../../../files/destination.ts";
import { ProjectFiles } from "../../../files/project-files.ts";
import { isFailing, type Result } from "../../../judge/result.ts";
import type { Project } from "../../../project/project.ts";
import { resolveTargets, type Target } from "../../../project/targets.ts";
import type { FromRun, LastFailures, ToRun } from "./messages.ts";
import { watchedPaths } from "./paths.ts";

function tell(message: FromRun): void {
  // The callback takes the error of a watcher that has gone.
  process.send?.(message, () => {});
}

/** Names each output to the watcher before it changes, so that it starts no run. */
class AnnouncedFiles extends ProjectFiles {
  override write(...[file, ...rest]: Parameters<ProjectFiles["write"]>): void {
    announce(file);
    super.write(file, ...rest);
  }

  override remove(...[file, ...rest]: Parameters<ProjectFiles["remove"]>): void {
    announce(file);
    super.remove(file, ...rest);
  }

  override append(file: string, text: string): void {
    announce(file);
    super.append(file, text);
  }
}

function announce(file: string): void {
  for (const name of new Set([resolve(file), destinationOf(file)])) tell({ type: "writing", file: name });
}

/** The side of `--watch` that is in a run's own process. */
export class WatchedRun {
  readonly files: ProjectFiles = new AnnouncedFiles();
  private readonly keys = new Map<Target, string>();
  private failures: LastFailures = {};
  private resume: (() => void) | undefined;

  constructor() {
    process.on("message", (message: ToRun) => {
      // Exiting ends every subject and build, as it does after Ctrl-C.
      if (message.type === "stop") process.exit(130);
      this.failures = message.failures;
      this.resume?.();
    });
    process.channel?.unref();
  }

  /** Resolves the targets, and waits until what they depend on is watched, even if they cannot be loaded. */
  async resolveTargets(project: Project, suite: string | undefined): Promise<Target[]> {
    let targets: Target[] | undefined;
    try {
      targets = await resolveTargets(project, suite);
    } finally {
      await this.ask({ type: "paths", paths: await watchedPaths(project, suite, targets) });
    }
    const built = new Set<Target["entry"]>();
    return targets.map((target, at) => {
      const build = async (): Promise<void> => {
        if (target.entry.build === undefined || built.has(target.entry)) return target.build();
        built.add(target.entry);
        await this.ask({ type: "building" });
        await target.build().finally(() => this.ask({ type: "built" }));
      };
      const watched = { ...target, build };
      this.keys.set(watched, JSON.stringify([at, target.suite.name, target.entry.name]));
      return watched;
    });
  }

  lastFailures(target: Target): readonly string[] {
    return this.failures[this.keys.get(target) as string] ?? [];
  }

  /** A failure that a run did not get to stays one. */
  remember(target: Target, results: Iterable<Result>): void {
    const ids = new Set(this.lastFailures(target).filter((id) => target.suite.byId.has(id)));
    for (const { id, verdict } of results) ids[isFailing(verdict, target.options.strict) ? "add" : "delete"](id);
    tell({ type: "failures", failures: { [this.keys.get(target) as string]: [...ids] } });
  }

  private async ask(message: FromRun): Promise<void> {
    process.channel?.ref();
    await new Promise<void>((done) => {
      this.resume = done;
      tell(message);
    });
    process.channel?.unref();
  }
}
