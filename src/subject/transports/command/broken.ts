// An interpreter that cannot load a program exits with a status, as the program itself does when it rejects an input.
import { STACK_TRACE } from "../../../text/crash.ts";

/** What interpreters and launchers say, without a stack trace, when they cannot find or compile a program. */
const LOAD_FAILURE = new RegExp(
  [
    // Python
    "No module named |can't open file |can't find '__main__'|^(?:Syntax|Indentation|Tab)Error: ",
    // Shells, env and the dynamic linker
    "^(?:\\S*/)?(?:[a-z]{0,2}sh|env): .*(?:No such file|not found|[Cc]an(?:not|'t) open)",
    ": (?:line )?\\d+: .*(?:[Ss]yntax error|not found$)|error while loading shared libraries",
    // Ruby, Perl and PHP
    "\\((?:Load|Syntax)Error\\)|Can't (?:open perl script|locate \\S+ in @INC)|compilation errors|Could not open input file",
    // The JVM
    "Could not find or load main class|Unable to access jarfile|^error: compilation failed",
    // Go, Cargo, npm, Deno and Bun
    "go\\.mod file not found|^# command-line-arguments|could not find `Cargo\\.toml`|^error: could not compile",
    "^npm (?:error|ERR!) |^error: (?:Module|Script) not found",
  ].join("|"),
  "m",
);

const LONGEST_LINE = 1000;
const MOST_LINES = 200;

/** Whether a failing program's stderr looks like its runtime's, and not like a message of its own. */
export function looksBroken(stderr: string): boolean {
  const lines = stderr.split(/\r?\n/, MOST_LINES).map((line) => line.slice(0, LONGEST_LINE));
  return lines.some((line) => STACK_TRACE.test(line) || LOAD_FAILURE.test(line));
}

/** Without what differs between two runs of one broken program, such as the time in the name of npm's log. */
export const withoutNumbers = (stderr: string): string => stderr.replace(/\d+/g, "0");
