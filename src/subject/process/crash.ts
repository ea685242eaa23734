// A program that crashes exits with a status, as it does when it rejects an input. Only its stderr tells the two apart.
import type { Exited } from "./run-to-exit.ts";
import { type Uncaught, uncaughtIn } from "./stack-trace.ts";

/** What only an interpreter or a launcher says, with no stack trace, when it cannot find or compile a program. */
const NOT_LOADED = new RegExp(
  [
    // Python
    String.raw`^\S*[Pp]ython[\w.]*: (?:No module named |can't open file |can't find '__main__'|Error while finding module)`,
    // The dynamic linker, Ruby, Perl, PHP and Lua
    String.raw`: error while loading shared libraries: |^\S*ruby\S*: .*\(LoadError\)$|^Could not open input file: `,
    String.raw`^Can't (?:open perl script|locate \S+ in @INC)|aborted due to compilation errors\.$|^\S*lua[\w.]*: (?:cannot open |\S+\.lua:\d+: )`,
    // The JVM
    "^Error: (?:Could not find or load main class|Unable to access jarfile|Invalid or corrupt jarfile|LinkageError)",
    String.raw`^\d+ (?:error|warning)s?\nerror: compilation failed$`,
    // Go, Cargo, npm, Deno and Bun
    String.raw`^go: go\.mod file not found|^# command-line-arguments$|^error: could not (?:find \x60Cargo\.toml|compile \x60)`,
    String.raw`^npm (?:error|ERR!) (?:Missing script|code E[A-Z\d]+$|could not determine)|^error: (?:Module|Script) not found "`,
  ].join("|"),
  "m",
);

export interface Crash extends Uncaught {
  /** Without one there is only a loader's message, and a program may say the same of a file that it is given. */
  readonly hasTrace: boolean;
  /** The name among the subject's `refuses` that makes it a refusal. */
  readonly refusedAs: string | undefined;
  /** For display only. */
  describe(): string;
}

/** Undefined for a process that succeeded, or failed with a message of its own. */
export function crashOf(ended: Exited, refuses: readonly string[] = []): Crash | undefined {
  if (ended.status === 0) return undefined;
  const stderr = ended.stderr.toString();
  const traced = uncaughtIn(stderr);
  const uncaught: Uncaught | undefined = traced ?? (NOT_LOADED.test(stderr) ? { origin: "loader" } : undefined);
  if (uncaught === undefined) return undefined;
  const refusedAs = refuses.find((given) => isNameOf(uncaught.name, given));
  return { ...uncaught, hasTrace: traced !== undefined, refusedAs, describe: () => ended.describe(adviceOn(uncaught)) };
}

const partsOf = (name: string): string[] => name.split(/::|[.\\$+]|^_(?=\w+\.)/).filter(Boolean);

/** Any qualifier may be left out, since `json.JSONDecodeError` is printed as `json.decoder.JSONDecodeError`, and `csv.Error` as `_csv.Error`. */
function isNameOf(printed: string | undefined, given: string): boolean {
  const [parts, wanted] = [partsOf(printed ?? ""), partsOf(given)];
  return parts.length > 0 && parts.at(-1) === wanted.at(-1) && wanted.every((part) => parts.includes(part));
}

function adviceOn({ name, origin }: Uncaught): string {
  if (name === undefined) {
    if (origin === "loader") return "It could not be loaded.";
    return origin ? "It met an error of the operating system." : "It left a stack trace.";
  }
  const short = partsOf(name).at(-1);
  return `It left a stack trace. If ${short} is how it refuses an input, add --refuses ${short}`;
}
