import { tokensOf } from "../../json/nodes.ts";
import { linesOf } from "../../text/line-diff.ts";

/** Yields a list with each half removed, then each quarter, and so on down to single items. */
export function* withoutRuns<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let length = items.length; length > 0; length = length > 4 ? Math.ceil(length / 2) : length - 1) {
    // Short runs are removed at every position, and long ones without overlap.
    for (let at = 0; at < items.length; at += length > 4 ? length : 1) yield items.toSpliced(at, length);
  }
}

/** Whole numbers nearer to zero, the nearest first. */
export function* towardsZero(number: bigint): Generator<bigint> {
  const sign = number < 0n ? -1n : 1n;
  for (const plain of [0n, 1n, sign, 2n * sign]) if (plain * plain < number * number) yield plain;
  if (number < 0n) yield -number;
  if (number % 10n !== number) yield number % 10n;
  // Boundaries are usually powers of two or ten, which bisection would take many steps to reach.
  const size = number * sign;
  for (const base of [10n, 2n]) {
    const power = base ** BigInt(size.toString(Number(base)).length - 1);
    for (const near of [power / base, power, power + 1n]) if (near < size) yield near * sign;
  }
  for (let [step, tries] = [number / 2n, 0]; step !== 0n && tries < 4; step /= 2n, tries++) yield number - step;
  // The last few steps to a boundary, also for a bug of odd or even numbers. From far away they would never end.
  if (size > 2n && size <= 1000n) yield* [number - 2n * sign, number - sign];
}

/** One representative of each character class, so that one cause shrinks to one input. */
const PLAIN_CHARACTERS = [..."a0 \nA\u00e9\u00c9\u00a0\u0301\u{1f600}"];
/** With more tokens than this, trying every pair and every single position costs too much. */
const FEW = 16;

export function* shorterTexts(text: string): Generator<string> {
  const tokens = tokensOf(text);
  for (const units of [linesOf(text), tokens]) for (const rest of withoutRuns(units)) yield rest.join("");
  // Brackets and quotes go in pairs.
  for (let first = 0; first < tokens.length && tokens.length <= FEW; first++) {
    for (let last = first + 2; last < tokens.length; last++) {
      yield tokens.toSpliced(last, 1).toSpliced(first, 1).join("");
      yield tokens.toSpliced(first, last - first + 1, "a").join("");
    }
  }
}

export function* simplerTexts(text: string): Generator<string> {
  const tokens = tokensOf(text);
  for (const token of new Set(tokens)) {
    const places = [...tokens.keys()].filter((at) => tokens[at] === token);
    for (const simpler of simplerTokens(token)) {
      yield tokens.map((each) => (each === token ? simpler : each)).join("");
      if (places.length > 1 && tokens.length <= FEW) for (const at of places) yield tokens.with(at, simpler).join("");
    }
  }
}

function* simplerTokens(token: string): Generator<string> {
  const rank = PLAIN_CHARACTERS.indexOf(token);
  const isAscii = token <= "\u007f";
  yield* PLAIN_CHARACTERS.slice(0, rank === -1 ? undefined : rank).filter((plain) => !isAscii || plain <= "\u007f");
  if (/^\d{1,400}$/.test(token)) for (const number of towardsZero(BigInt(token))) yield String(number);
  if (token.length === 1 || !isAscii) return;
  for (const rest of withoutRuns([...token])) yield rest.join("");
  yield token.replace(/[b-z]/gi, "a");
  yield token.toLowerCase();
  // Where a word's capitals matter, or one of its letters, the rest can still be plain.
  const plain = token.replace(/[b-z]/g, "a").replace(/[B-Z]/g, "A");
  yield plain;
  for (let at = 0; at < token.length && token.length <= FEW; at++) {
    yield token.slice(0, at) + plain[at] + token.slice(at + 1);
    yield token.slice(0, at) + token[at]?.toLowerCase() + token.slice(at + 1);
  }
}
