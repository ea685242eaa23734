import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { InvigilError } from "../errors.ts";
import { causeOf } from "../files/read.ts";
import { findPython, launchPython } from "../project/python.ts";
import { dieOf } from "./die-of.ts";

/** Runs a Python adapter on this process's streams, and ends as it does. */
export async function servePython(
  file: string,
  requests: string | undefined,
  given: string | undefined,
): Promise<void> {
  try {
    readFileSync(file);
  } catch (error) {
    throw new InvigilError(`cannot be read: ${causeOf(error)}`, { place: { file } });
  }
  const exit = await launchPython(given ?? findPython(dirname(file)), [file, ...(requests ? [requests] : [])]);
  if ("signal" in exit) dieOf(exit.signal);
  else process.exitCode = exit.status;
}
