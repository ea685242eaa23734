import { Option } from "commander";
import { earlierMerged, type MergeOptions, writeMerged } from "../../commands/merge.ts";
import { InvigilError } from "../../errors.ts";
import { printVerdict } from "../../render/terminal/run.ts";
import { visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { paint, print } from "../print.ts";
import { removeOnRefusedFlags } from "../refused-flags.ts";
import { addReportOptions } from "../report-options.ts";

export const define: Definer = (command) => {
  command
    .description("join the reports of shards into that of the whole run")
    .argument("<report...>", "the shards' report files, or folders of them")
    .option("--out <file>", "write the report of one suite and subject")
    .addOption(new Option("--out-dir <folder>", "write a report for each suite and subject").conflicts("out"));
  addReportOptions(command).action(async (paths: string[], flags: MergeOptions) => {
    const { out, outDir } = flags;
    if ((out ?? outDir) === undefined) throw new InvigilError("merge needs --out FILE or --out-dir FOLDER");
    const merged = await writeMerged(openProject({}), paths, flags);
    if (out?.startsWith("/dev/")) return;
    for (const report of merged) print(printVerdict(report, paint));
    print(out === undefined ? `Reports: ${visible(outDir as string)}` : `Report: ${visible(out)}`);
  });
  removeOnRefusedFlags<MergeOptions>(command, (flags, paths) => earlierMerged(paths, flags));
};
