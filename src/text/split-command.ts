const WORD = /(?:[^\s"']+|"(?:[^"\\]|\\[\s\S])*"|'[^']*')+/y;
const PART = /"((?:[^"\\]|\\[\s\S])*)"|'([^']*)'/g;
const NEEDS_SHELL = /^(?:\|\|?|&&|;|\d?>>?.*|<.*)$/;

/**
 * Splits a command at spaces outside quotes. A backslash is special only before a quote or a backslash inside double
 * quotes, so that Windows paths survive. Throws a plain Error with the cause.
 */
export function splitCommand(text: string): string[] {
  const words: string[] = [];
  for (let rest = text.trim(); rest !== ""; rest = rest.slice(WORD.lastIndex).trimStart()) {
    WORD.lastIndex = 0;
    const word = WORD.exec(rest)?.[0];
    if (word === undefined) throw new Error("has a quote that is never closed");
    if (NEEDS_SHELL.test(word)) throw new Error(`has "${word}", but no shell is used; write sh -c '…' for one`);
    words.push(
      word.replace(PART, (_, double?: string, single?: string) => single ?? double?.replace(/\\(["\\])/g, "$1") ?? ""),
    );
  }
  if (words.length === 0) throw new Error("is empty");
  return words;
}
