/** The line with which a runtime announces why a program ends. */
const HEADLINE = new RegExp(
  [
    // JavaScript, Python and the JVM
    String.raw`^(?:Uncaught |error: |Caused by: |\s+\[cause\]: )?[\w.$]*(?:Error|Exception)\b(?: \[\w+\])?(?::|$)`,
    "^(?:Exception in thread |Caused by: |Fatal Python error: |FATAL ERROR: |error: )",
    // Go
    "^(?:\\t?panic: |fatal error: |SIG[A-Z]+: )",
    // Rust
    "^thread '.*(?:panicked at|has overflowed its stack)",
  ].join("|"),
);

/** Follows the causes that were saved from the start of a long output, in place of the rest of that start. */
export const DROPPED = "… (the start was dropped, but for the lines above)";

const isIndented = (line: string | undefined): boolean => /^\s/.test(line ?? "");
const isFrame = (line: string | undefined): boolean => /^\s+at \S/.test(line ?? "");

/** The positions of the lines that say why a program crashed, among those of its stderr. */
export function causeLines(lines: readonly string[]): number[] {
  const found: number[] = [];
  const saved = lines.indexOf(DROPPED);
  let inTraceback = false;
  for (const [at, whole] of lines.entries()) {
    const line = whole.slice(0, 300);
    if (line === "") continue;
    // An error of any name comes just before its frames, or in Python just after them.
    const bordersFrames = !isIndented(line) && (inTraceback || isFrame(lines[at + 1]));
    // Rust puts the message on a line of its own.
    const followsPanic = /^thread '.*panicked at .*:$/.test(lines[at - 1]?.slice(0, 1000) ?? "");
    if (at < saved || bordersFrames || followsPanic || HEADLINE.test(line)) found.push(at);
    if (!isIndented(line)) inTraceback = line.startsWith("Traceback (most recent call last)");
  }
  return found;
}

/**
 * At most `most` lines of a program's output, with a note in place of each run that is left out. The last causes always
 * stay. The rest is the end, or with `head` that many lines of the start as well.
 */
export function abridged(lines: readonly string[], most: number, head = 0): string[] {
  if (lines.length <= most + 1) return [...lines];
  const causes = causeLines(lines).slice(-Math.ceil(most / 2));
  const kept = new Set(causes);
  const keep = (at: number): void => {
    if (kept.size < most && at < lines.length) kept.add(at);
  };
  for (let at = 0; at < head; at++) keep(at);
  // What follows a cause is the rest of its message, or the frame where it arose.
  if (head === 0) for (const step of [1, 2]) for (const at of causes.toReversed()) keep(at + step);
  for (let at = lines.length - 1; kept.size < most; at--) keep(at);

  const shown: string[] = [];
  let next = 0;
  for (const at of [...[...kept].sort((a, b) => a - b), lines.length]) {
    if (at - next > 1) shown.push(`… (${at - next} more lines)`);
    shown.push(...lines.slice(at - next > 1 ? at : next, at + 1));
    next = at + 1;
  }
  return shown;
}
