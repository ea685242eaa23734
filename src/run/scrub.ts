const LONGEST = 500;

// Where the stack begins, in the manner of JavaScript and the JVM, Python, Go and Rust.
const STACK =
  /\n\s+at \S|\n?Traceback \(most recent call last\)|\n\s*File ".*", line \d|\ngoroutine \d|\nstack backtrace:/;

/** Makes a refusal's message the same on every machine: no stack, none of these folders, no memory address. */
export function scrubber(folders: readonly (string | undefined)[]): (message: string) => string {
  const known = folders
    .filter((folder): folder is string => folder !== undefined && /[\\/][^\\/]/.test(folder))
    .sort((a, b) => b.length - a.length);
  return (message) => {
    let text = message.slice(0, 4 * LONGEST).split(STACK, 1)[0] as string;
    for (const folder of known) text = text.replaceAll(folder, "…");
    text = text.replace(/\b0x[0-9a-f]{9,16}\b/gi, "0x…");
    return text.length > LONGEST ? `${text.slice(0, LONGEST).toWellFormed()}…` : text;
  };
}
