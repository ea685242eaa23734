import { readViews, refuseNoReports } from "../../commands/stored-reports.ts";
import { statOf } from "../../files/read.ts";
import { loadAndRemove } from "../../outputs/earlier-outputs.ts";
import { earlierViews, refuseBadOutputs, writeOutputs } from "../../outputs/outputs.ts";
import { printRun } from "../../render/terminal/run.ts";
import { printSideBySide } from "../../render/terminal/side-by-side.ts";
import type { View } from "../../render/view.ts";
import { bySuiteVersion } from "../../report/report.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { wholeNumber } from "../options.ts";
import { addingToSummary, addViewOptions, annotate, type OutputFlags, printUnrun, printWritten } from "../outputs.ts";
import { paint, print } from "../print.ts";
import { removeOnRefusedFlags } from "../refused-flags.ts";
import { addRerunOptions, addStoredOptions, type StoredFlags } from "../report-options.ts";

interface Flags extends StoredFlags, OutputFlags {
  readonly show?: number;
}

export const define: Definer = (command) => {
  command.description("make any view of stored reports; by default, the terminal's");
  addViewOptions(addRerunOptions(addStoredOptions(command)))
    .option("--show <n>", "failures to show in full (10)", wholeNumber(0))
    .action(async (paths: string[], flags: Flags) => {
      const { junit, markdown, causes, html, annotations } = flags;
      const project = openProject(flags);
      // A folder stands for a whole run. Files are a choice, and say nothing about the subjects that are left out.
      const isWholeRun = paths.some((path) => statOf(path)?.isDirectory());
      const { views, unrun } = await loadAndRemove(
        project,
        () => readViews(project, paths, flags, isWholeRun),
        () => earlierViews(flags),
      );
      if (views.length + unrun.length === 0) refuseNoReports(paths);
      const outputs = addingToSummary(flags);
      refuseBadOutputs(project, outputs);
      if ((junit ?? markdown ?? causes ?? html ?? annotations) === undefined) {
        await printViews(views, flags.show);
        unrun.forEach(printUnrun);
      }
      if (annotations) await annotate(views, unrun);
      await writeOutputs(project, views, outputs, unrun);
      printWritten(flags);
    });
  removeOnRefusedFlags<Flags>(command, earlierViews);
};

async function printViews(views: readonly View[], show: number | undefined): Promise<void> {
  for (const view of views) print(printRun(view, paint, show ?? (views.length > 1 ? 3 : 10)));
  const whole = views.map(({ report }) => report).filter(({ selection }) => selection === undefined);
  for (const reports of bySuiteVersion(whole, (report) => report)) {
    if (reports.length > 1) print(`\n${await printSideBySide(reports, paint)}`);
  }
}
