// What the library's functions take besides the settings of the table.
import * as z from "zod/mini";
import { SERVE_OPTIONS } from "../adapter/options.ts";
import { CALLBACK, OBJECT, TEXT, TEXT_OR_TEXTS } from "../settings/argument-schemas.ts";
import { checkedOptions, isRecord, type OptionsShape } from "../settings/arguments.ts";
import { optionsShape } from "../settings/schemas.ts";
import { type InProcessSubject, isInProcess, type Subject } from "../subject/subject.ts";

export const SUITE_SOURCE: z.ZodMiniType = z.union([TEXT, OBJECT], "a path or a preset");
export const REPORT: z.ZodMiniType = z.custom(
  (value) => isRecord(value) && Array.isArray(value.results),
  "a report, as run() and readReport() give one",
);
export const SUBJECT: z.ZodMiniType = z.custom(
  (value) => isRecord(value) && ("command" in value || "kinds" in value || "url" in value),
  "an object with a command or with kinds",
);

export const LOAD_OPTIONS: OptionsShape = { ...optionsShape("load", "select", "judge"), gaps: TEXT_OR_TEXTS };

export const RUN_OPTIONS: OptionsShape = {
  ...LOAD_OPTIONS,
  ...optionsShape("connect", "run"),
  onProgress: CALLBACK,
  onStderr: CALLBACK,
  signal: z.custom((value) => isRecord(value) && "throwIfAborted" in value, "an AbortSignal"),
};

// A value may be undefined, as one that is taken from `process.env` often is.
const textsByName = z.pipe(
  z.transform((value) => (isRecord(value) ? { ...value } : value)),
  z.record(z.string(), z.optional(z.string("text")), "an object"),
);

const PROGRAM_OPTIONS: OptionsShape = {
  ...optionsShape("subject"),
  command: z.array(z.string("text"), "a list: the program, then its arguments"),
  cwd: TEXT,
  env: textsByName,
  errors: textsByName,
};

export function checkedSubject(subject: Subject | InProcessSubject): Subject | InProcessSubject {
  if (isInProcess(subject))
    return checkedOptions("the subject", subject, { ...SERVE_OPTIONS, errors: textsByName }, "name", "kinds");
  const command = subject.command ?? (subject.url && []);
  const program = checkedOptions("the subject", { ...subject, command }, PROGRAM_OPTIONS, "command");
  return { ...program, refuses: program.refuses && [program.refuses].flat() };
}
