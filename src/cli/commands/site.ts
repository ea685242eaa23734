import { join } from "node:path";
import { earlierSite, type SiteRequest, writeSite } from "../../commands/site.ts";
import { visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { print } from "../print.ts";
import { removeOnRefusedFlags } from "../refused-flags.ts";
import { addRerunOptions, addStoredOptions, type StoredFlags } from "../report-options.ts";

type Flags = StoredFlags & SiteRequest;

export const define: Definer = (command) => {
  command.description("make a static site of reports: a page, and a badge for each");
  addRerunOptions(addStoredOptions(command))
    .requiredOption("--out <folder>", "where to write it")
    .option("--title <text>", "the page's title")
    .action(async (paths: string[], flags: Flags) => {
      await writeSite(openProject(flags), paths, flags);
      print(`Badges: ${visible(join(flags.out, "badges"))}`);
      print(`Page: ${visible(join(flags.out, "index.html"))}`);
    });
  removeOnRefusedFlags<Flags>(command, ({ out }) => (out === undefined ? [] : earlierSite(out)));
};
