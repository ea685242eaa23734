// Another engine's view of the wire: a subject in JavaScript that answers from a script.
import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { corpusOf } from "./reference.ts";

const ENGINE = `
import { appendFileSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
const { info, scripts } = JSON.parse(readFileSync("script.json", "utf8"));
console.log(JSON.stringify({ invigil: 1, name: "scripted", info }));
const open = new Map();
for await (const line of createInterface(process.stdin)) {
  appendFileSync("requests", line + "\\n");
  const { id, conversation = id, input } = JSON.parse(line);
  if (conversation === id) open.set(id, [...scripts[input.n]]);
  const answer = open.get(conversation).shift();
  if (answer === "crash") process.exit(3);
  if (answer !== "hang") console.log(\`{"id":\${id},\${answer}}\`);
}`;

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const HEX = "a".repeat(64);
const IDENTITY = { dependency_digest: HEX, digest: HEX, flow: "f", ir_format: "ir", source_digest: HEX, version: "1" };
const IR = { ...IDENTITY, profile_digest: HEX, document: {} };
const ORACLE = {
  ...IDENTITY,
  canonical_document_digest: sha256("{}"),
  canonical_execution_ir_digest: sha256(JSON.stringify(IR, [...Object.keys(IDENTITY), "document"].sort())),
};
const CHECK = { valid: true, compilation: "succeeded", diagnostics: [] };
const value = (json) => `"value":${JSON.stringify(json)}`;
const [OPENING, TRACE] = [value({ check: CHECK, ir: IR }), '"value":{"area":1E0}'];

/** Runs one case for each script of answers. The cases have two turns, unless `shape` says otherwise. */
async function run(scripts, { shape = {}, info = { profile: "p" } } = {}) {
  const cases = Object.keys(scripts).map((identifier, n) => ({
    identifier,
    source: { path: "flow.json", pointer: "", mutations: [{ path: "/n", replacement: n }] },
    expected: { compilation: "succeeded", diagnostics: [], ir: ORACLE },
    turns: [1, 2].map((turn) => ({ payload: { turn }, expected_trace: { area: 1 } })),
    ...shape,
  }));
  const space = workspace({
    "engine.mjs": ENGINE,
    "script.json": { info, scripts: Object.values(scripts) },
    "flow.json": '{"z": 1E2, "9": 0, "10": -0}',
    "a.ctk.json": corpusOf(...cases),
  });
  const flags = ["--root", ".", "--timeout", "3", "--report", "report.json", "--native-report", "ctk.json"];
  return { space, ...(await space.invigil(["run", "flowspec2", ...flags, "--", process.execPath, "engine.mjs"])) };
}

function outcomes(space) {
  const native = space.json("ctk.json");
  const { results } = space.json("report.json");
  expect(native.cases.map(({ passed }) => passed)).toEqual(results.map(({ verdict }) => verdict === "pass"));
  expect(native.passed).toBe(results.every(({ verdict }) => verdict === "pass"));
  return Object.fromEntries(
    native.cases.map(({ identifier, failures }) => [
      identifier,
      failures.at(-1)?.replace("conformance execution failed: ", ""),
    ]),
  );
}

test("an engine is sent the flow and the payloads as the CTK would hand them over, and no oracle", async () => {
  const { space, status } = await run({ only: [OPENING, TRACE, TRACE] });
  expect(status).toBe(0);
  expect(space.read("requests").trim().split("\n")).toEqual([
    '{"id":1,"kind":"flow","input":{"10":0,"9":0,"n":0,"z":100.0},"now":"2025-01-01T00:00:00Z","conversation":1}',
    '{"id":2,"kind":"flow","input":{"user":"ctk-only","payload":{"turn":1}},"conversation":1}',
    '{"id":3,"kind":"flow","input":{"user":"ctk-only","payload":{"turn":2}},"conversation":1,"last":true}',
  ]);
  expect(space.read("ctk.json")).toContain('"runtime_trace":[{"area":1.0},{"area":1.0}]');
});

test("no breakdown, skip or refusal passes, in either report", async () => {
  const { space, status } = await run({
    sound: [OPENING, TRACE, TRACE],
    "crash-at-opening": ["crash"],
    "crash-at-last-turn": [OPENING, TRACE, "crash"],
    fault: [OPENING, '"fault":"bug"'],
    skip: ['"skip":"later"'],
    protocol: [OPENING, TRACE, `${TRACE},"skip":"both"`],
    "checker-throws": ['"error":{"name":"Boom","message":"no"}'],
    "ir-throws": [value({ check: CHECK, ir_error: { name: "Cycle", message: "a → a" } }), TRACE, TRACE],
    "turn-throws": [OPENING, '"error":{"name":"Stuck","message":"\\ud800"}', TRACE],
  });
  expect(status).toBe(1);
  expect(outcomes(space)).toEqual({
    sound: undefined,
    "crash-at-opening": "NoAnswer: crash",
    "crash-at-last-turn": "NoAnswer: crash",
    fault: "NoAnswer: fault",
    skip: "NoAnswer: skip",
    protocol: "NoAnswer: protocol",
    "checker-throws": "Boom: no",
    "ir-throws": "Cycle: a → a",
    "turn-throws": "Stuck: \ufffd",
  });
});

test("an answer of the wrong shape fails, even where no oracle looks at that part", async () => {
  const { space } = await run(
    {
      sound: [OPENING],
      hang: ["hang"],
      null: [value(null)],
      bytes: ['"valueBase64":"/w=="'],
      "no-ir": [value({ check: CHECK })],
      "no-document": [value({ check: CHECK, ir: { ...IR, document: 1 } })],
      "no-diagnostics": [value({ check: { ...CHECK, diagnostics: undefined }, ir: IR })],
      "invalid-without-errors": [value({ check: { ...CHECK, valid: false }, ir: IR })],
      infinite: [OPENING.replace('"document":{}', '"document":{"a":1e999}')],
    },
    { shape: { turns: [], expected: { compilation: "succeeded", diagnostics: [] } } },
  );
  const wrongAt = (pointer) => `MalformedAnswer: a missing or wrong part at "${pointer}"`;
  expect(outcomes(space)).toEqual({
    sound: undefined,
    hang: "NoAnswer: timeout",
    null: wrongAt(""),
    bytes: 'MalformedAnswer: bytes at ""',
    "no-ir": wrongAt("/ir"),
    "no-document": wrongAt("/ir/document"),
    "no-diagnostics": wrongAt("/check/diagnostics"),
    "invalid-without-errors": wrongAt("/check/valid"),
    infinite: 'MalformedAnswer: a float too large for a double at "/ir/document/a"',
  });
});

test("the right digests do not pass for the wrong IR", async () => {
  const claimed = { ...IR, ...ORACLE, document: { other: true } };
  const { status, output } = await run({ claims: [value({ check: CHECK, ir: claimed }), TRACE, TRACE] });
  expect(status).toBe(1);
  expect(output).toContain("IR oracle mismatch in canonical_document_digest, canonical_execution_ir_digest");
});

test("a wrong trace is shown at its turn and its pointer", async () => {
  const { space } = await run({ late: [OPENING, TRACE, value({ area: 2 })] });
  expect(space.json("report.json").results).toMatchObject([{ verdict: "fail", turn: 2, pointer: "/area" }]);
});

test("a native report needs the profile's name from the greeting", async () => {
  const { status, stderr } = await run({ only: [OPENING, TRACE, TRACE] }, { info: {} });
  expect(status).toBe(2);
  expect(stderr).toContain('"info": {"profile"');
});
