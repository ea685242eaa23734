import { writeOutputs } from "../../project/outputs.ts";
import { readViews } from "../../project/stored-views.ts";
import { printRun } from "../../render/terminal/run.ts";
import { printSideBySide } from "../../render/terminal/side-by-side.ts";
import type { View } from "../../render/view.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { wholeNumber } from "../options.ts";
import { addViewOptions, annotate, type OutputFlags, printWritten } from "../outputs.ts";
import { paint, print } from "../print.ts";
import { addStoredOptions, type StoredFlags } from "../report-options.ts";

interface Flags extends StoredFlags, OutputFlags {
  readonly show?: number;
}

export const define: Definer = (command) => {
  command.description("make any view of stored reports; by default, the terminal's");
  addViewOptions(addStoredOptions(command))
    .option("--show <n>", "failures to show in full (10)", wholeNumber(0))
    .action(async (paths: string[], flags: Flags) => {
      const { junit, markdown, html, annotations } = flags;
      const project = openProject(flags);
      const views = await readViews(project, paths, flags);
      project.files.refuseOverwriting({ other: [junit, markdown, html] });
      if ((junit ?? markdown ?? html ?? annotations) === undefined) printViews(views, flags.show);
      if (annotations) await annotate(views);
      await writeOutputs(project, views, flags);
      printWritten(flags);
    });
};

function printViews(views: readonly View[], show: number | undefined): void {
  for (const view of views) print(printRun(view, paint, show ?? (views.length > 1 ? 3 : 10)));
  const whole = views.map(({ report }) => report).filter(({ selection }) => selection === undefined);
  for (const digest of new Set(whole.map(({ suite }) => suite.digest))) {
    const reports = whole.filter(({ suite }) => suite.digest === digest);
    if (reports.length > 1) print(`\n${printSideBySide(reports, paint)}`);
  }
}
