import { expect, test } from "vitest";
import { imported, refusalOf } from "./imported.ts";

const FILES = {
  "a.yaml": `- name: a
  start: 1
  steps:
    - { add: 2, sum: 3 }
    - { add: x, fails: true }
- { name: b, start: 5, steps: [] }`,
};
const TURNS = `turns:
    each: /steps/{step}
    input: { add: "\${step.add}", at: "\${index.step}", of: "\${t.name}" }
    expect: [{ where: { step.fails: true }, error: true }, { value: "\${step.sum}" }]`;
const rule = (...more) => ["- files: a.yaml", "each: /{t}", "id: ${t.name}", ...more].join("\n  ");
const turns = [
  { input: { add: 2, at: 0, of: "a" }, expect: { value: 3 } },
  { input: { add: "x", at: 1, of: "a" }, expect: { error: true } },
];

test("a record's steps follow its opening", async () => {
  const { byId, warnings } = await imported(rule("input: ${t.start}", "expect: { value: null }", TURNS), FILES);
  const opening = { expect: { value: null } };
  expect([byId, warnings]).toEqual([{ a: { input: 1, ...opening, turns }, b: { input: 5, ...opening } }, []]);
});

test("a record with no step and no oracle is counted as left out", async () => {
  const { byId, warnings } = await imported(rule("input: open", TURNS), FILES);
  expect(byId).toEqual({ a: { input: "open", turns } });
  expect(warnings).toEqual(["1 record is left out for having no oracle, at a.yaml:6:3."]);
});

const WHOLE_FILE = `- files: "*.jsonl"
  turns:
    each: /{step}
    input: \${step.in}
    expect: [{ where: { index.step: 0 }, matches: { $save: id } }, { value: ["{{id}}", "\${step.out}"] }]`;

test("a file may be one conversation, which its first step opens, and its braces stay text", async () => {
  const { byId } = await imported(WHOLE_FILE, { "talk.jsonl": '{"in":"{{id}}"}\n{"in":2,"out":"{{b}}"}' });
  expect(byId.talk).toEqual({
    input: "{{{{id}}",
    expect: { matches: { $save: "id" } },
    turns: [{ input: 2, expect: { value: ["{{id}}", "{{{{b}}"] } }],
  });
});

test("steps that an optional name misses by its letter case are counted, once", async () => {
  const turn = 'turns: { each: "/steps?/{s}", input: "${s}", expect: { any: true } }';
  const cases = "cases: [{ id: a }, { id: b }]";
  const { warnings } = await imported(rule("input: 1", "expect: { any: true }", turn, cases), {
    "a.yaml": "- { Steps: [1] }\n- { steps: [1] }",
  });
  expect(warnings).toEqual(['1 record is left out for having no "steps", at a.yaml:1:3.']);
});

test("a step that gives no turn is counted", async () => {
  const turn = 'turns: { each: "/steps/{s}/sends?/{m}", input: "${m}", expect: { any: true } }';
  const { warnings } = await imported(rule(turn), {
    "a.yaml": "- name: a\n  steps:\n    - sends: [1]\n    - send: 2\n    - sends: []",
  });
  expect(warnings).toEqual([
    '1 record is left out for having no "sends", at a.yaml:4:7.',
    expect.stringMatching(/^1 record is left out for having an empty "sends", at a.yaml:5:/),
  ]);
});

test("conversations that differ only in their turns have different suffixes", async () => {
  const data = [1, 2].map((add) => ({
    name: "a",
    steps: [
      { add, sum: 1 },
      { add, fails: true },
    ],
  }));
  const { ids } = await imported(rule("input: open", TURNS), { "a.yaml": JSON.stringify(data) });
  expect(ids).toEqual(Array(2).fill(expect.stringMatching(/^a~[\da-f]{8}$/)));
});

test.each([
  [["input: ${step.add}", TURNS], /^s.yaml:8:3 {2}unknown name "step"/],
  [["expect: { value: 1 }", TURNS], /^s.yaml:8:3 {2}"expect" is for an opening that has no "input"/],
  [[TURNS.replace("/steps", "/step")], /^a.yaml:1:3 {2}this object has no "step"\nDid you mean "steps"/],
  [[TURNS.replace("step.sum", "step.total")], /^a.yaml:4:7 {2}this record has no step.total/],
  [[TURNS.replace(', { value: "${step.sum}" }', "")], /^a.yaml:4:7 {2}no oracle is for this turn/],
  [
    [TURNS.replace("[{ where", "[{ where: { step.add: 9 }, any: true }, { where")],
    /^s.yaml:11:\d+ {2}no record takes this oracle/,
  ],
  [
    ["turns: { each: '/steps/{s}', input: add, expect: { error: true } }"],
    /^s.yaml:8:3 {2}the input of "turns" holds no/,
  ],
  [["input: start", "turns: { each: '/steps/{s}', input: add }"], /^s.yaml:8:3 {2}"input" holds no binding/],
  [[TURNS.replace("{step}", "{t}")], /^s.yaml:9:5 {2}the name "t" is taken/],
  [[TURNS.replace('value: "${step.sum}"', "matches: { $mn: 1 }"), "input: 1"], /^s.yaml:11:\d+ {2}.*\$mn/],
  [[TURNS.replace('value: "${step.sum}"', "matches: { $mn: 1 }")], /^s.yaml:11:\d+ {2}.*\$mn/],
])("a mistake is refused at its line: %#", async (more, message) => {
  expect(await refusalOf(rule(...more), FILES)).toMatch(message);
});
