import { visible } from "./visible.ts";

/** A command that can be pasted into a shell, whatever its words hold. */
export function shellCommand(words: readonly string[], windows = false): string {
  // zsh expands a leading "=". PowerShell expands a leading "@", and reads "a,b" as a list.
  const plain = windows ? /^(?!@)[\w@%+=:./-]+$/ : /^(?!=)[\w@%+=:,./-]+$/;
  return words.map((word) => (plain.test(word) ? word : windows ? forPowerShell(word) : forPosix(word))).join(" ");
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
