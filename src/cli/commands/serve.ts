import { dirname } from "node:path";
import { InvigilError } from "../../errors.ts";
import { readBytes } from "../../files/read.ts";
import { dieOf } from "../die-of.ts";
import type { Definer } from "../main.ts";

export const define: Definer = (command) => {
  command
    .description("run an adapter in TypeScript, JavaScript or Python, and provide its serve()")
    .argument("<file>", "the adapter, which calls serve()")
    .argument("[requests]", "a .jsonl file to read in place of stdin")
    .option("--python <program>", "the interpreter for a .py file (default: the virtual environment's, or python3)")
    .action(async (file: string, requests: string | undefined, { python }: { python?: string }) => {
      // serve() takes the file from the command line, and would silently ignore one with another extension.
      if (requests !== undefined && !/\.(?:jsonl|ndjson)$/i.test(requests)) {
        throw new InvigilError("the name of a file of requests must end in .jsonl", { place: { file: requests } });
      }
      if (/\.py$/i.test(file)) return servePython(file, requests, python);
      if (python !== undefined) throw new InvigilError("--python is for a file that ends in .py", { place: { file } });
      await (await import("../../suite/user-module.ts")).importModule(file);
    });
};

/** Runs a Python adapter on this process's streams, and ends as it does. */
async function servePython(file: string, requests: string | undefined, given: string | undefined): Promise<void> {
  const { findPython, launchPython } = await import("../../project/python.ts");
  // Gives the usual message for a file that is not there.
  readBytes(file);
  const exit = await launchPython(given ?? findPython(dirname(file)), [file, ...(requests ? [requests] : [])]);
  if ("signal" in exit) dieOf(exit.signal);
  else process.exitCode = exit.status;
}
