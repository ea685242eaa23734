import { audit } from "../../commands/audit/audit.ts";
import { jsonLine } from "../../render/json-line.ts";
import { auditData, printAudit } from "../../render/terminal/audit.ts";
import { secretsOf } from "../../secrets/secrets.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { addSelectOptions, addSuiteOptions, SUITE_HELP, type TargetFlags, wholeNumber } from "../options.ts";
import { paint, print } from "../print.ts";

interface Flags extends TargetFlags {
  readonly show?: number;
  readonly json?: boolean;
}

export const define: Definer = (command) => {
  command
    .description("show how much of a suite a trivial subject passes, and where it contradicts itself")
    .argument("<suite>", SUITE_HELP);
  addSelectOptions(addSuiteOptions(command))
    .option("--show <n>", "items to show of each list (5)", wholeNumber(0))
    .option("--json", "every finding, as one line of JSON")
    .action(async (name: string, flags: Flags) => {
      const { suite, selection } = await openProject(flags).suiteToRead(name, "required");
      const found = audit(suite, selection);
      const { text } = secretsOf([], suite.files);
      print(text(flags.json ? jsonLine(auditData(found)) : printAudit(found, paint, flags.show ?? 5)));
      process.exitCode = found.isSound ? 0 : 1;
    });
};
