import { InvigilError } from "../../errors.ts";
import { importModule } from "../../suite/user-module.ts";
import type { Definer } from "../main.ts";

export const define: Definer = (command) => {
  command
    .description('run an adapter in TypeScript or JavaScript, and provide its "invigil/adapter"')
    .argument("<file>", "the adapter, which calls serve()")
    .argument("[requests]", "a .jsonl file to read in place of stdin")
    .action(async (file: string, requests: string | undefined) => {
      // serve() takes the file from the command line, and would silently ignore one with another extension.
      if (requests !== undefined && !/\.(?:jsonl|ndjson)$/i.test(requests)) {
        throw new InvigilError("the name of a file of requests must end in .jsonl", { place: { file: requests } });
      }
      await importModule(file);
    });
};
