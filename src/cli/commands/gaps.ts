import { shownPath } from "../../documents/files.ts";
import { updateGaps } from "../../project/gaps/update.ts";
import { counted, visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { addTargetOptions, type TargetFlags } from "../options.ts";
import { print, warn } from "../print.ts";

interface Flags extends TargetFlags {
  readonly prune?: boolean;
}

export const define: Definer = (command, subjectCommand) => {
  const update = command
    .description("keep a gaps file up to date")
    .command("update")
    .description("write today's failures into the gaps file, and drop what is stale")
    .usage("[suite] [options] [-- command [arg...]]");
  addTargetOptions(update)
    .option("--prune", "only drop what is stale; add nothing")
    .action(async (suite: string | undefined, flags: Flags) => {
      for await (const outcome of updateGaps(openProject(flags, subjectCommand), suite, flags.prune ?? false)) {
        const { file, added, stale, dead, problems } = outcome;
        print(
          `${visible(shownPath(file))}: added ${counted(added, "failing case")}, dropped ${counted(stale, "stale case")}` +
            `${dead > 0 ? ` and ${counted(dead, "unmatched id")}` : ""}.`,
        );
        for (const { message } of problems) warn(`no gap can excuse this: ${message}`);
        if (!outcome.conforms) process.exitCode = 1;
      }
    });
};
