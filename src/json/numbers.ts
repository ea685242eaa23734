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

/** How far a number may lie from the expected one. Either bound will do. */
export interface Tolerances {
  readonly tolerance?: AnyNumber | undefined;
  /** A fraction of the expected number's size. */
  readonly relativeTolerance?: AnyNumber | undefined;
}

export function numbersEqual(
  expected: AnyNumber,
  actual: AnyNumber,
  rule: NumberRule,
  bounds: Tolerances = {},
): boolean {
  if (expected === actual || numberKey(expected, rule) === numberKey(actual, rule)) return true;
  const { tolerance, relativeTolerance } = bounds;
  if ((tolerance ?? relativeTolerance) === undefined || rule === "text") return false;
  if (rule === "typed" && isIntegerLiteral(expected) !== isIntegerLiteral(actual)) return false;
  if (rule === "double") {
    const distance = Math.abs(Number(expected) - Number(actual));
    const slack = Math.max(Number(tolerance ?? 0), Number(relativeTolerance ?? 0) * Math.abs(Number(expected)));
    // A fraction of infinity would allow any number.
    return Number.isFinite(distance) && distance <= slack;
  }
  const [x, y] = [decimalOf(expected), decimalOf(actual)];
  const isWithin = (slack: Decimal): boolean =>
    signOfSum([x, negated(y), slack]) >= 0 && signOfSum([y, negated(x), slack]) >= 0;
  return (
    (tolerance !== undefined && isWithin(decimalOf(tolerance))) ||
    (relativeTolerance !== undefined && isWithin(sizeOfProduct(x, decimalOf(relativeTolerance))))
  );
}

/** The sign of a number that is zero under the rule. Undefined for any other. */
export function signOfZero(number: AnyNumber, rule: NumberRule): "+" | "-" | undefined {
  if (rule === "double" ? Number(number) !== 0 : decimalOf(number).digits !== "0") return undefined;
  return String(number).startsWith("-") ? "-" : "+";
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

const sizeOfProduct = (a: Decimal, b: Decimal): Decimal => ({
  digits: String(BigInt(a.digits) * BigInt(b.digits)).replace("-", ""),
  exponent: a.exponent + b.exponent,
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
