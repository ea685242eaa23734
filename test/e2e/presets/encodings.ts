/** A case's TOML, an encoder's text, and whether toml-test takes them for the same document. */
export const ENCODINGS = [
  ["a = 255", "a = 0xff", true],
  ["a = 0", "a = -0", true],
  ["a = 1", "a = 1.0", false],
  ["a = 9007199254740993", "a = 9007199254740992", false],
  ["a = 1000.0", "a = 1_0e2", true],
  ["a = 0.0", "a = -0.0", true],
  ["a = nan", "a = -nan", true],
  ["a = inf", "a = -inf", false],
  ["a = inf", "a = 1e999", false],
  ["a = true", "a = True", false],
  ["a = 'x'", 'a = "\\x78"', true],
  ["a = '1'", "a = 1", false],
  ["a = 2001-02-03T04:05:00Z", "a = 2001-02-03 05:05+01:00", true],
  ["a = 2001-02-03T04:05:06.123456Z", "a = 2001-02-03T04:05:06.123Z", false],
  ["a = 04:05:00", "a = 04:05", true],
  ["a = 2001-03-02", "a = 2001-02-30", false],
  ["a.b = 1\nc = 2", "c = 2\n[a]\nb = 1", true],
  ["a = [{b = 1}, {}]", "[[a]]\nb = 1\n[[a]]", true],
  ["a = [1, 2]", "a = [2, 1]", false],
  ["a = []", "a = {}", false],
  ["a = 1", "a = 1\nb = 2", false],
  ["a = 1", "a = 1\na = 1", false],
  ["a = 1\nb = 2", "a = 1\rb = 2", false],
  ["a = 1", "", false],
  ["", "", true],
  ["a = 1", "\ufeffa = 1\r\n", true],
  ["__proto__.a = 1", "", false],
  ["a = 'x'", "a = { type = 'string', value = 'x' }", false],
] as const;

/** A checkout in which each .json file holds the encoder's text, so that an encoder which echoes gives it. */
export const checkoutOf = (encodings, spell) => ({
  "tests/files-toml-1.0.0": encodings.map((_, at) => `valid/${at}.json\nvalid/${at}.toml\n`).join(""),
  ...Object.fromEntries(
    encodings.flatMap(([want, have], at) => [
      [`tests/valid/${at}.toml`, want],
      [`tests/valid/${at}.json`, spell(have)],
    ]),
  ),
});
