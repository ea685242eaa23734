/** A type, the expected text, a decoder's text, and whether toml-test calls the two equal. */
const SPELLINGS = [
  ["float", "1000.0", "1e3", true],
  ["float", "1000.0", "+1E+03", true],
  ["float", "1000.0", "1_000", true],
  ["float", "1000.0", "1__000", false],
  ["float", "1000.0", "1000.", true],
  ["float", "0.5", ".5", true],
  ["float", "0.1", "0.10000000000000001", true],
  ["float", "0.1", "0.10000000000000002", false],
  ["float", "-0", "0", true],
  ["float", "0", "", false],
  ["float", "0", ".", false],
  ["float", "1", " 1", false],
  ["float", "1", "1\n", false],
  ["float", "16", "0x10", false],
  ["float", "inf", "+Infinity", true],
  ["float", "inf", "-inf", false],
  ["float", "inf", "1e999", false],
  ["float", "nan", "-NaN", true],
  ["float", "nan", "banan", false],
  ["float", "nan", "0", false],
  ["float", "1", "nan", false],
  ["integer", "1", "+1", false],
  ["integer", "1", "1.0", false],
  ["integer", "9007199254740993", "9007199254740992", false],
  ["bool", "true", "TRUE", true],
  ["bool", "true", "false", false],
  ["string", "a", "A", false],
  ["string", "\u00e9", "e\u0301", false],
  ["datetime", "1979-05-27T00:32:00-07:00", "1979-05-27 07:32:00.000z", true],
  ["datetime", "1979-05-27T00:32:00-07:00", "1979-05-27T00:32:00+07:00", false],
  ["datetime", "1979-05-27T00:32:00Z", "1979-05-27T00:32:00", false],
  ["datetime", "1979-05-27T00:32:00Z", "1979-05-27T00:32Z", false],
  ["datetime", "1979-05-27T00:32:00Z", "1979-05-27T00:32:00.000000001Z", false],
  ["datetime", "1979-05-27T00:32:00Z", "1979-05-27T00:32:00.0000000001Z", true],
  ["datetime", "1979-05-27T00:00:00Z", "1979-05-26T24:00:00Z", false],
  ["datetime", "1979-05-27T00:00:00Z", "1979-05-26T23:59:60Z", false],
  ["datetime", "2001-03-01T00:00:00Z", "2001-02-29T00:00:00Z", false],
  ["datetime", "0001-01-01T00:00:00Z", "1901-01-01T00:00:00Z", false],
  ["datetime-local", "1979-05-27T07:32:00.5", "1979-05-27t07:32:00.500", true],
  ["datetime-local", "1979-05-27T07:32:00.5", "1979-05-27T07:32:00.05", false],
  ["datetime-local", "1979-05-27T07:32:00", "1979-05-27T07:32:00Z", false],
  ["date-local", "1979-05-27", "1979-05-27", true],
  ["date-local", "1979-05-27", "1979-05-27T00:00:00", false],
  ["date-local", "1979-05-01", "1979-04-31", false],
  ["time-local", "07:32:00", "07:32:00.000", true],
  ["time-local", "07:32:00", "07:32", false],
  ["time-local", "07:32:00.999", "07:32:00", false],
].map(([type, want, have, equal]) => [{ k: { type, value: want } }, { k: { type, value: have } }, equal]);

const one = { type: "integer", value: "1" };

/** The expected document, a decoder's, and whether toml-test calls the two equal. */
const SHAPES = [
  [{ a: one, b: [one] }, { b: [one], a: one }, true],
  [{ k: one }, { k: { type: "float", value: "1" } }, false],
  [{ k: one }, { k: { type: "integer", value: 1 } }, false],
  [{ k: one }, { k: { ...one, more: "x" } }, false],
  [{ k: one }, { k: 1 }, false],
  [{ k: one }, {}, false],
  [{}, { k: one }, false],
  [{}, JSON.parse('{"__proto__": {}}'), false],
  [{}, [], false],
  [{}, null, false],
  [{ k: [] }, { k: {} }, false],
  [{ k: [] }, { k: null }, false],
  [{ k: [one] }, { k: [one, one] }, false],
  [{ k: [one, one] }, { k: [one] }, false],
  [{ k: [one, []] }, { k: [[], one] }, false],
];

export const PAIRS = [...SPELLINGS, ...SHAPES];

/** A checkout in which each input is the answer to give, so that a decoder need only copy it. */
export const CHECKOUT = Object.fromEntries([
  ["tests/files-toml-1.0.0", PAIRS.map((_, at) => `valid/${at}.json\nvalid/${at}.toml\n`).join("")],
  ...PAIRS.flatMap(([want, have], at) => [
    [`tests/valid/${at}.json`, JSON.stringify(want)],
    [`tests/valid/${at}.toml`, JSON.stringify(have)],
  ]),
]);
