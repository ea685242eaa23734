import { captureInto } from "../../commands/capture/capture.ts";
import { InvigilError } from "../../errors.ts";
import { ProjectFiles } from "../../files/project-files.ts";
import { printCaptured } from "../../render/terminal/capture.ts";
import { dieOf } from "../die-of.ts";
import type { Definer } from "../main.ts";
import { paint, print, warn } from "../print.ts";

const NOTHING_HINT =
  "Only calls of public names in the runner's own process are seen. Turn off workers, such as those of pytest -n.";

export const define: Definer = (command, runner = []) => {
  command
    .description("run a Python library's tests, and keep the arguments of their calls as inputs for record")
    .usage("<module> [options] -- runner [arg...]")
    .showHelpAfterError('The test runner goes after "--". See invigil capture --help.')
    .argument("<module>", "the module or package, as Python imports it")
    .option("--out <folder>", "gets a .jsonl file for each function or method, and is only added to", "calls")
    .option("--python <program>", "the interpreter (default: the virtual environment's, or python3)")
    .action(async (module: string, { out, python }: { out: string; python?: string }) => {
      const capture = await captureInto(new ProjectFiles(), { module, runner, out, python });
      if ("signal" in capture) {
        warn(`Python was ended by ${capture.signal} before it could hand over any calls.`);
        return dieOf(capture.signal);
      }
      const { captured, added, exit } = capture;
      print(printCaptured(out, captured, added, paint));
      if ("signal" in exit) {
        warn(`${runner[0]} was ended by ${exit.signal}, so some calls may be missing.`);
        return dieOf(exit.signal);
      }
      const { status } = exit;
      if (status !== 0) warn(`${runner[0]} exited with status ${status}, so some calls may be missing.`);
      if (captured.kinds.every(({ calls }) => calls === 0)) {
        throw new InvigilError(`no call of ${module} was captured`, { hint: NOTHING_HINT });
      }
      process.exitCode = status === 0 ? 0 : 1;
    });
};
