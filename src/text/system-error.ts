// An error of the operating system or of a loader says nothing about the input, whatever its class.
import { constants } from "node:os";

const ERRNO = [...Object.keys(constants.errno), "ENOTFOUND", "EAI_AGAIN"].join("|");

const SYSTEM = new RegExp(
  [
    // Node.js, Bun and Deno
    String.raw`\b(?:${ERRNO}): |^ {0,20}syscall: ['"]|\(os error \d+\)|^Requires \w+ access`,
    // Python and Ruby
    String.raw`\[(?:Errno|WinError) -?\d+\]|\(Errno::E`,
    // The JVM
    String.raw`\bjava\.(?:io\.FileNotFound|nio\.file\.\w+|net\.(?:Bind|Connect|Socket|UnknownHost))Exception`,
    // Rust, Go and C
    String.raw`\bOs \{ code: |[Nn]o such file or directory|[Nn]o space left on device|[Tt]oo many open files`,
    String.raw`\b(?:open|read|write|stat|mkdir|connect)\b.{0,300}: (?:permission denied|(?:is|not) a directory|connection refused)`,
  ].join("|"),
  "m",
);

const LOADER = new RegExp(
  [
    // JavaScript. A module that does not parse gives a plain SyntaxError, whose first frame is the loader's.
    `MODULE_NOT_FOUND|ERR_DLOPEN_FAILED|Cannot find (?:module|package) ['"]|Module not found "`,
    String.raw`^error: SyntaxError: .*\n +\|$|The module's source code could not be parsed`,
    String.raw`^(?! {4}at ).*\n(?: {4}at .*\((?:<anonymous>|node:(?:internal/)?vm:[\d:]+)\)\n){0,3} {4}at .*node:internal/modules/`,
    // Python, Ruby, Perl, Lua and the JVM
    String.raw`^(?:ModuleNotFound|Import)Error\b|\(LoadError\)|Can't locate \S+ in @INC|module '\S+' not found:`,
    String.raw`\bjava\.lang\.(?:ClassNotFoundException|(?:NoClassDefFound|UnsatisfiedLink|ExceptionInInitializer)Error)`,
  ].join("|"),
  "m",
);

/** Who raised the error that a stack trace tells of, or one of its causes, if that was not the program. */
export const originOf = (trace: string): "loader" | "system" | undefined =>
  LOADER.test(trace) ? "loader" : SYSTEM.test(trace) ? "system" : undefined;

/** JavaScript has one class for all errors of the system, and tells them apart by a code such as ENOENT. */
export const errnoIn = (trace: string): string | undefined => new RegExp(`\\b(?:${ERRNO})\\b`).exec(trace)?.[0];
