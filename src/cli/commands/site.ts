import { join } from "node:path";
import { writeSite } from "../../project/publish.ts";
import { readViews } from "../../project/stored-views.ts";
import { visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { print } from "../print.ts";
import { addStoredOptions, type StoredFlags } from "../report-options.ts";

interface Flags extends StoredFlags {
  readonly out: string;
  readonly title?: string;
}

export const define: Definer = (command) => {
  command.description("make a static site of reports: a page, and a badge for each");
  addStoredOptions(command)
    .requiredOption("--out <folder>", "where to write it")
    .option("--title <text>", "the page's title")
    .action(async (paths: string[], flags: Flags) => {
      const project = openProject(flags);
      writeSite(project, await readViews(project, paths, flags), flags.out, flags.title);
      print(`Badges: ${visible(join(flags.out, "badges"))}`);
      print(`Page: ${visible(join(flags.out, "index.html"))}`);
    });
};
