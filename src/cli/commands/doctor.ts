import { type CheckResult, examine } from "../../commands/doctor/examine.ts";
import { InvigilError } from "../../errors.ts";
import { openStandIn } from "../../run/scope.ts";
import { secretsOf } from "../../secrets/secrets.ts";
import { transportOf } from "../../subject/connect.ts";
import { launchFor, launchOf, namesUsedBy } from "../../subject/process/launch.ts";
import { abridged } from "../../text/crash.ts";
import { visible, visibleLines } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { addSettings, collect, type TargetFlags } from "../options.ts";
import { paint, print } from "../print.ts";

const MARKS = { ok: paint("green", "ok  "), fail: paint("red", "FAIL"), unchecked: paint("dim", "--  ") };
/** Lines of stderr to show with a finding. */
const TAIL = 20;

export const define: Definer = (command, subjectCommand) => {
  addSettings(command, ["timeout", "startTimeout"])
    .description("test an adapter's handling of the protocol")
    .usage("[options] [-- command [arg...]]")
    .showHelpAfterError('An adapter\'s command goes after "--". See invigil doctor --help.')
    .option("--config <file>", "the subjects to test, if no command is given (invigil.yaml)")
    .option("--subject <name>", "only this subject of the config; may be repeated", collect)
    .action(async (flags: TargetFlags) => {
      const subjects = await openProject(flags, subjectCommand).subjects("doctor");
      const adapters = subjects.filter(({ subject }) => transportOf(subject).adapter);
      const transport = subjects[0]?.subject.transport ?? "http";
      if (!adapters[0]) throw new InvigilError(`there is no adapter to test: the ${transport} transport needs none`);
      let failures = 0;
      for (const { subject, options, build } of adapters) {
        if (subject.name !== undefined) print(paint("bold", visible(subject.name)));
        await build();
        // Doctor detects some bugs by timing out, so "no limit" falls back to the default.
        const limits = { timeout: options.timeout || undefined, startTimeout: options.startTimeout || undefined };
        const secrets = secretsOf([subject]);
        const counts = { ok: 0, fail: 0, unchecked: 0 };
        const standIn = await openStandIn(namesUsedBy(subject));
        const unfilled = { env: subject.env, placeholderValues: standIn.given };
        try {
          for await (const finding of examine(launchFor({ ...launchOf(subject, {}, limits), unfilled }))) {
            counts[finding.status]++;
            print(printFinding({ ...finding, detail: finding.detail && secrets.text(finding.detail) } as CheckResult));
          }
        } finally {
          standIn.close();
        }
        print(`\n${counts.ok} ok, ${counts.fail} to fix, ${counts.unchecked} not checked\n`);
        failures += counts.fail;
      }
      process.exitCode = failures > 0 ? 1 : 0;
    });
};

function printFinding(finding: CheckResult): string {
  const [first = "", ...more] = visibleLines(finding.detail ?? "");
  const below = abridged(more, TAIL).map((line) => paint("dim", line.slice(0, 200)));
  if (finding.status === "fail") below.push(...wrapped(`Fix: ${finding.fix}`));
  const detail = finding.status === "unchecked" ? `not checked: ${first}` : first;
  return [`${MARKS[finding.status]}  ${finding.check.padEnd(22)}${detail}`.trimEnd(), ...below].join("\n      ");
}

const wrapped = (text: string): string[] => text.match(/\S.{0,93}(?= |$)/g) ?? [];
