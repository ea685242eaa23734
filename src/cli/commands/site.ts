import { join } from "node:path";
import { writeAtomically } from "../../documents/files.ts";
import { reportNames } from "../../project/outputs.ts";
import { addStoredOptions, type StoredFlags, viewsOf } from "../../project/stored-views.ts";
import { printBadge } from "../../render/ci/badge.ts";
import { printPage } from "../../render/page/html.ts";
import { readReports } from "../../report/read.ts";
import { printReport } from "../../report/seal.ts";
import { visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { print } from "../print.ts";

interface Flags extends StoredFlags {
  readonly out: string;
  readonly title?: string;
}

const define: Definer = (program) => {
  const command = program.command("site").description("make a static site of reports: a page, and a badge for each");
  addStoredOptions(command)
    .requiredOption("--out <folder>", "where to write it")
    .option("--title <text>", "the page's title")
    .action(async (paths: string[], flags: Flags) => {
      const views = await viewsOf(readReports(paths, flags), flags);
      const stems = reportNames(views).map((name) => name.replace(/\.json$/, ""));
      const page = printPage(views, { title: flags.title, stems });
      for (const [at, { report }] of views.entries()) {
        writeAtomically(join(flags.out, "reports", `${stems[at]}.json`), printReport(report));
        writeAtomically(join(flags.out, "badges", `${stems[at]}.svg`), printBadge(report));
      }
      writeAtomically(join(flags.out, "index.html"), page);
      print(`Badges: ${visible(join(flags.out, "badges"))}`);
      print(`Page: ${visible(join(flags.out, "index.html"))}`);
    });
};
export default define;
