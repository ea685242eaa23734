import { visible } from "./visible.ts";

/** A command that can be pasted into a shell, whatever its words hold. */
export function shellCommand(words: readonly string[], windows = false): string {
  // zsh expands a leading "=". PowerShell expands a leading "@", and reads "a,b" as a list.
  const plain = windows ? /^(?!@)[\w@%+=:./-]+$/ : /^(?!=)[\w@%+=:,./-]+$/;
  return words.map((word) => (plain.test(word) ? word : windows ? forPowerShell(word) : forPosix(word))).join(" ");
}

/** The same, with the variable NAME in place of each `{{secret NAME}}`. */
export function shellCommandWithVariables(words: readonly string[], windows: boolean): string {
  const withVariables = (word: string): string => {
    // Every second piece is a name.
    const pieces = word.split(/\{\{secret (\w+)\}\}/);
    if (pieces.length === 1) return shellCommand([word], windows);
    if (!windows) return pieces.map((piece, at) => (at % 2 ? `"$${piece}"` : piece && shellCommand([piece]))).join("");
    const escaped = (piece: string): string => visible(piece).replace(/[`$"\u201c-\u201e]/g, "`$&");
    return `"${pieces.map((piece, at) => (at % 2 ? `\${env:${piece}}` : escaped(piece))).join("")}"`;
  };
  return words.map(withVariables).join(" ");
}

function forPosix(word: string): string {
  // A CI service reads "##[" as a command anywhere in a line.
  if (visible(word) === word && !/##(?:vso)?\[/.test(word)) return `'${word.replaceAll("'", "'\\''")}'`;
  const bytes = (character: string): string =>
    Array.from(new TextEncoder().encode(character), (byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("");
  return `$'${word.replace(/[^ -~]|['\\[]/gu, bytes)}'`;
}

// PowerShell also ends a string at a typographic quote.
const forPowerShell = (word: string): string => `'${visible(word).replace(/['\u2018-\u201b]/g, "$&$&")}'`;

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
