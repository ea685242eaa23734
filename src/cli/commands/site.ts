import { join } from "node:path";
import { writeSite } from "../../project/publish.ts";
import { readViews } from "../../project/stored-views.ts";
import { visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { print } from "../print.ts";
import type { StoredFlags } from "../report-options.ts";
import { addStoredOptions } from "../report-options.ts";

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
      const project = openProject(flags);
      await writeSite(project, await readViews(project, paths, flags), flags.out, flags.title);
      print(`Badges: ${visible(join(flags.out, "badges"))}`);
      print(`Page: ${visible(join(flags.out, "index.html"))}`);
    });
};
export default define;
