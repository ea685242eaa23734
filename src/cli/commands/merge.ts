import { join } from "node:path";
import { Option } from "commander";
import { writeAtomically } from "../../documents/files.ts";
import { InvigilError } from "../../errors.ts";
import { refuseOverwriting } from "../../project/files.ts";
import { reportNames } from "../../project/outputs.ts";
import { printVerdict } from "../../render/terminal/run.ts";
import { mergeShards, type StoredReport } from "../../report/merge.ts";
import { addReportOptions, byPair, type ReportFlags, readReports } from "../../report/read.ts";
import { printReport } from "../../report/seal.ts";
import { visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { paint, print } from "../print.ts";

interface Flags extends ReportFlags {
  readonly out?: string;
  readonly outDir?: string;
}

const define: Definer = (program) => {
  const command = program
    .command("merge")
    .description("join the reports of shards into that of the whole run")
    .argument("<report...>", "the shards' report files, or folders of them")
    .option("--out <file>", "write the report of one suite and subject")
    .addOption(new Option("--out-dir <folder>", "write a report for each suite and subject").conflicts("out"));
  addReportOptions(command).action((paths: string[], flags: Flags) => {
    const { out, outDir } = flags;
    if ((out ?? outDir) === undefined) throw new InvigilError("merge needs --out FILE or --out-dir FOLDER");
    const stored = readReports(paths, flags);
    const sets: StoredReport[][] = out === undefined ? [...byPair(stored).values()] : [stored];
    const merged = sets.map((shards) => ({ report: mergeShards(shards) }));
    const files = reportNames(merged).map((name) => out ?? join(outDir as string, name));
    refuseOverwriting(
      stored.map(({ file }) => file),
      { report: files },
    );
    for (const [at, { report }] of merged.entries()) writeAtomically(files[at] as string, printReport(report));
    if (out?.startsWith("/dev/")) return;
    for (const { report } of merged) print(printVerdict(report, paint));
    print(out === undefined ? `Reports: ${visible(outDir as string)}` : `Report: ${visible(out)}`);
  });
};
export default define;
