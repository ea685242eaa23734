// An interpreter that cannot load a program exits with a status, as the program itself does when it rejects an input.

/** What shells and compilers say of a program that they cannot run. A program may say much the same of its input. */
export const MAY_BE_BROKEN: RegExp = new RegExp(
  [
    String.raw`^(?:\S*/)?(?:[a-z]{0,2}sh|env): .{0,1000}(?:No such file|not found|[Cc]an(?:not|'t) open)`,
    String.raw`: (?:line )?\d+: .{0,1000}(?:[Ss]yntax error|not found$)`,
    "^(?:Syntax|Indentation|Tab)Error: |^error: compilation failed|^npm (?:error|ERR!) ",
  ].join("|"),
  "m",
);

/** Without what differs between two runs of one broken program, such as the time in the name of npm's log. */
export const withoutNumbers = (stderr: string): string => stderr.replace(/\d+/g, "0");
