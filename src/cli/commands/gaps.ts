import { updateGaps } from "../../commands/gaps/update.ts";
import { shownPath } from "../../files/read.ts";
import type { GapsUpdate } from "../../gaps/update/reconcile.ts";
import { quote } from "../../json/print.ts";
import { counted, visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { addTargetOptions, type TargetFlags } from "../options.ts";
import { masked, print, warn } from "../print.ts";

interface Flags extends TargetFlags {
  readonly prune?: boolean;
  readonly dropUnmatched?: boolean;
  readonly pin?: boolean;
}

const MOST_CHANGES = 10;

export const define: Definer = (command, subjectCommand) => {
  const update = command
    .description("keep a gaps file up to date")
    .command("update")
    .description("write today's failures into the gaps file, and drop what is stale")
    .usage("[suite] [options] [-- command [arg...]]");
  addTargetOptions(update)
    .option("--prune", "drop what is stale, and excuse no new failure")
    .option("--drop-unmatched", "drop the ids of cases that were deleted from the suite, or rewritten")
    .option("--pin", "record how each case fails, so that any other failure is red (the default)")
    .option("--no-pin", "add no pin, so that a gap excuses any wrong answer")
    .action(async (suite: string | undefined, flags: Flags) => {
      // Each run's warnings say what its suite left out.
      const project = openProject(flags, subjectCommand, undefined, { leftOut: () => {} });
      for await (const outcome of updateGaps(project, suite, flags)) {
        print(summaryOf(outcome, flags));
        for (const { id, from, to } of outcome.changed.slice(0, MOST_CHANGES))
          print(visible(`  ${quote(id)} was pinned to ${masked(from)}, and now fails with ${to}`));
        for (const { message } of outcome.problems) warn(`no gap can excuse this: ${message}`);
        if (!outcome.conforms) process.exitCode = 1;
      }
    });
};

function summaryOf({ files, added, stale, dead, renamed, pinned, changed }: GapsUpdate, { prune }: Flags): string {
  const parts = [
    `added ${counted(added, "failing case")}`,
    `dropped ${counted(stale, "stale case")}${dead > 0 ? ` and ${counted(dead, "unmatched id")}` : ""}`,
    renamed > 0 && `followed ${counted(renamed, "renamed case")}`,
    pinned > 0 && `pinned ${counted(pinned, "case")}`,
    changed.length > 0 && `${prune ? "left" : "changed"} ${counted(changed.length, "outdated pin")}`,
  ];
  return `${visible(files.map(shownPath).join(", "))}: ${parts.filter(Boolean).join(", ")}.`;
}
