import { refuseOverwriting } from "../../project/files.ts";
import { addViewOptions, type ViewFlags, writeOutputs } from "../../project/outputs.ts";
import { addStoredOptions, type StoredFlags, viewsOf } from "../../project/stored-views.ts";
import { printRun } from "../../render/terminal/run.ts";
import { printSideBySide } from "../../render/terminal/side-by-side.ts";
import type { View } from "../../render/view.ts";
import { readReports } from "../../report/read.ts";
import type { Definer } from "../main.ts";
import { wholeNumber } from "../options.ts";
import { paint, print } from "../print.ts";

interface Flags extends StoredFlags, ViewFlags {
  readonly show?: number;
}

const define: Definer = (program) => {
  const command = program.command("render").description("make any view of stored reports; by default, the terminal's");
  addViewOptions(addStoredOptions(command))
    .option("--show <n>", "failures to show in full (10)", wholeNumber(0))
    .action(async (paths: string[], flags: Flags) => {
      const { junit, markdown, html, annotations } = flags;
      const stored = readReports(paths, flags);
      refuseOverwriting([...stored.map(({ file }) => file), ...(flags.suite ?? []), flags.config], {
        other: [junit, markdown, html],
      });
      const views = await viewsOf(stored, flags);
      if ((junit ?? markdown ?? html ?? annotations) === undefined) printViews(views, flags.show);
      else await writeOutputs(views, flags);
    });
};
export default define;

function printViews(views: readonly View[], show: number | undefined): void {
  for (const view of views) print(printRun(view, paint, show ?? (views.length > 1 ? 3 : 10)));
  const whole = views.map(({ report }) => report).filter(({ selection }) => selection === undefined);
  for (const digest of new Set(whole.map(({ suite }) => suite.digest))) {
    const reports = whole.filter(({ suite }) => suite.digest === digest);
    if (reports.length > 1) print(`\n${printSideBySide(reports, paint)}`);
  }
}
