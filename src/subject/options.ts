import { fileURLToPath } from "node:url";
import { SERVE_RULES } from "../adapter/options.ts";
import {
  CALLBACK,
  checkedOptions,
  isRecord,
  NUMBER,
  type Rule,
  type Rules,
  required,
  rule,
  TEXT,
  TEXTS,
} from "../options.ts";
import { ISOLATIONS } from "./isolation.ts";
import { type ConnectOptions, type InProcessSubject, isInProcess, type Subject } from "./subject.ts";

/** `limitsOf` checks the ranges. */
export const CONNECT_RULES: Rules<ConnectOptions> = {
  isolate: rule('"serial" or "process"', (value) => ISOLATIONS.some((name) => name === value)),
  jobs: NUMBER,
  timeout: NUMBER,
  startTimeout: NUMBER,
  maxLine: NUMBER,
  maxDepth: NUMBER,
  maxStderr: NUMBER,
  onStderr: CALLBACK,
  signal: rule("an AbortSignal", (value) => isRecord(value) && typeof value.throwIfAborted === "function"),
};

const isWord = (value: unknown): boolean => ["string", "number", "boolean"].includes(typeof value);
const WORD: Rule = { wanted: "text", read: (value) => (isWord(value) ? String(value) : undefined) };

const ERRORS: Rule = rule(
  "an object from the subject's error names to the suite's",
  (value) => isRecord(value) && Object.values(value).every((name) => typeof name === "string" || name === undefined),
);

const PROGRAM_RULES: Rules<Subject> = {
  command: required({
    wanted: "a list: the program, then its arguments",
    read: (value) =>
      Array.isArray(value) && value.every((word) => isWord(word) || word instanceof URL)
        ? value.map(String)
        : undefined,
  }),
  cwd: { wanted: "a path", read: (value) => (value instanceof URL ? fileURLToPath(value) : TEXT.read(value)) },
  env: { ...rule("an object", isRecord), falseIsAbsent: true },
  secrets: TEXTS,
  // `transportOf` knows the names.
  transport: TEXT,
  refusalStatus: {
    wanted: "a whole number from 1 to 255",
    read: (value) => [NUMBER.read(value)].find((n) => Number.isInteger(n) && Number(n) >= 1 && Number(n) <= 255),
  },
  refuses: {
    wanted: "the name of an exception, or a list of them",
    read: (value) => [[value].flat()].find((names) => names.every((name) => typeof name === "string" && name !== "")),
  },
  url: { wanted: "a URL", read: (value) => (value instanceof URL ? value.href : TEXT.read(value)) },
  name: WORD,
  version: WORD,
  errors: ERRORS,
};

const IN_PROCESS_RULES: Rules<InProcessSubject> = { ...SERVE_RULES, errors: ERRORS };

export const SUBJECT: Rule = required(
  rule(
    "an object with a command or with kinds",
    (value) => isRecord(value) && ("command" in value || "kinds" in value || "url" in value),
  ),
);

export function checkedSubject(subject: Subject | InProcessSubject): Subject | InProcessSubject {
  if (isInProcess(subject)) return checkedOptions("the subject", subject, IN_PROCESS_RULES);
  const command = subject.command ?? (subject.url && []);
  return checkedOptions("the subject", { ...subject, command }, PROGRAM_RULES);
}
