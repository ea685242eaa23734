/**
 * A number of tokens as a count of 10^-324ths. No double's shortest spelling has a digit past that place,
 * so sums are exact, and a wait is never 199 ms in one language and 200 ms in another.
 */
export type Amount = bigint;

const PLACES = 324;

/** The decimal that the number is spelt as: 0.1 is one tenth. */
export function amount(number: number): Amount {
  const [mantissa = "", exponent] = number.toExponential().split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  return BigInt(whole + fraction) * 10n ** BigInt(PLACES + Number(exponent) - fraction.length);
}
