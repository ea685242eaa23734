import { describe, expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { suiteOf } from "./subjects.ts";

/** Two cases that no subject passes knowing nothing. */
const SOUND = [
  { id: "one", input: "one", expect: { value: 1 } },
  { id: "two", input: "two", expect: { value: 2 } },
];

async function audited(suite, name = "s.json") {
  const space = workspace({ [name]: suite });
  const { status, stdout, stderr } = await space.invigil(["audit", name, "--json"]);
  const found = stdout && JSON.parse(stdout);
  const passes = found && Object.fromEntries(found.subjects.map(({ name, passes }) => [name, passes]));
  return { status, stderr, ...found, passes, text: async () => (await space.invigil(["audit", name])).stdout };
}

const moduleOf = (members) => `export default { name: "trial", kind: "k", ${members} }`;

describe.concurrent("audit", () => {
  test("names what each subject that knows nothing passes", async () => {
    const { status, passes, text } = await audited(
      suiteOf([
        { id: "same", input: "a", expect: { value: "a" } },
        { id: "bytes", inputBase64: "/w==", expect: { valueBase64: "/w==" } },
        { id: "named", input: 1, expect: { error: "Bad" } },
        { id: "unnamed", input: 2, expect: { error: true } },
        { id: "yes", input: 3, expect: { value: true } },
        { id: "either", input: 4, expect: { anyOf: [{ value: 0 }, { value: true }] } },
        { id: "other", kind: "other", input: 4, expect: { value: 7 } },
      ]),
    );
    expect(status).toBe(0);
    expect(passes).toEqual({
      echo: ["same", "bytes"],
      refuse: ["named", "unnamed"],
      constant: ["yes", "either", "other"],
    });
    expect(await text()).toMatch(/always refuse +passes 2 of 7 \(28%\)\n +to k it says the refusal Bad\n +named\n/);
  });

  test.each([
    [
      "echo",
      [
        { input: 1, expect: { value: 1 } },
        { input: 2, expect: { differsFrom: "0" } },
      ],
    ],
    [
      "refuse",
      [
        { input: 1, expect: { error: "Bad" } },
        { input: 2, expect: { any: true } },
      ],
    ],
    [
      "constant",
      [
        { input: 1, expect: { includes: { a: 1 } } },
        { input: 2, expect: { includes: { b: 2 } } },
      ],
    ],
    [
      "constant",
      [
        { input: 1, expect: { value: 5 } },
        { kind: "other", input: 2, expect: { error: true } },
      ],
    ],
    [
      "constant",
      [
        { input: 1, turns: [{ input: 2, expect: { value: 5 } }] },
        { input: 2, expect: { sameAs: "0" } },
      ],
    ],
  ])("fails a suite that %s passes whole (%#)", async (name, cases) => {
    const { status, passes } = await audited(suiteOf(cases.map((each, at) => ({ id: `${at}`, ...each }))));
    expect([status, passes[name]]).toEqual([1, ["0", "1"]]);
  });

  test("tells oracles that exclude each other from those that only differ", async () => {
    const tolerant = { compare: { tolerance: 0.5 } };
    const pairs = {
      "no/values": [{ value: 1 }, { value: 2 }],
      "no/refusal": [{ value: null }, { error: true }],
      "no/names": [{ error: "A" }, { error: "B" }],
      "no/includes": [{ includes: { a: { b: 1 } } }, { includes: { a: { b: 2 } } }],
      "no/schema": [{ schema: { type: "string" } }, { value: 1 }],
      "no/choices": [{ anyOf: [{ value: 1 }, { value: 2 }] }, { anyOf: [{ value: 3 }, { error: true }] }],
      "no/tolerance": [{ value: 1 }, { value: 2.1 }, tolerant],
      "no/differs": [{ value: 1 }, { differsFrom: "no/differs/0" }],
      "no/same": [{ value: 9 }, { sameAs: "one" }],
      "ok/names": [{ error: "A" }, { error: true }],
      "ok/includes": [{ includes: { a: 1 } }, { includes: { b: 2 } }],
      "ok/part": [{ includes: { a: 1 } }, { value: { a: 1, b: 2 } }],
      "ok/schemas": [{ schema: { minimum: 1 } }, { schema: { maximum: 5 } }],
      "ok/choices": [{ anyOf: [{ value: 1 }, { value: 2 }] }, { value: 2 }],
      "ok/tolerance": [{ value: 1 }, { value: 2 }, tolerant],
      "ok/ignored": [{ value: { at: 1 } }, { value: { at: 2 } }, { compare: { ignore: ["/at"] } }],
      "ok/same": [{ value: 1 }, { sameAs: "one" }],
    };
    const cases = Object.entries(pairs).flatMap(([input, [a, b, more]]) =>
      [a, b].map((oracle, at) => ({ id: `${input}/${at}`, input, expect: oracle, ...more })),
    );
    const { status, contradictions } = await audited(suiteOf([...SOUND, ...cases]));
    expect(status).toBe(1);
    expect(contradictions.map(({ cases }) => cases[0].slice(0, -2))).toEqual(
      Object.keys(pairs).filter((name) => name.startsWith("no/")),
    );
  });

  test("finds a contradiction in conversations that begin alike", async () => {
    const talk = (id, ...values) => ({ id, turns: values.map(([input, value]) => ({ input, expect: { value } })) });
    const { contradictions, text } = await audited(
      suiteOf([talk("a", [1, 1], [2, 3], [5, 8]), talk("b", [1, 1], [2, 4]), talk("c", [0, 0], [2, 2])]),
    );
    expect(contradictions).toEqual([{ cases: ["a", "b"], turn: 2 }]);
    expect(await text()).toMatch(/a \(turn 2\) expects 3 +s\.json:1:\d+\n +but b \(turn 2\) expects 4/);
  });

  test("only doubts cases that a subject could tell apart or avoid", async () => {
    const { status, possibleContradictions } = await audited(
      suiteOf([
        { id: "ab", input: { a: 1, b: 2 }, expect: { value: "ab" } },
        { id: "ba", input: { b: 2, a: 1 }, expect: { value: "ba" } },
        { id: "v1", input: 1, requires: ["v1"], expect: { error: true } },
        { id: "v2", input: 1, requires: ["v2"], expect: { value: 2 } },
        { id: "early", now: "2025-01-01T00:00:00Z", expect: { value: 3 } },
        { id: "late", now: "2026-01-01T00:00:00Z", expect: { value: 4 } },
      ]),
    );
    expect([status, possibleContradictions.map(({ unless }) => unless)]).toEqual([0, ["member-order", "features"]]);
  });

  test("finds duplicates and oracles that accept anything", async () => {
    const lax = [{ any: true }, { schema: {} }, { includes: {} }, { anyOf: [{ schema: true }, { error: true }] }];
    const { status, duplicates, acceptAnything } = await audited(
      suiteOf([
        ...SOUND,
        { ...SOUND[0], id: "again" },
        ...lax.map((oracle, input) => ({ id: `lax/${input}`, input, expect: oracle })),
        { id: "blind", expect: { value: 1 }, compare: { ignore: [""] } },
      ]),
    );
    expect([status, duplicates]).toEqual([0, [["one", "again"]]]);
    expect(acceptAnything.map(({ accepts }) => accepts)).toEqual([
      "anything",
      "any value",
      "any object",
      "anything",
      "any value",
    ]);
  });

  test("says that a schema or a pattern accepts any value only if it does", async () => {
    const exit = { properties: { exit: { const: 2 } } };
    const real = [
      exit,
      { maxLength: 99 },
      { items: { type: "string" } },
      { not: { const: 5 } },
      { dependentRequired: { a: ["b"] } },
    ];
    const empty = [{ title: "t", format: "uri" }, { properties: { a: {} }, required: [] }, { anyOf: [exit, true] }];
    const { acceptAnything } = await audited(
      suiteOf(
        [
          ...empty.map((schema) => ({ schema })),
          { anyOf: [{ schema: exit }, { any: true }] },
          { anyOf: [{ schema: exit }, { error: true }] },
          ...real.map((schema) => ({ schema })),
          { matches: { $not: 5 } },
          { matches: { error: { $absent: true } } },
        ].map((oracle, input) => ({ id: `c${input}`, input, expect: oracle })),
      ),
    );
    expect(acceptAnything.map(({ id, accepts }) => `${id}: ${accepts}`)).toEqual([
      "c0: any value",
      "c1: any value",
      "c2: any value",
      "c3: anything",
    ]);
  });

  test("finds a place that gives answers away, and not a query's honest result", async () => {
    const words = ["alphabetical", "bibliography", "cartographer", "dictionaries"];
    const { containAnswer } = await audited(
      suiteOf(
        words.flatMap((value, at) => [
          { id: `hint/${at}`, kind: "hint", input: { n: at, note: `gives ${value}` }, expect: { value } },
          { id: `query/${at}`, kind: "query", input: { from: words, at }, expect: { value } },
          { id: `told/${at}`, kind: "told", input: at ? { n: at } : { expected: true }, expect: { value: true } },
        ]),
      ),
    );
    expect(containAnswer).toEqual([
      { kind: "hint", pointer: "/note", cases: ["hint/0", "hint/1", "hint/2", "hint/3"] },
      { kind: "told", pointer: "/expected", cases: ["told/0"] },
    ]);
  });

  test("goes through the suite's own judge", async () => {
    const { passes, contradictions, acceptAnything } = await audited(
      moduleOf(`
        cases: () => [["a", 1, "YES"], ["b", 1, "yes"], ["c", 2, "x"], ["d", 2, "y"], ["e", "z", "Z"], ["f", 3, ""]]
          .map(([id, input, value]) => ({ id, input, expect: { value } })),
        judge: ({ expect }, [{ value }]) => !expect.value || value.toLowerCase() === expect.value.toLowerCase()`),
      "s.mjs",
    );
    expect(passes).toEqual({ echo: ["e", "f"], refuse: ["f"], constant: ["a", "b", "f"] });
    expect(contradictions).toEqual([{ cases: ["c", "d"], turn: 0 }]);
    expect(acceptAnything).toEqual([{ id: "f", accepts: "anything" }]);
  });

  test("says that it cannot see into custom oracles", async () => {
    const { status, text, possibleContradictions } = await audited(
      moduleOf(`
        cases: () => [[5, 7], [6, 9]].map((custom, at) => ({ id: "range" + at, input: 1, expect: { custom } })),
        judge: ({ expect: { custom } }, [{ value }]) => value >= custom[0] && value <= custom[1]`),
      "s.mjs",
    );
    expect([status, possibleContradictions]).toEqual([0, [{ cases: ["range0", "range1"], turn: 0, unless: "judge" }]]);
    expect(await text()).toContain("the oracle of 2 cases, so a better constant may exist");
  });

  test("refuses a suite whose inputs travel by reference, with its reason", async () => {
    const source = moduleOf(`byReference: "Inputs are file names.", cases: () => ${JSON.stringify(SOUND)}`);
    const { status, stderr } = await audited(source, "s.mjs");
    expect(status).toBe(2);
    expect(stderr).toContain("Inputs are file names.");
  });
});
