import { InvigilError, printPlace } from "../../errors.ts";
import { toJson } from "../../json/native.ts";
import { prettyJson } from "../../json/print.ts";
import { exchangeOf } from "../../judge/case.ts";
import { requestLine } from "../../subject/protocol.ts";
import type { LoadOptions } from "../../suite/suite.ts";
import { suggestion } from "../../text/nearest.ts";
import { visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { addSuiteOptions, SUITE_HELP } from "../options.ts";
import { paint, print } from "../print.ts";

export const define: Definer = (command) => {
  command.description("print one case as it is loaded").argument("<suite>", SUITE_HELP);
  addSuiteOptions(command)
    .argument("<id>", "the case's id")
    .option("--request", "print only the lines that a subject is sent")
    .action(async (name: string, id: string, flags: LoadOptions & { request?: boolean }) => {
      const { suite } = await openProject(flags).suiteToRead(name);
      const testCase = suite.byId.get(id);
      if (testCase === undefined) {
        const hint = suggestion(id, [...suite.byId.keys()]) ?? "invigil list prints the ids.";
        throw new InvigilError(`there is no case ${JSON.stringify(id)} in the suite ${JSON.stringify(suite.name)}`, {
          hint,
        });
      }
      if (flags.request) {
        const exchange = exchangeOf(testCase);
        const lines = exchange.map((_, turn) => requestLine(exchange, turn, turn + 1, 1, suite.wire.dialect));
        process.stdout.write(
          lines.map((line) => (process.stdout.isTTY ? `${visible(line.trimEnd())}\n` : line)).join(""),
        );
        return;
      }
      const { place, id: _, kind, ...rest } = testCase;
      if (place) print(paint("dim", visible(printPlace(place()))));
      print(
        prettyJson(toJson({ id, kind, ...rest }, Infinity))
          .split("\n")
          .map(visible)
          .join("\n"),
      );
    });
};
