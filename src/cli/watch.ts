import type { RunEvents } from "../commands/run/run-targets.ts";
import { IN_WATCHED_RUN } from "../commands/run/watch/messages.ts";
import { WatchedRun } from "../commands/run/watch/watched-run.ts";
import { shownPath, statOf } from "../files/read.ts";
import { isFailing } from "../judge/result.ts";
import { printHeading } from "../render/terminal/run.ts";
import { counted, grouped, visible } from "../text/visible.ts";
import { paint, print, warn } from "./print.ts";
import { progressDisplay } from "./progress.ts";

const MOST_NAMED = 3;
const MOST_RETRIED = 10;

const clearProgress = (): void => progressDisplay("").clear();

function listed(files: readonly string[]): string {
  const more = files.length > MOST_NAMED ? ` and ${grouped(files.length - MOST_NAMED)} more` : "";
  return visible(files.slice(0, MOST_NAMED).map(shownPath).join(", ")) + more;
}

/** The process that the user started watches for ever, and repeats its command line for each run. In a run, this returns. */
export async function enterWatch(): Promise<WatchedRun> {
  if (process.env[IN_WATCHED_RUN] !== undefined && process.send) {
    delete process.env[IN_WATCHED_RUN];
    return new WatchedRun();
  }
  const { Watcher } = await import("../commands/run/watch/watcher.ts");
  return new Watcher([process.execPath, ...process.execArgv, ...process.argv.slice(1)], {
    warn,
    changed(files) {
      clearProgress();
      // An editor's draft has come and gone, and is not worth naming.
      const present = files.filter((file) => statOf(file));
      print(`\n${paint("cyan", `── ${listed(present.length > 0 ? present : files)} changed`)}\n`);
    },
    waiting(written) {
      if (written.length > 0)
        print(
          paint("yellow", `Taken as written by the run: ${listed(written)}. If you saved one of these, save it again.`),
        );
      print(paint("dim", "Watching for changes. Ctrl-C ends."));
    },
  }).watch();
}

/** Asks each target's last failures first, and prints their verdicts as they come. */
export function lastFailuresFirst(watched: WatchedRun): Pick<RunEvents, "first" | "judged"> {
  return {
    judged: (target, results) => watched.remember(target, results),
    first(target) {
      const ids = new Set(watched.lastFailures(target));
      if (ids.size === 0) return undefined;
      const title = `${target.entry.name === undefined ? "" : `${target.entry.name} on `}${target.suite.name}`;
      let [done, failing] = [0, 0];
      return {
        ids,
        judged(result, total) {
          failing += Number(isFailing(result.verdict, target.options.strict));
          if (++done > MOST_RETRIED && done < total) return;
          clearProgress();
          if (done === 1) print(`The last failures of ${visible(title)}:`);
          if (done <= MOST_RETRIED) print(`  ${printHeading(result, paint)}`);
          if (done === total) print(`  ${grouped(total - failing)} of ${counted(total, "case")} fixed\n`);
        },
      };
    },
  };
}
