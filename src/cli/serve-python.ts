import { dirname } from "node:path";
import { readBytes } from "../files/read.ts";
import { findPython, launchPython } from "../project/python.ts";
import { dieOf } from "./die-of.ts";

/** Runs a Python adapter on this process's streams, and ends as it does. */
export async function servePython(
  file: string,
  requests: string | undefined,
  given: string | undefined,
): Promise<void> {
  // Gives the usual message for a file that is not there.
  readBytes(file);
  const exit = await launchPython(given ?? findPython(dirname(file)), [file, ...(requests ? [requests] : [])]);
  if ("signal" in exit) dieOf(exit.signal);
  else process.exitCode = exit.status;
}
