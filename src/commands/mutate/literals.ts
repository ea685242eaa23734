import type { SyntaxNode } from "@lezer/common";

/** A constant in the source, and its offset. */
export interface SourceConstant {
  readonly at: number;
  readonly value: bigint | number | string;
}

export const isNumberNode = ({ name }: SyntaxNode): boolean =>
  /^(?:Number|Integer|Float|IntegerLiteral|FloatingPointLiteral)$/.test(name);

export const isTextNode = ({ name }: SyntaxNode): boolean =>
  /^(?:(?:Raw|Template|Format)?String|StringLiteral|TextBlock|Rune|Char|CharacterLiteral|RegExp)$/.test(name);

const INTEGER = /^(0x[\da-f_]+|0o[0-7_]+|0b[01_]+|0|[1-9][\d_]*?)(n|l|_?[iu](?:\d+|size))?$/i;

/** An integer's value, and a way to write another in the same base and type. */
export function integerIn(text: string): { readonly value: bigint; spell(value: bigint): string } | undefined {
  const [, digits, suffix = ""] = INTEGER.exec(text) ?? [];
  if (digits === undefined || /^0[box]_*$/i.test(digits)) return undefined;
  const prefix = /^0[box]/i.exec(digits)?.[0] ?? "";
  const base = { "0x": 16, "0o": 8, "0b": 2 }[prefix.toLowerCase()] ?? 10;
  return {
    value: BigInt(digits.replaceAll("_", "")),
    spell: (value) =>
      value < 0n ? `(-${prefix}${(-value).toString(base)}${suffix})` : prefix + value.toString(base) + suffix,
  };
}

const ESCAPE = /\\(?:u\{([\da-fA-F]{1,6})\}|u([\da-fA-F]{4})|U([\da-fA-F]{8})|x([\da-fA-F]{2})|([\s\S]))/g;
const CONTROLS: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", v: "\v", 0: "\0" };

/** What a quoted literal holds. It only seeds a search, so the escapes that the languages share are enough. */
export function textIn(literal: string): string {
  const [, , inner = literal] = /^\w*#*("""|'''|["'`/])([\s\S]*)\1#*\w*$/.exec(literal) ?? [];
  return inner.replace(ESCAPE, (_, braced, four, eight, two, other: string | undefined) => {
    if (other !== undefined) return CONTROLS[other] ?? other;
    return String.fromCodePoint(Math.min(Number.parseInt(braced ?? four ?? eight ?? two, 16), 0x10ffff));
  });
}

/** Longer texts are messages and comments, which no input has to match. */
const LONGEST_TEXT = 24;

export function literalAt(node: SyntaxNode, text: string): SourceConstant | undefined {
  if (isNumberNode(node)) {
    const value = integerIn(text)?.value ?? Number.parseFloat(text.replaceAll("_", ""));
    return typeof value === "bigint" || Number.isFinite(value) ? { at: node.from, value } : undefined;
  }
  const value = isTextNode(node) ? textIn(text) : undefined;
  return value === undefined || value.length > LONGEST_TEXT ? undefined : { at: node.from, value };
}
