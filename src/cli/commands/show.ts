import { InvigilError, printPlace } from "../../errors.ts";
import { prettyJson, quote, toJson } from "../../json/index.ts";
import { exchangeOf } from "../../judge/case.ts";
import { maskedCase } from "../../judge/evidence/masked.ts";
import { secretsOf } from "../../secrets/secrets.ts";
import { requestLine } from "../../subject/protocol.ts";
import { isOpening } from "../../subject/request.ts";
import type { LoadOptions } from "../../suite/suite.ts";
import { suggestion } from "../../text/nearest.ts";
import { visible } from "../../text/visible.ts";
import type { Definer } from "../main.ts";
import { openProject } from "../open-project.ts";
import { addSuiteOptions, SUITE_HELP } from "../options.ts";
import { paint, print, warn } from "../print.ts";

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
        throw new InvigilError(`there is no case ${quote(id)} in the suite ${quote(suite.name)}`, { hint });
      }
      const secrets = secretsOf([], suite.files);
      if (flags.request) {
        const exchange = exchangeOf(maskedCase(testCase, secrets));
        const lines = exchange.flatMap(({ restart }, turn) => {
          const opening = exchange.findLastIndex((_, at) => at <= turn && isOpening(exchange, at));
          return restart ? [] : requestLine(exchange, turn, turn + 1, opening + 1, suite.wire.dialect);
        });
        for (const line of lines) process.stdout.write(process.stdout.isTTY ? `${visible(line.trimEnd())}\n` : line);
        if (testCase.http) {
          warn(
            'these lines have no "url": a server exists only during a run. Debug there, with --case ID --timeout 0.',
          );
        }
        return;
      }
      const { place, id: _, kind, ...rest } = maskedCase(testCase, secrets);
      if (place) print(paint("dim", visible(printPlace(place()))));
      const text = prettyJson(toJson({ id, kind, ...rest }, Infinity));
      print(text.split("\n").map(visible).join("\n"));
    });
};
