import { existsSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { echo, gapsOf, HOSTILE, project, suiteOf } from "./project.ts";

const cases = [
  ...Array.from({ length: 12 }, (_, at) => echo(`plain/${at}`, `p${at}`, { tags: at % 2 ? ["odd"] : undefined })),
  echo("slow/a", "a", { tags: ["slow"] }),
  { id: "same/early", input: "twin", expect: { sameAs: "same/late" } },
  { id: "same/wrong", input: "other", expect: { sameAs: "slow/a" } },
  echo("feature/claimed", "x", { requires: ["one"] }),
  echo("feature/unclaimed", "x", { requires: ["two"] }),
  echo("off", "x", { disabled: "Not settled." }),
  { id: "talk", input: "hi", turns: [{ input: "p3", expect: { value: "p3" } }] },
  { id: "free", input: "LOSSLESS", expect: { any: true } },
  { id: "exact", input: "LOSSLESS", expect: { value: 0 } },
  ...HOSTILE.map((text) => ({ id: `hostile/${text}`, input: text, expect: { value: "" } })),
  echo("same/late", "twin"),
];
const suite = JSON.stringify(suiteOf(cases, { optIn: ["slow"] })).replaceAll(
  '"LOSSLESS"',
  '{"2":1.0,"1":[-0,1e400,9007199254740993],"__proto__":1}',
);
const gaps = (reason = "Known.", dead = ["gone/**"]) =>
  gapsOf(
    { id: "z", reason, link: "https://example.com/z", cases: ["plain/1", "plain/2", "plain/4", ...dead] },
    { id: "a", reason: "Crashes.", fails: ["crash"], cases: ["plain/5"] },
  );
const twists = ["+one", "p1=0", "p2=0", "p3=!refuse", "p5=!crash"];

const space = project({ "suite.json": suite, "gaps.json": gaps() });
const run = (file, flags = [], more = {}) =>
  space.run(file, { twists, flags: ["--gaps", "gaps.json", ...flags], ...more });
const shards = (stem, count, flags = []) =>
  Promise.all(
    Array.from({ length: count }, async (_, at) => {
      await run(`${stem}/${at + 1}.json`, [...flags, "--shard", `${at + 1}/${count}`]);
      return `${stem}/${at + 1}.json`;
    }),
  );

let five = [];
beforeAll(async () => {
  five = await shards("five", 5);
  await run("whole.json");
});

test("the merge of five shards is byte for byte the report of one whole run", async () => {
  const whole = space.json("whole.json");
  expect(Object.values(whole.counts).every((count) => count > 0)).toBe(true);
  expect(whole.problems).toHaveLength(1);
  expect(space.read("whole.json")).toContain('{"2":1.0,"1":[-0,1e400,9007199254740993],"__proto__":1}');

  const merged = await space.invigil(["merge", ...five.toReversed(), "--out", "merged.json"]);
  expect(merged.status).toBe(0);
  expect(merged.stdout).toMatch(/^✗ echo 1.0 on demo: /);
  expect(space.read("merged.json")).toBe(space.read("whole.json"));
});

test.each([
  ["a filter", 3, ["--filter", "plain/*", "--case", "same/wrong"]],
  ["an opt-in tag", 2, ["--tag", "slow", "--tag", "odd"]],
  ["nothing else", 1, []],
])("shards selected by %s merge into the report of that selection", async (name, count, flags) => {
  await Promise.all([shards(name, count, flags), run(`${name}.json`, flags)]);
  expect((await space.invigil(["merge", name, "--out", "merged.json"])).status).toBe(0);
  expect(space.read("merged.json")).toBe(space.read(`${name}.json`));
});

describe("refuses", () => {
  const refused = async (files, message) => {
    const { status, stderr } = await space.invigil(["merge", ...files, "--out", "refused.json"]);
    expect(stderr).toMatch(message);
    expect(status).toBe(2);
    expect(existsSync(space.path("refused.json"))).toBe(false);
  };
  const inPlaceOfSecond = (message) => refused(five.with(1, "odd.json"), message);
  const second = ["--shard", "2/5"];

  test("missing shards", () => refused([five[0], five[2], five[3]], /the shards 2\/5, 5\/5 are missing/));
  test("a repeated shard", () => refused([...five, five[1]], /repeats the shard 2\/5/));
  test("a repeated shard in place of another", () => refused(five.with(2, five[1]), /repeats the shard 2\/5/));
  test("a whole report", () => refused([...five, "whole.json"], /whole.json {2}is not a shard/));

  test("a shard of another version of the suite", async () => {
    space.write("other.json", suite.replace('"p0"', '"q0"'));
    await run("odd.json", second, { suite: "other.json" });
    await inPlaceOfSecond(/from another run: its suite's digest/);
  });

  test.each([
    ["another subject", second, { NAME: "other" }, /its subject is "other"/],
    ["another version of the subject", second, { VERSION: "2.0" }, /its subject is .*"2.0"/],
    ["another number of shards", ["--shard", "2/6"], {}, /the number of shards is 6/],
    ["another selection", [...second, "--filter", "**"], {}, /its filters, cases, tags and exclusions/],
  ])("a shard of %s", async (_, flags, env, message) => {
    await run("odd.json", flags, { env });
    await inPlaceOfSecond(message);
  });

  test.each([
    ["gives a gap another reason", gaps("Changed."), /gap "z" another reason/],
    ["has other dead globs", gaps("Known.", []), /the problems of its gaps file/],
  ])("a shard whose gaps file %s", async (_, other, message) => {
    space.write("other-gaps.json", other);
    await space.run("odd.json", { twists, flags: [...second, "--gaps", "other-gaps.json"] });
    await inPlaceOfSecond(message);
  });

  test("a shard that calls itself another", async () => {
    await shards("two", 2, ["--filter", "plain/*"]);
    space.forge("two/1.json", "two/2.json", ({ selection }) => {
      selection.shard = "2/2";
    });
    await refused(["two"], /does not fit between/);
  });

  test("to overwrite a shard", async () => {
    const { status, stderr } = await space.invigil(["merge", "five", "--out", five[0]]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("would be overwritten")]);
  });
});
