import { isInvigilError, messageOf } from "../errors.ts";
import { type Paint, paintFor } from "../render/terminal/colour.ts";
import { secretsOf } from "../secrets/secrets.ts";
import { visibleLines } from "../text/visible.ts";

export const paint: Paint = paintFor(process.stdout, process.env);

/** Escapes CI commands: a CI service acts on a line that starts with `::` or holds `##[`. */
const escapeCi = (text: string): string => text.replace(/^(\s*):(?=:)/gm, "$1\\:").replace(/##(?=(?:vso)?\[)/g, "#\\#");

/** A line or more on stdout. Users' text in it must have been through `visible`. */
export function print(text: string): void {
  process.stdout.write(`${escapeCi(text)}\n`);
}

/** Prints untrusted text on stderr. */
export function printStderr(text: string): void {
  process.stderr.write(escapeCi(visibleLines(text).join("\n")));
}

/** A message may quote the command line, or a file that holds a secret of the environment. */
export const masked = (message: string): string => secretsOf([{ command: process.argv }]).text(message);

export function warn(message: string): void {
  printStderr(`warning: ${masked(message)}\n`);
}

export function printError(error: unknown): void {
  if (isInvigilError(error)) {
    const lines = [...masked(error.message).split("\n"), ...(error.hint ? [masked(error.hint)] : [])];
    const shown = lines.length > 40 ? [...lines.slice(0, 1), "…", ...lines.slice(-38)] : lines;
    printStderr(`${error.place ? "" : "invigil: "}${shown.map((line) => line.slice(0, 2000)).join("\n  ")}\n`);
  } else if (typeof error === "string" || (error instanceof Error && "syscall" in error)) {
    // The system's own message names the path and the cause.
    printStderr(`invigil: ${masked(messageOf(error))}\n`);
  } else {
    printStderr(`invigil: internal error. Please report it.\n${masked(String((error as Error)?.stack ?? error))}\n`);
  }
}
