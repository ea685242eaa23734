import { type Json, numberFrom } from "../../json/index.ts";

// Values that implementations in different languages tend to treat differently. Lone surrogates and numbers past the
// range of a double are left out: they stop an adapter's JSON reader before any library sees them.

export const SMALL_NUMBERS = [0, 1, -1, 2, 3, 7, 9, 10, 11, 99, 100, -10, 0.5, -0.5, 1.5, 2.5, 0.1, 0.3] as const;

export const BOUNDARY_NUMBERS: readonly Json[] = [
  ...[7n, 8n, 15n, 16n, 31n, 32n, 53n, 63n, 64n].flatMap((bits) => {
    const power = 2n ** bits;
    return [power - 1n, power, power + 1n, -power, -power - 1n].map(String);
  }),
  ..."-0 0.0 -0.0 1.0 1e0 1E2 1e-7 1e21 1e308 5e-324 0.30000000000000004 1.0000000000000001".split(" "),
].map(numberFrom);

/** The limits of the fields of dates and times, and the numbers just past them. */
export const FIELD_ENDS: readonly string[] = "01 12 13 23 24 28 29 30 31 32 59 60 61".split(" ");

/** Spaces and line ends, by one definition or another. Those that most grammars name are there twice. */
export const SPACES: readonly string[] = [
  ...[" ", "\t", "\n", "\r", "\r\n"].flatMap((space) => [space, space]),
  ..."\v\f\u001c\u0085\u00a0\u1680\u2003\u2028\u2029\u202f\u3000\ufeff",
];

/** The ends of the ranges that scanners test for, and the characters just outside them. */
export const RANGE_ENDS: readonly string[] = [..."/01789:@AFGZ[`afgz{~\b\u001f\u007f\u0080"];

export const CHARACTERS: readonly string[] = [
  // Control and invisible characters
  ..."\0\u0001\u001b\u001f\u007f\u00ad\u200b\u200d\u202e\ufeff\ufffd\uffff",
  // Letters whose case or normal form is irregular
  ..."\u00e9\u00c9\u00df\u0130\u0131\u017f\u03a3\u03c2\u01c5\u212a\ufb01\u4e2d",
  ...["e\u0301", "\u0301"],
  // Digits and punctuation outside ASCII
  ..."\u0663\uff11\u00b2\u2019\u2014\u20ac",
  // More than one UTF-16 unit
  ..."\u{1f600}\u{10400}\u{1d7d8}\u{10ffff}",
  "\u{1f469}\u200d\u{1f4bb}",
];

/** Alphabets, Asian scripts, symbols and emoji. Fixed ranges, so that a seed replays under any version of Unicode. */
export const UNICODE_RANGES = [
  [0x00a1, 0x052f],
  [0x0531, 0x0e5b],
  [0x1e00, 0x2bff],
  [0x3041, 0xd7a3],
  [0x1d400, 0x1f9ff],
] as const;

export const PUNCTUATION: readonly string[] = [..." !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"];

/** Words that are special in some programming language. */
export const WORDS: readonly string[] =
  "__proto__ constructor toString length null true false NaN Infinity undefined None 0 00 -1 1e3 0x10".split(" ");

export const EMPTY_VALUES: readonly Json[] = [null, true, false, 0, "", [], {}];
