import { captureInto } from "../../commands/capture/capture.ts";
import { InvigilError } from "../../errors.ts";
import { ProjectFiles } from "../../files/project-files.ts";
import { printCaptured } from "../../render/terminal/capture.ts";
import { dieOf } from "../die-of.ts";
import type { Definer } from "../main.ts";
import { paint, print, warn } from "../print.ts";

const RUNNER_FAILED = "The test runner failed, perhaps before any test ran. Its output is above.";

export const define: Definer = (command, runner = []) => {
  command
    .description(
      "run a JavaScript or Python library's tests, and keep the arguments of their calls as inputs for record",
    )
    .usage("<module> [options] -- runner [arg...]")
    .showHelpAfterError('The test runner goes after "--". See invigil capture --help.')
    .argument("<module>", "a JavaScript or TypeScript file, or a module as Python imports it")
    .option("--out <folder>", "gets a .jsonl file for each function or method, and is only added to", "calls")
    .option("--python <program>", "the interpreter (default: the virtual environment's, or python3)")
    .action(async (module: string, { out, python }: { out: string; python?: string }) => {
      const { captured, added, exit, hint } = await captureInto(new ProjectFiles(), { module, runner, out, python });
      if (captured) print(printCaptured(out, captured, added, paint));
      if ("signal" in exit) {
        warn(
          `${runner[0]} was ended by ${exit.signal}, so ${captured ? "some calls may be missing" : "no call was kept"}.`,
        );
        return dieOf(exit.signal);
      }
      const { status } = exit;
      if (status !== 0) warn(`${runner[0]} exited with status ${status}, so some calls may be missing.`);
      if (!captured?.kinds.some(({ calls }) => calls > 0)) {
        throw new InvigilError(`no call of ${module} was captured`, { hint: status === 0 ? hint : RUNNER_FAILED });
      }
      process.exitCode = status === 0 ? 0 : 1;
    });
};
