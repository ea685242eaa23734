// An answer that holds, and is then changed in a part that its oracle names, must no longer hold.

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { printPointer } from "../../../src/json/pointer.ts";
import { printJson } from "../../../src/json/print.ts";
import { isArray, isObject, numberFrom, objectFrom } from "../../../src/json/value.ts";
import { NO_REDACTION } from "../../../src/judge/evidence/redaction.ts";
import { judgeCase } from "../../../src/judge/judge.ts";
import { kindOf, ORACLE_KINDS, withParts } from "../../../src/judge/oracle.ts";
import { loadNormalizers } from "../../../src/suite/normalizers.ts";

const name = fc.constantFrom("a", "b", "", "0", "a/b", "~", "__proto__", "toString");
// Many lie where doubles cannot tell neighbours apart.
const whole = fc.oneof(fc.bigInt(1n, 99n), fc.bigInt(2n ** 53n, 10n ** 30n));
const number = (text) => numberFrom(String(text));
const scalar = fc.oneof(fc.constantFrom(null, true, false), fc.string({ maxLength: 3 }), whole.map(number));
const json = fc.oneof(
  scalar,
  fc.array(scalar, { maxLength: 2 }),
  fc.tuple(name, scalar).map(([key, item]) => ({ [key]: item })),
);

// A change has the `expected` value, one that is `alike` under its `compare` options, and one that is `changed`.
const change = (expected, changed, alike = expected) => ({ expected, alike, changed });

/** Changes that no option overlooks, unless it names their place. */
const plainChange = fc.oneof(
  fc
    .shuffledSubarray([null, false, true, 0, "", "0", "null", [], [null]], { minLength: 2, maxLength: 2 })
    .map(([a, b]) => change(a, b)),
  fc.tuple(fc.string(), fc.constantFrom(" ", "\n", "\0", "\u0301")).map(([text, end]) => change(text, text + end)),
  fc.constantFrom(change("a", "A"), change("\u00e9", "e\u0301"), change(1, "1"), change({}, [])),
  whole.map((n) => change(number(n), number(-n))),
  fc
    .tuple(fc.array(json, { maxLength: 2 }), json)
    .chain(([items, last]) => fc.constantFrom(change(items, [...items, last]), change([...items, last], items))),
  json.map((item) => change([[item], item], [item, [item]])),
  fc.tuple(name, json).map(([key, item]) => change({ [key]: item }, {})),
  // In an array, since elsewhere `includes` allows further members.
  fc.tuple(name, json).map(([key, item]) => change([{}], [{ [key]: item }])),
);

const step = fc.record({ key: fc.oneof(name, fc.nat(2)), beside: json });
const steps = fc.array(step, { maxLength: 3 });

/** Puts a value at the end of a path, among other members and items. */
const nest = (path, value) =>
  path.reduceRight(
    (inner, { key, beside }) =>
      typeof key === "number" ? [...Array(key).fill(beside), inner] : { beside, [key]: inner },
    value,
  );

/** Moves changes to a random depth. `optionsAt` is given a pointer to there, with or without wildcards. */
const nested = (changes, optionsAt) =>
  fc.tuple(changes, steps, fc.constantFrom("exact", "*", "**")).map(([found, path, style]) => {
    const pointer = style === "**" ? "/**" : printPointer(path.map(({ key }) => (style === "*" ? "*" : key)));
    const [expected, alike, changed] = [found.expected, found.alike, found.changed].map((value) => nest(path, value));
    return { expected, alike, changed, compare: optionsAt(pointer, found) };
  });

/** For numbers as they are spelt: expected, changed and alike. */
const spellings = (spell) =>
  fc.oneof(
    plainChange,
    whole.map((n) => change(...spell(n).map(number))),
  );

const NUMBER_RULES = {
  value: spellings((n) => [n, `${n}.00000000000000000001`, `${n}.0`]),
  typed: spellings((n) => [`${n}.0`, n, `${n}.00`]),
  text: spellings((n) => [`${n}.50`, `${n}.5`]),
  double: spellings((n) => [n, Number(n) * (1 + Number.EPSILON), Number(n)]),
};

const bag = fc.tuple(plainChange, fc.array(json, { maxLength: 3 })).chain(([{ expected, changed }, rest]) =>
  fc.shuffledSubarray(rest, { minLength: rest.length }).chain((shuffled) => {
    const item = { item: expected };
    const holding = (items, list = [1, 2]) => ({ bag: items, list });
    return fc
      .constantFrom(
        holding([...shuffled, item, item, { item: changed }, 0]),
        holding([...shuffled, item, item, 0, 0]),
        holding([...shuffled, item, item, 0]),
        holding([...shuffled, item, item, item, 0], [2, 1]),
      )
      .map((wrong) =>
        change(holding([0, item, item, item, ...rest]), wrong, holding([...shuffled, item, item, item, 0])),
      );
  }),
);

/** For each normalizer: an expected text, one that is changed, and one that is alike. */
const TEXTS = {
  "line-ends": (word) => [`${word}\n\n`, `${word}\r\n`, `${word}\r\n\r`],
  trim: (word) => [`${word} ${word}`, `${word}  ${word}`, `\t${word} ${word}\n`],
  "lower-case": (word) => [`É${word}`, `E${word}`, `é${word.toUpperCase()}`],
  html: (word) => [`<p>${word} &lt;b&gt;<br /></p>\n`, `<p>${word} <b><br></p>`, `<P>${word}\n&#60;b&gt;<br></P>`],
  json: (word) => [`{"${word}":[1]}`, `{"${word}":[1,1]}`, `{ "${word}": [1.0] }`],
  "json-stream": (word) => [`"${word}" 1`, `["${word}", 1]`, `"${word}"\n1\n`],
  yaml: (word) => [`[x${word}, 1]`, `[x${word}, "1"]`, `- x${word}\n- 1\n`],
};

const normalizing = ([normalizer, spell]) =>
  nested(
    fc.stringMatching(/^[a-z]{1,4}$/).chain((word) => {
      const [expected, changed, alike] = spell(word);
      const holding = (text, other = expected) => ({ text, other });
      // Beside the pointer, the other spelling is a change.
      return fc
        .constantFrom(holding(changed), holding(expected, alike))
        .map((wrong) => change(holding(expected), wrong, holding(alike)));
    }),
    (at) => ({ normalize: [{ at: `${at}/text`, with: normalizer }] }),
  );

/** Under `id`, where a pattern has `$equals`: a pattern's own members match in any order. */
const reordered = fc.tuple(fc.uniqueArray(name, { minLength: 2 }), json).map(([names, item]) => {
  const inOrder = (keys) => ({ id: objectFrom(keys.map((key) => [key, item])) });
  return change(inOrder(names), inOrder([...names.slice(1), names[0]]), inOrder(names));
});

const OPTIONS = {
  normalize: fc.oneof(...Object.entries(TEXTS).map(normalizing)),
  relativeTolerance: nested(
    fc.oneof(
      spellings((n) => [`${n * 4n}e30`, `${n * 5n}.00000000000000000001e30`, `${n * 5n}e30`]),
      spellings((n) => [`-${n * 4n}e-90`, `-${n * 3n - 1n}.99999999999999999999e-90`, `-${n * 3n}e-90`]),
      spellings(() => [0, "1e-999"]),
    ),
    () => ({ relativeTolerance: 0.25 }),
  ),
  signedZero: fc.oneof(
    ...[{}, { tolerance: 0.25 }, { numbers: "double" }, { unordered: ["/**/zeros"] }].map((more) =>
      nested(
        fc
          .constantFrom(["0", "-0", "0.0"], ["-0.0", "0", "-0"])
          .map((texts) => change(...texts.map((text) => ({ zeros: [number(text)] })))),
        () => ({ signedZero: true, ...more }),
      ),
    ),
  ),
  javascriptDates: fc.oneof(
    ...[{}, { unordered: ["/**/id"] }].map((more) =>
      nested(
        fc
          .constantFrom(
            ["2020-01-31", "2020-01-31T00:00:00", "2020-01-31T00:00:00.000Z"],
            ["2020-01-31", "2020-01-31T00:00:00.001Z", "2020-01-31T00:00:00.000Z"],
            ["2020-01-31T01:02:03.004000", "2020-01-31T01:02:03.004000+00:00", "2020-01-31T01:02:03.004Z"],
            ["2020-01-31T01:00:00+00:00", "2020-01-31T01:00:00", "2020-01-31T01:00:00.000Z"],
            ["2020-01-31T01:00:00+01:00", "2020-01-31T01:00:00.000Z", "2020-01-31T01:00:00+01:00"],
            ["2020-01-31T00:00:00.000Z", "2020-01-31T00:00:00.000001", "2020-01-31"],
          )
          .map((texts) => change(...texts.map((text) => ({ id: [{ "invigil.date": text }] })))),
        () => ({ javascriptDates: true, ...more }),
      ),
    ),
  ),
  memberOrder: nested(fc.oneof(plainChange, reordered), () => ({ memberOrder: true })),
  numbers: fc.oneof(...Object.entries(NUMBER_RULES).map(([numbers, changes]) => nested(changes, () => ({ numbers })))),
  tolerance: nested(
    fc.oneof(
      spellings((n) => [n, `${n}.25000000000000000001`, `${n}.25`]),
      spellings((n) => [n, `${n - 1n}.74999999999999999999`, `${n - 1n}.75`]),
    ),
    () => ({ tolerance: 0.25 }),
  ),
  // With a tolerance, items are paired in another way.
  unordered: fc.oneof(
    ...[{}, { tolerance: 0.25 }].map((more) => nested(bag, (at) => ({ unordered: [`${at}/bag`], ...more }))),
  ),
  ordered: nested(
    fc.constant(
      change(
        { sets: [{ steps: [1, 2] }, { steps: [3] }] },
        { sets: [{ steps: [2, 1] }, { steps: [3] }] },
        { sets: [{ steps: [3] }, { steps: [1, 2] }] },
      ),
    ),
    (at) => ({ unordered: [`${at}/sets/**`], ordered: [`${at}/sets/*/steps`] }),
  ),
  ignore: nested(
    fc
      .tuple(plainChange, json, json)
      .map(([{ expected, changed }, one, other]) =>
        change({ id: one, ids: expected }, { id: one, ids: changed }, { id: other, ids: expected }),
      ),
    (at) => ({ ignore: [`${at}/id`] }),
  ),
};

const value = (given) => ({ type: "value", value: given });
const refusal = (given) => ({ type: "refusal", name: given });
const bytes = (given) => ({ type: "bytes", base64: Buffer.from(given).toString("base64") });
const noReply = fc.constantFrom({ type: "skip", gap: "g" }, { type: "breakdown", reason: "fault", detail: "" });

const comparing = (changes, oracleOf) =>
  changes.map(({ expected, alike, changed, compare }) => ({
    oracle: oracleOf(expected),
    compare,
    other: value(expected),
    right: value(alike),
    wrong: value(changed),
  }));

/** A schema, a value that satisfies it, and one that doesn't. */
const keyword = fc.oneof(
  plainChange.chain(({ expected, changed }) =>
    fc.constantFrom(
      [{ const: expected }, expected, changed],
      [{ enum: [expected, "other"] }, expected, changed],
      [{ not: { const: changed } }, expected, changed],
      [{ oneOf: [true, { const: changed }] }, expected, changed],
      [{ contains: { const: expected } }, [changed, expected], [changed, changed]],
      [{ uniqueItems: true }, [expected, changed], [expected, expected]],
    ),
  ),
  whole.chain((n) =>
    fc.constantFrom(
      [{ maximum: number(n) }, number(n), number(n + 1n)],
      [{ minimum: number(n) }, number(n), number(n - 1n)],
      [{ multipleOf: 2 }, number(2n * n), number(2n * n + 1n)],
      [{ type: "integer" }, number(`${n}.0`), number(`${n}.00000000000000000001`)],
    ),
  ),
  name.chain((key) =>
    fc.constantFrom(
      [{ required: [key] }, { [key]: 1 }, {}],
      [{ dependentRequired: { x: [key] } }, { x: 1, [key]: 1 }, { x: 1 }],
      [{ properties: { x: true }, additionalProperties: false }, { x: 1 }, { x: 1, [key]: 1 }],
      [{ anyOf: [{ properties: { x: true } }], unevaluatedProperties: false }, { x: 1 }, { x: 1, [key]: 1 }],
    ),
  ),
);

/**
 * A pattern of the value's own shape. It has `$equals` for an empty object, which would match any, and for the ignored
 * `id`, since `ignore` loosens only equality.
 */
function patternFor(given) {
  if (isArray(given)) return given.map(patternFor);
  if (!isObject(given)) return given;
  const members = Object.entries(given).map(([key, item]) => [
    key,
    key === "id" ? { $equals: item } : patternFor(item),
  ]);
  return members.length > 0 ? Object.fromEntries(members) : { $equals: given };
}

/** For each oracle: from changes under some `compare` option, cases with a `right` and a `wrong` answer. */
const ORACLES = {
  value: (changes) => comparing(changes, (expected) => ({ value: expected })),
  includes: (changes) => comparing(changes, (expected) => ({ includes: expected })),
  sameAs: (changes) => comparing(changes, () => ({ sameAs: "other" })),
  differsFrom: (changes) =>
    comparing(changes, () => ({ differsFrom: "other" })).map((made) => ({
      ...made,
      right: made.wrong,
      wrong: made.right,
    })),
  anyOf: (changes) => comparing(changes, (expected) => ({ anyOf: [{ error: true }, { value: expected }] })),
  allOf: (changes) =>
    comparing(changes, (expected) => ({ allOf: [{ any: true }, { value: expected }, { schema: true }] })),
  matches: (changes) =>
    fc.oneof(
      comparing(changes, (expected) => ({ matches: { $equals: expected } })),
      comparing(changes, (expected) => ({ matches: patternFor(expected) })),
    ),
  custom: (changes) =>
    changes.map(({ expected, changed, compare }) => ({
      oracle: { custom: expected },
      compare,
      judge: (testCase, [answer], byOracle) =>
        printJson(answer.value) === printJson(testCase.expect.custom) || byOracle(),
      right: value(expected),
      wrong: value(changed),
    })),
  schema: (changes) =>
    fc.tuple(changes, keyword, steps).map(([{ compare }, [innermost, valid, invalid], path]) => {
      const schema = path.reduceRight(
        (inner, { key }) =>
          typeof key === "number"
            ? { prefixItems: [...Array(key).fill(true), inner] }
            : { properties: { [key]: inner } },
        innermost,
      );
      return { oracle: { schema }, compare, right: value(nest(path, valid)), wrong: value(nest(path, invalid)) };
    }),
  valueBase64: (changes) =>
    fc.tuple(changes, fc.uint8Array({ minLength: 1 }), fc.nat(), fc.nat(7)).chain(([{ compare }, data, at, bit]) =>
      fc
        .constantFrom(data.with(at % data.length, data[at % data.length] ^ (1 << bit)), data.slice(0, -1), [...data, 0])
        .map((changed) => ({
          oracle: { valueBase64: bytes(data).base64 },
          compare,
          right: bytes(data),
          wrong: bytes(changed),
        })),
    ),
  error: (changes) =>
    fc
      .tuple(changes, fc.stringMatching(/^[A-Z][a-z]{0,5}$/))
      .chain(([{ compare }, word]) =>
        fc
          .constantFrom(refusal(word.toLowerCase()), refusal(`${word}s`), refusal(undefined), value(word))
          .map((wrong) => ({ oracle: { error: word }, compare, right: refusal(word), wrong })),
      ),
  any: (changes) =>
    fc
      .tuple(changes, noReply)
      .map(([{ compare, alike }, wrong]) => ({ oracle: { any: true }, compare, right: value(alike), wrong })),
};

test("every oracle and every compare option has a generator", () => {
  const format = JSON.parse(readFileSync(new URL("../../../schemas/suite.schema.json", import.meta.url), "utf8"));
  const { compare } = format.properties;
  const options = (compare.$ref ? format.$defs[compare.$ref.split("/").at(-1)] : compare).properties;
  expect(Object.keys(ORACLES).sort()).toEqual([...ORACLE_KINDS.keys()].sort());
  expect(Object.keys(OPTIONS).sort()).toEqual(Object.keys(options).sort());
  expect(Object.keys(NUMBER_RULES)).toEqual(options.numbers.enum);
});

const WITH_DEFAULT = { "no option": nested(NUMBER_RULES.value, () => undefined), ...OPTIONS };
const PAIRS = [...ORACLE_KINDS.keys()].flatMap((oracle) => Object.keys(WITH_DEFAULT).map((option) => [oracle, option]));

test.each(PAIRS)("%s with %s passes an answer, and fails it once it is changed", (oracleName, option) =>
  fc.assert(
    fc.asyncProperty(
      ORACLES[oracleName](WITH_DEFAULT[option]),
      async ({ oracle, compare, other, judge, right, wrong }) => {
        for (const [kind, argument] of withParts(oracle).map(kindOf))
          expect(await kind.prepare?.(argument, { hasJudge: judge !== undefined })).toBeUndefined();
        const testCase = { id: "case", kind: "kind", expect: oracle, compare };
        await loadNormalizers({ settings: { compare }, cases: [], at: () => ({ file: "suite" }) }, {});
        const rules = { covering: () => [], judge, redaction: NO_REDACTION };
        expect(
          [right, wrong].map(
            (answer) => judgeCase(testCase, { answers: [answer], answerOf: () => other }, rules).outcome.verdict,
          ),
        ).toEqual(["pass", "fail"]);
      },
    ),
    { seed: 1, numRuns: 100 },
  ),
);
