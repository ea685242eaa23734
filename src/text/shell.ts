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
