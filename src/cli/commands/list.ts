import { chunked, type Json, printJson } from "../../json/index.ts";
import { lazyMap } from "../../list.ts";
import { select } from "../../select/select.ts";
import { visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { addSelectOptions, addSuiteOptions, SUITE_HELP, type TargetFlags } from "../options.ts";
import { print } from "../print.ts";

export const define: Definer = (command) => {
  command.description("print the ids of a suite's cases").argument("<suite>", SUITE_HELP);
  addSelectOptions(addSuiteOptions(command))
    .option("--json", "a JSON line for each case, with its kind, tags, requirements and place")
    .action(async (name: string, flags: TargetFlags & { json?: boolean }) => {
      const { suite, selection } = await openProject(flags).suiteToRead(name);
      const { cases, positions } = select(suite, selection);
      const lines = flags.json
        ? lazyMap(cases, ({ id, kind, tags, requires, disabled, place }) =>
            printJson({ id, kind, tags, requires, disabled, place: place?.() } as unknown as Json),
          )
        : lazyMap(positions, (position) => suite.cases.ids[position] as string);
      // In JSON, `visible` only adds escapes that mean the same.
      for (const text of chunked(lazyMap(lines, (line) => `${visible(line)}\n`))) {
        if (flags.json) process.stdout.write(text.replaceAll("##[", "#\\u0023["));
        else print(text.slice(0, -1));
      }
    });
};
