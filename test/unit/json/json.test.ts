import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CanonicalWriter } from "../../../src/json/canonical-bytes.ts";
import { equalityKey, jsonEqual } from "../../../src/json/compare.ts";
import { digestOf } from "../../../src/json/digest.ts";
import { toJson } from "../../../src/json/native.ts";
import { compareNumbers, isMultiple, numbersEqual } from "../../../src/json/numbers.ts";
import { parseJson } from "../../../src/json/parse.ts";
import { parsePointer, printPointer } from "../../../src/json/pointer.ts";
import { byCodePoint, canonicalJson, prettyJson, printJson, quote } from "../../../src/json/print.ts";
import { JsonNumber } from "../../../src/json/value.ts";
import { globFor, globMatcher, literalOf } from "../../../src/text/glob.ts";

const check = (property, numRuns = 2000) => fc.assert(property, { seed: 1, numRuns });

const anyText = fc.string({
  unit: fc.oneof(
    fc.constantFrom(...'"\\/\n\0a1 é\u2028\uffff😀', "\ud800", "\udc00"),
    fc.nat(0xffff).map((code) => String.fromCharCode(code)),
  ),
});
const numberText = fc.stringMatching(/^-?(0|[1-9][0-9]{0,24})(\.[0-9]{1,20})?([eE][+-]?[0-9]{1,3})?$/);
const name = fc.oneof(
  fc.constantFrom("a", "ab", "abc", "abcd", "abce", "", "0", "2", "10", "__proto__", "toString", 'a"'),
  anyText,
);

/** Compact JSON text, with odd numbers, repeated members and names that a plain object would reorder. */
const { text: jsonText } = fc.letrec((tie) => ({
  text: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(
      fc.constantFrom("null", "true", "false", "-0", "1.0", "1e400"),
      numberText,
      anyText.map((text) => JSON.stringify(text)),
    ),
    fc.array(tie("text"), { maxLength: 4 }).map((items) => `[${items}]`),
    fc
      .array(fc.tuple(name, tie("text")), { maxLength: 4 })
      .map((members) => `{${members.map(([key, item]) => `${JSON.stringify(key)}:${item}`)}}`),
  ),
}));

const outcome = (parse) => {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return "refused";
  }
};

describe("the reader", () => {
  test("gives back the text that it read", () => {
    check(
      fc.property(
        jsonText,
        (text) => printJson(parseJson(text)) === text && printJson(parseJson(prettyJson(parseJson(text)))) === text,
      ),
    );
  });

  test("accepts the same texts as JSON.parse, with the same meaning", () => {
    const damage = fc.tuple(
      fc.nat(),
      fc.nat(2),
      fc.constantFrom(...'[]{}:,"\\/ \t\n\r\f\u00a0\ufeff0123-+.eEtnu', "", "//", "/**/", "\\u12", "NaN"),
    );
    const seen = { refused: 0, accepted: 0 };
    check(
      fc.property(jsonText, fc.array(damage, { maxLength: 2 }), (whole, edits) => {
        const text = edits.reduce(
          (so, [at, cut, put]) => so.slice(0, at % (so.length + 1)) + put + so.slice((at % (so.length + 1)) + cut),
          whole,
        );
        const theirs = outcome(() => JSON.stringify(JSON.parse(text)));
        seen[theirs === "refused" ? "refused" : "accepted"]++;
        return outcome(() => JSON.stringify(parseJson(text))) === theirs;
      }),
      10_000,
    );
    expect(Math.min(seen.refused, seen.accepted)).toBeGreaterThan(2000);
  });

  test("takes comments and trailing commas only when asked", () => {
    const text = '{"a": [1, /* ] */ 2,], // }\n "b": "//",}';
    expect(outcome(() => parseJson(text))).toBe("refused");
    expect(parseJson(text, { lenient: true })).toEqual({ a: [1, 2], b: "//" });
    expect(outcome(() => parseJson("[,]", { lenient: true }))).toBe("refused");
  });
});

describe("canonical text", () => {
  test("has names by code point and numbers as spelt, and is what the digest hashes", () => {
    const value = parseJson(
      '{"😀": 1.0, "\\uffff": -0, "b": "\\u00e9\\/\\ud800\\u001f", "10": 1E2, "2": {"z": 1, "__proto__": 2}}',
    );
    const text = '{"10":1E2,"2":{"__proto__":2,"z":1},"b":"é/\\ud800\\u001f","\uffff":-0,"😀":1.0}';
    expect(canonicalJson(value)).toBe(text);
    expect(digestOf(value)).toBe(createHash("sha256").update(text).digest("hex"));
  });

  test("is the same when it is written as bytes, past the buffer's first size too", () => {
    const same = (value) => Buffer.from(canonicalJson(value)).equals(new CanonicalWriter().write(value));
    check(fc.property(jsonText, (text) => same(parseJson(text))));
    const many = Object.fromEntries(
      Array.from({ length: 20_000 }, (_, n) => [`n${(n * 7919) % 20_000}`, ["é".repeat(n % 5), n, "a"]]),
    );
    expect(same(many)).toBe(true);
  });

  test("quotes a string as JSON.stringify does", () => {
    check(fc.property(anyText, (text) => quote(text) === JSON.stringify(text)));
  });

  test("orders strings as their code points do", () => {
    const key = (text) =>
      Array.from(text, (character) => character.codePointAt(0).toString(16).padStart(6, "0")).join("");
    const text = fc.string({ unit: fc.constantFrom("a", "\uffff", "\ud83d", "\ude00", "\ude01"), maxLength: 4 });
    check(
      fc.property(
        text,
        text,
        (a, b) => Math.sign(byCodePoint(a, b)) === Number(key(a) > key(b)) - Number(key(a) < key(b)),
      ),
    );
  });

  test("is what a slow printer gives", () => {
    const slow = (value) => {
      if (Array.isArray(value)) return `[${value.map(slow)}]`;
      if (typeof value !== "object" || value === null) return JSON.stringify(value);
      return `{${Object.keys(value)
        .sort(byCodePoint)
        .map((key) => `${JSON.stringify(key)}:${slow(value[key])}`)}}`;
    };
    check(
      fc.property(jsonText, (text) => {
        const plain = JSON.stringify(JSON.parse(text));
        return canonicalJson(parseJson(plain)) === slow(JSON.parse(plain));
      }),
    );
  });
});

describe("numbers", () => {
  const small = fc.stringMatching(/^-?(0|[1-9][0-9]?)(\.[0-9]{1,2})?(e-?[0-3])?$/);
  /** The number times 10^5, as an integer. */
  const scaled = (text) => BigInt(Math.round(Number(text) * 1e5));
  const number = (text) => new JsonNumber(text);

  test("compare, divide and keep a tolerance as integers do", () => {
    check(
      fc.property(small, small, small, (a, b, c) => {
        const [x, y, slack] = [scaled(a), scaled(b), scaled(c.replace(/^-/, ""))];
        expect(compareNumbers(number(a), number(b))).toBe(Number(x > y) - Number(x < y));
        expect(numbersEqual(number(a), number(b), "value", { tolerance: number(c.replace(/^-/, "")) })).toBe(
          x - y <= slack && y - x <= slack,
        );
        if (y > 0n) expect(isMultiple(number(a), number(b))).toBe(x % y === 0n);
      }),
    );
  });

  test.each([
    ["1.0", "1", "value double"],
    ["-0", "0", "value typed double"],
    ["1e2", "100.0", "value typed double"],
    ["9007199254740993", "9007199254740992", "double"],
    ["1e400", "1e401", "double"],
    ["1e999999999", "10e999999998", "value typed double"],
  ])("%s and %s are equal by: %s", (a, b, rules) => {
    const holding = ["value", "typed", "text", "double"].filter((numbers) =>
      jsonEqual(parseJson(a), parseJson(b), { numbers }),
    );
    expect(holding.join(" ")).toBe(rules);
  });
});

describe("comparison", () => {
  test("agrees with the equality key", () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom(1, new JsonNumber("1.0"), "1", null),
        fc.array(tie("value"), { maxLength: 1 }),
        fc.dictionary(fc.constantFrom("a", "b"), tie("value")),
      ),
    }));
    check(fc.property(value, value, (a, b) => jsonEqual(a, b) === (equalityKey(a) === equalityKey(b))));
  });

  test("pairs unordered items under a tolerance whenever some order fits", () => {
    const orders = (items) =>
      items.length === 0
        ? [[]]
        : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
    const list = fc.array(fc.nat(5), { minLength: 4, maxLength: 4 });
    check(
      fc.property(
        list,
        list,
        fc.constantFrom(undefined, 1),
        (a, b, tolerance) =>
          jsonEqual(a, b, { unordered: [""], tolerance }) ===
          orders(b).some((order) => jsonEqual(a, order, { tolerance })),
      ),
    );
  });
});

test("a program's data becomes JSON exactly, or not at all", () => {
  expect(printJson(toJson({ big: 2n ** 70n, zero: -0, gone: undefined }))).toBe(
    '{"big":1180591620717411303424,"zero":-0}',
  );
  for (const data of [Number.NaN, [undefined], new Map(), { a: () => {} }])
    expect(() => toJson(data)).toThrow("JSON cannot hold");
});

test("a pointer gives back its steps", () => {
  check(
    fc.property(
      fc.array(fc.string({ unit: fc.constantFrom(..."~/01a") })),
      (steps) => void expect(parsePointer(printPointer(steps))).toEqual(steps),
    ),
  );
});

describe("a glob", () => {
  test.each([
    ["a/*", "a/b a/", "a/b/c a"],
    ["a/**", "a/b a/b/c", "a ab/c"],
    ["**/c", "c a/c a/b/c", "ac"],
    ["a/**/c", "a/c a/b/b/c", "a/bc"],
    ["[a]{b}?.+", "[a]{b}?.+", "ab1.+"],
    ["a\\*", "a*", "ab"],
  ])("%s matches %s and not %s", (glob, yes, no) => {
    expect([...yes.split(" "), ...no.split(" ")].filter(globMatcher(glob))).toEqual(yes.split(" "));
  });

  test("can name any id and no other", () => {
    const id = fc.string({ unit: fc.constantFrom(..."*\\/[{.a\n😀"), maxLength: 4 });
    check(
      fc.property(
        id,
        id,
        (a, b) => literalOf(globFor(a)) === a && globMatcher(globFor(a))(a) && globMatcher(globFor(a))(b) === (a === b),
      ),
    );
  });
});
