import { expect, test } from "vitest";
import { CLI, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

const serving = (file) => ["--", "node", CLI, "serve", file];
const PYTHON = (options = "") => `import lib\nfrom invigil import *\nserve(name="py", kinds=kinds_of(lib)${options})`;
const port = (same) =>
  `import { kindsOf, serve } from "invigil/adapter"; serve({ name: "js", kinds: kindsOf({ same: ${same} }) });`;
const LIBRARY = { "lib.py": "def same(x): return x", "adapter.py": PYTHON() };

const VALUES = [
  ['[b"\\0\\1"]', [{ "invigil.bytes": "AAE=" }]],
  ["date(2020, 1, 31)", { "invigil.date": "2020-01-31" }],
  ["datetime(2020, 1, 31, 1, 2, 3, 4000)", { "invigil.date": "2020-01-31T01:02:03.004000" }],
  ["datetime(999, 1, 1, tzinfo=timezone.utc)", { "invigil.date": "0999-01-01T00:00:00Z" }],
  ["timedelta(days=-1, microseconds=1)", { "invigil.duration": -86399.999999 }],
  ["timedelta(seconds=100)", { "invigil.duration": 100 }],
  ['{10, 9, "é", "z", (1,)}', { "invigil.set": ["é", "z", 10, 9, { "invigil.tuple": [1] }] }],
  [
    '{2: "b", 1: "a"}',
    {
      "invigil.map": [
        [2, "b"],
        [1, "a"],
      ],
    },
  ],
  ['float("nan")', { "invigil.number": "NaN" }],
  ['-float("inf")', { "invigil.number": "-Infinity" }],
  ['{"invigil.number": "NaN"}', { "invigil.object": { "invigil.number": "NaN" } }],
  ['{"$same": {"x": 1}}', { "invigil.object": { $same: { x: 1 } } }],
];

describeWith(["python"], "tagged values", () => {
  test("go from Python's tests to a JavaScript port, which passes only if it keeps them", async () => {
    const space = workspace({
      ...LIBRARY,
      "checks.py": `from datetime import *\nimport lib\n${VALUES.map(([source]) => `lib.same(${source})`).join("\n")}`,
      "right.mjs": port("(x) => (x instanceof Set ? new Set([...x].reverse()) : x)"),
      "lossy.mjs": port("(x) => JSON.parse(JSON.stringify(x))"),
    });
    await space.invigil(["capture", "lib", "--", "checks"]);
    await space.invigil(["record", "s.json", "--inputs", "calls", ...serving("adapter.py")]);
    expect(space.json("s.json").cases.map(({ input }) => input.x)).toEqual(VALUES.map(([, written]) => written));
    expect((await space.invigil(["run", "s.json", ...serving("right.mjs")])).stdout).toContain("12 pass");
    expect((await space.invigil(["run", "s.json", ...serving("lossy.mjs")])).stdout).toMatch(/\b2 pass, 10 fail/);
  });

  test("tell Python's dates apart, and let a JavaScript Date stand for each", async () => {
    const library = (day, naive, utc) => `from datetime import *
def day(n): return ${day}
def naive(n): return [${naive}]
def utc(n): return {${utc} + timedelta(seconds=half / 2) for half in (0, 1)}`;
    const [DAY, NAIVE, UTC] = ["date(2020, 1, n)", "datetime(2020, 1, n)", "datetime(2020, 1, n, tzinfo=timezone.utc)"];
    const dates = (hour) => `import { kindsOf, serve } from "invigil/adapter";
      const at = (n, ms = 0) => new Date(Date.UTC(2020, 0, n, ${hour}, 0, 0, ms));
      const port = { day: (n) => at(n), naive: (n) => [at(n)], utc: (n) => new Set([at(n, 500), at(n)]) };
      serve({ name: "js", kinds: kindsOf(port) });`;
    const space = workspace({
      "lib.py": library(DAY, NAIVE, UTC),
      "adapter.py": PYTHON(),
      "wrong/lib.py": library(NAIVE, UTC, NAIVE),
      "wrong/adapter.py": PYTHON(),
      "checks.py": "import lib\nlib.day(31); lib.naive(31); lib.utc(31)",
      "right.mjs": dates(0),
      "late.mjs": dates(1),
      "js.yaml": "format: invigil/suite@1\nname: js\ncompare:\n  numbers: double\n",
    });
    const counts = async (suite, file) =>
      /\d+ pass.*/.exec((await space.invigil(["run", suite, ...serving(file)])).stdout)?.[0];
    await space.invigil(["capture", "lib", "--", "checks"]);
    await space.invigil(["record", "s.json", "--inputs", "calls", ...serving("adapter.py")]);
    await space.invigil(["record", "js.yaml", "--inputs", "calls", ...serving("right.mjs")]);
    expect(await counts("s.json", "wrong/adapter.py")).toMatch(/^0 pass, 3 fail/);
    expect(await counts("s.json", "late.mjs")).toMatch(/^0 pass, 3 fail/);
    expect(await counts("s.json", "right.mjs")).toMatch(/^3 pass/);
    expect(await counts("js.yaml", "adapter.py")).toMatch(/^3 pass/);

    const comparing = (...files) => {
      const subjects = files.flatMap((file) => ["--subject", `node "${CLI}" serve ${file}`]);
      return space.invigil(["compare", "s.json", ...subjects, "--cases", "1", "--seed", "1"]);
    };
    expect((await comparing("right.mjs", "adapter.py", "wrong/adapter.py")).stdout).toContain(
      "3 that the suite's own cases show",
    );
  });

  test("leave a suite that was captured before them as it was", async () => {
    const cases = [
      { id: "data", kind: "same", input: { x: { $date: "2020-01-31" } }, expect: { value: { $date: "2020-01-31" } } },
      ...[{ "invigil.x": 1 }, { $set: { a: 1 } }].map((x, at) => ({
        id: `like${at}`,
        kind: "same",
        input: { x },
        expect: { value: x },
      })),
      { id: "unbuilt", kind: "same", input: { x: { $number: { text: "x" } } }, expect: { error: "ValueError" } },
      { id: "set", kind: "both", input: {}, expect: { value: [[1, 2], "NaN"] } },
    ];
    const space = workspace({
      "lib.py": `${LIBRARY["lib.py"]}\ndef both(): return {2, 1}, float("nan")\ndef number(text): return int(text)`,
      "adapter.py": PYTHON(', non_finite="strings", refuses=ValueError'),
      "s.json": { format: "invigil/suite@1", name: "s", cases },
    });
    expect((await space.invigil(["run", "s.json", ...serving("adapter.py")])).stdout).toContain("5 pass");
  });

  test("from JavaScript reach a Python port, and one that does not fit is a fault", async () => {
    const inputs = [{ "invigil.bigint": "12" }, [{ "invigil.undefined": null }], { "invigil.date": "2020-02-30" }];
    const space = workspace({
      ...LIBRARY,
      "adapter.py": PYTHON(", refuses=Exception").replace("(lib)", '(lib, {"echo": lambda the_value: the_value})'),
      "in/echo.jsonl": inputs.map((theValue) => JSON.stringify({ theValue })).join("\n"),
    });
    const { stdout } = await space.invigil(["record", "s.json", "--inputs", "in", ...serving("adapter.py")]);
    expect(space.json("s.json").cases.map(({ expect }) => expect.value)).toEqual([12, [null]]);
    expect(stdout).toContain("is not a tagged value");
  });
});
