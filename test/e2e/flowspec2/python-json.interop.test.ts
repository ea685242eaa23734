import fc from "fast-check";
import { expect, test } from "vitest";
import { PYTHON } from "../../../scripts/python-env.ts";
import { parseJson } from "../../../src/json/parse.ts";
import { pythonDifference, pythonJson } from "../../../src/presets/flowspec2/python-json.ts";
import { exec } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

async function inPython(expression, items) {
  const program = `import json, sys; print(json.dumps([${expression} for item in json.load(sys.stdin.buffer)]))`;
  const { stdout, stderr } = await exec(PYTHON, ["-c", program], { input: JSON.stringify(items) });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

const finite = fc.double({ noNaN: true, noDefaultInfinity: true });
const number = fc.oneof(
  finite.map((double) => double.toExponential()),
  fc.tuple(fc.integer(), fc.integer({ min: -30, max: 30 })).map(([digits, power]) => `${digits}E${power}`),
  fc.tuple(fc.bigInt(), fc.nat()).map(([whole, fraction]) => `${whole}.${fraction}0`),
  fc.bigInt().map(String),
  fc.constantFrom("-0", "-0.0", "1e-400", "0.0001", "0.00009999", "9999999999999998.0", "1e16"),
);
const string = fc.string({
  unit: fc.oneof(fc.string({ unit: "binary", maxLength: 1 }), fc.constantFrom(...'019"\\\n\b\x1f\x7f\u2028\uffff😀')),
});
const name = fc.oneof(string, fc.constantFrom("__proto__", "9", "10"));
const { text } = fc.letrec((tie) => ({
  text: fc.oneof(
    { maxDepth: 3 },
    number,
    string.map((value) => JSON.stringify(value)),
    fc.constantFrom("null", "true", "false"),
    fc.array(tie("text"), { maxLength: 4 }).map((items) => `[${items}]`),
    fc
      .uniqueArray(fc.tuple(name, tie("text")), { selector: ([key]) => key, maxLength: 6 })
      .map((members) => `{${members.map(([key, item]) => `${JSON.stringify(key)}: ${item}`)}}`),
  ),
}));

describeWith(["python<3.14"], "against Python itself", () => {
  test("writes 5,000 seeded values as json.dumps does", async () => {
    const texts = fc.sample(text, { seed: 2, numRuns: 5000 });
    const dumps = 'json.dumps(json.loads(item), ensure_ascii=False, sort_keys=True, separators=(",", ":"))';
    expect(texts.map((item) => pythonJson(parseJson(item)))).toEqual(await inPython(dumps, texts));
  });

  test("calls equal what == calls equal", async () => {
    const scalars = `null true false 0 -0 -0.0 1 1.0 1e0 0.1 0.10000000000000001 "1" "" "é" "e\\u0301" 1e22 1e23
      1${"0".repeat(22)} 1${"0".repeat(23)} 9007199254740992 9007199254740993 9007199254740993.0`.split(/\s+/);
    const values = [
      ...scalars.flatMap((item) => [item, `[${item}]`, `{"0":${item}}`]),
      ...["[]", "{}", "[1,1]", '{"__proto__":{}}', '{"length":0}', '{"a":1,"b":2}', '{"b":2.0,"a":true}'],
    ];
    const pairs = values.flatMap((a) => values.map((b) => [a, b]));
    const ours = pairs.map(([a, b]) => pythonDifference(parseJson(a), parseJson(b)) === undefined);
    expect(ours).toEqual(await inPython("json.loads(item[0]) == json.loads(item[1])", pairs));
  });
});
