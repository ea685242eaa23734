import type { JsonNumber } from "./value.ts";

export type NumberRule = "value" | "typed" | "text" | "double";

export type AnyNumber = number | JsonNumber;

/** `digits` × 10^`exponent`. The digits carry the sign and have no zero at either end. */
interface Decimal {
  readonly digits: string;
  readonly exponent: bigint;
}

export const isIntegerLiteral = (number: AnyNumber): boolean => !/[.eE]/.test(String(number));

/** A key that is the same for two numbers exactly when they are equal under the rule. */
export function numberKey(number: AnyNumber, rule: NumberRule): string {
  if (rule === "text") return String(number);
  if (rule === "double") return String(Number(number));
  const { digits, exponent } = decimalOf(number);
  return `${digits}${rule === "typed" && isIntegerLiteral(number) ? "i" : "e"}${exponent}`;
}

export function numbersEqual(a: AnyNumber, b: AnyNumber, rule: NumberRule, tolerance?: AnyNumber): boolean {
  if (a === b || numberKey(a, rule) === numberKey(b, rule)) return true;
  if (tolerance === undefined || rule === "text") return false;
  if (rule === "typed" && isIntegerLiteral(a) !== isIntegerLiteral(b)) return false;
  if (rule === "double") return Math.abs(Number(a) - Number(b)) <= Number(tolerance);
  const [x, y, slack] = [decimalOf(a), decimalOf(b), decimalOf(tolerance)];
  return signOfSum([x, negated(y), slack]) >= 0 && signOfSum([y, negated(x), slack]) >= 0;
}

/** Negative, zero or positive as `a` is below, at or above `b`, exactly. */
export const compareNumbers = (a: AnyNumber, b: AnyNumber): number => signOfSum([decimalOf(a), negated(decimalOf(b))]);

export const isWhole = (number: AnyNumber): boolean => decimalOf(number).exponent >= 0n;

export function isMultiple(number: AnyNumber, divisor: AnyNumber): boolean {
  const [a, b] = [decimalOf(number), decimalOf(divisor)];
  if (a.digits === "0") return true;
  const shift = a.exponent - b.exponent;
  // Powers of ten add only factors of 2 and 5, and the divisor has fewer of either than this.
  const enough = BigInt(b.digits.length * 4);
  return shift >= 0n && (BigInt(a.digits) * 10n ** (shift < enough ? shift : enough)) % BigInt(b.digits) === 0n;
}

function decimalOf(number: AnyNumber): Decimal {
  const [, sign, whole, fraction = "", power = "0"] = /^(-?)(\d+)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/.exec(
    String(number),
  ) as RegExpExecArray;
  const all = (whole + fraction).replace(/^0+/, "");
  let end = all.length;
  while (all[end - 1] === "0") end--;
  if (end === 0) return { digits: "0", exponent: 0n };
  return { digits: sign + all.slice(0, end), exponent: BigInt(power) + BigInt(all.length - end - fraction.length) };
}

const negated = ({ digits, exponent }: Decimal): Decimal => ({
  digits: digits.startsWith("-") ? digits.slice(1) : `-${digits}`,
  exponent,
});

function signOfSum(terms: readonly Decimal[]): number {
  // Beyond this distance a smaller term can only break a tie, so 1e999999999 need not be written out.
  const farApart = BigInt(terms.reduce((sum, term) => sum + term.digits.length, 2));
  let sum = 0n;
  let shift = 0n;
  let previous: bigint | undefined;
  for (const { digits, exponent } of terms.toSorted((a, b) => (a.exponent < b.exponent ? -1 : 1))) {
    const distance = exponent - (previous ?? exponent);
    shift += distance < farApart ? distance : farApart;
    previous = exponent;
    sum += BigInt(digits) * 10n ** shift;
  }
  return sum === 0n ? 0 : sum < 0n ? -1 : 1;
}
