import { expect, test } from "vitest";
import { imported, refusalOf } from "./imported.ts";

const FILES = {
  "a.yaml": `- { name: a, in: 1, out: 2, group: required, word: MUST }
- { name: b, in: 2, out: 3, group: recommended, word: MAY, can_fail: true }`,
};
const rule = (more) => `- files: a.yaml
  each: /{t}
  id: \${t.name}
  input: \${t.in}
  expect: { value: "\${t.out}" }
  ${more}`;
const each = async (key, more) => (await imported(rule(more), FILES)).cases.map((made) => made[key]);

test.each([
  ["should", ["should", "should"]],
  ["${t.word | lower-case}", ["must", "may"]],
  ["{ where: { t.group: recommended }, name: should }", ["must", "should"]],
  ["[{ where: { t.group: required }, name: should }, may]", ["should", "may"]],
])("a level may be %s", async (level, levels) => {
  expect((await each("level", `level: ${level}`)).map((given) => given ?? "must")).toEqual(levels);
});

test("a record takes the tolerated answer that is for it", async () => {
  const tolerate = 'tolerate: { where: { t.can_fail: true }, value: "${t.in}" }';
  expect(await each("tolerate", tolerate)).toEqual([undefined, { value: 2 }]);
});

test.each([
  ["level: shuold", /^s.yaml:10:3 .*"level"/],
  ["level: ${t.group}", /^a.yaml:1:3 {2}"level" is "required", but must be "must" or "should" or "may"/],
  ["level: { where: { t.group: recomended }, name: should }", /^s.yaml:10:3 {2}no record takes this level/],
  ["tolerate: { where: { t.canfail: true }, error: true }", /^s.yaml:10:\d+ {2}no record has t.canfail/],
])("%s is refused", async (more, message) => {
  expect(await refusalOf(rule(more), FILES)).toMatch(message);
});
