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

const define: Definer = (program, subjectCommand) => {
  const command = program
    .command("gaps")
    .description("keep a gaps file up to date")
    .command("update")
    .description("write today's failures into the gaps file, and drop what is stale")
    .usage("[suite] [options] [-- command [arg...]]");
  addTargetOptions(command)
    .option("--prune", "only drop what is stale; add nothing")
    .action(async (suite: string | undefined, flags: Flags) => {
      for await (const update of updateGaps(openProject(flags, subjectCommand), suite, flags.prune ?? false)) {
        const { file, added, stale, dead, problems } = update;
        print(
          `${visible(shownPath(file))}: added ${counted(added, "failing case")}, dropped ${counted(stale, "stale case")}` +
            `${dead > 0 ? ` and ${counted(dead, "unmatched id")}` : ""}.`,
        );
        for (const { message } of problems) warn(`no gap can excuse this: ${message}`);
        if (!update.conforms) process.exitCode = 1;
      }
    });
};
export default define;
