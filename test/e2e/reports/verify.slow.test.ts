import { beforeAll, describe, expect, test } from "vitest";
import { echo, gapsOf, project, suiteOf } from "./project.ts";

const cases = [echo("a/1"), echo("a/2"), echo("b/1"), echo("b/2"), echo("extra", "x", { tags: ["slow"] })];
const settings = { optIn: ["slow"], resources: "shared" };
const space = project({
  "suite.json": suiteOf(cases, settings),
  "shared/file.txt": "one",
  "gaps.json": gapsOf({ id: "g", reason: "Known.", cases: ["b/2"] }),
});
const verify = (...args) => space.invigil(["verify", ...args]);
const twists = ["a/2=1", "b/2=1"];

beforeAll(async () => {
  await space.run("report.json", { twists, flags: ["--gaps", "gaps.json"] });
  await space.run("shard.json", { twists, flags: ["--shard", "2/2"] });
});

test("accepts an unaltered report, says what it says, and that a digest is not a signature", async () => {
  const { status, stdout } = await verify("report.json", "shard.json", "--suite", "suite.json");
  expect(stdout).toContain("report.json is unaltered, and is of this suite");
  expect(stdout).toContain("echo 1.0 on demo does not conform: 2 pass, 1 fail, 1 gap");
  expect(stdout).toContain("on demo (only shard 2/2)");
  expect(stdout).toContain("A digest is not a signature");
  expect(status).toBe(0);
});

test("takes a change to any one byte for an alteration", async () => {
  const bytes = Buffer.from(space.read("report.json"));
  for (const [at, byte] of bytes.entries())
    for (const bit of [0x01, 0x80]) space.write(`flipped/${at}-${bit}.json`, bytes.with(at, byte ^ bit));
  const { status, stdout } = await verify("flipped");
  expect([status, stdout.match(/^✗ .* has been altered/gm).length]).toEqual([1, 2 * bytes.length]);
});

test("takes another layout, CRLF, a byte-order mark or UTF-16 for none", async () => {
  const text = JSON.stringify(space.json("report.json"), null, 2).replaceAll("\n", "\r\n");
  space.write("saved/marked.JSON", `\ufeff${text}`);
  space.write("saved/wide.json", Buffer.from(`\ufeff${text}`, "utf16le"));
  const { status, stdout } = await verify("saved");
  expect([status, stdout.match(/is unaltered/g).length]).toEqual([0, 2]);
});

describe("an altered report", () => {
  beforeAll(() => space.write("altered.json", space.read("report.json").replace('"value":1}', '"value":1.0}')));

  test("makes verify exit 1, and the others are still checked", async () => {
    const { status, stdout } = await verify("altered.json", "report.json");
    expect(stdout).toMatch(/✗ altered.json {2}has been altered.*\n✓ report.json/);
    expect(status).toBe(1);
  });

  test.each([
    ["site", "--out", "site"],
    ["render", "--junit", "junit.xml"],
    ["merge", "--out", "merged.json"],
    ["diff", "report.json"],
  ])("is refused by %s", async (command, ...rest) => {
    const { status, stderr } = await space.invigil([command, "altered.json", ...rest]);
    expect([status, stderr]).toEqual([2, "altered.json  has been altered: its digest is not that of its content\n"]);
  });
});

describe("with a new digest", () => {
  const dropFailure = (report) => {
    const [dropped] = report.results.splice(
      report.results.findIndex(({ verdict }) => verdict === "fail"),
      1,
    );
    report.counts[dropped.verdict]--;
  };

  test.each([
    ["wrong counts", "report.json", ({ counts }) => Object.assign(counts, { fail: 0 }), "counts 0 fail"],
    ["a result twice", "report.json", ({ results }) => results.splice(2, 1, results[0]), "two results"],
    ["an unlisted gap", "report.json", (report) => delete report.gaps, "cites no gap"],
    ["a shard made to look whole", "shard.json", (report) => delete report.selection, "has no selection"],
    ["a shard that lacks a case", "shard.json", dropFailure, "selection has"],
  ])("%s still shows", async (_, from, edit, message) => {
    space.forge(from, "forged.json", edit);
    const { status, stdout } = await verify("forged.json");
    expect(stdout).toMatch(message);
    expect(status).toBe(1);
  });

  test("a result left out shows only against the suite", async () => {
    space.forge("report.json", "forged.json", dropFailure);
    expect((await verify("forged.json")).status).toBe(0);
    const { status, stdout } = await verify("forged.json", "--suite", "suite.json");
    expect([status, stdout]).toEqual([1, expect.stringContaining('no result for the case "a/2"')]);
  });

  test("so does a failure passed off as disabled", async () => {
    space.forge("report.json", "forged.json", ({ results, counts }) => {
      results[1] = { id: results[1].id, case: results[1].case, verdict: "disabled" };
      Object.assign(counts, { fail: 0, disabled: 1 });
    });
    expect((await verify("forged.json", "--suite", "suite.json")).stdout).toContain('"a/2" is disabled');
  });

  test("an oracle of the wrong shape gets a clear error", async () => {
    space.forge("report.json", "forged.json", ({ results }) => Object.assign(results[1], { expect: { anyOf: 1 } }));
    const { status, stderr } = await space.invigil(["render", "forged.json"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining('"anyOf" is 1, but must be a list in case "a/2"')]);
  });

  test("a member that a later release may add is kept and covered", async () => {
    space.forge("report.json", "later.json", (report) => Object.assign(report, { extra: 1 }));
    expect((await verify("later.json")).status).toBe(0);
    space.write("later.json", space.read("later.json").replace('"extra":1', '"extra":2'));
    expect(await verify("later.json")).toMatchObject({ status: 1, stdout: expect.stringContaining("been altered") });
  });
});

test.each([
  ["a changed case", suiteOf(cases.with(0, echo("a/1", "new")), settings), 'its case "a/1" is not'],
  ["one more case", suiteOf([...cases, echo("c")], settings), 'no result for the case "c"'],
  ["a changed case that was not run", suiteOf(cases.with(4, { ...cases[4], input: 1 }), settings), "digests differ"],
  ["other resources", suiteOf(cases, { optIn: ["slow"] }), "in resources"],
  ["another name", suiteOf(cases, { ...settings, name: "other" }), 'names the suite "demo"'],
])("exits 1 for a suite with %s", async (_, suite, message) => {
  space.write("other.json", suite);
  const { status, stdout } = await verify("report.json", "--suite", "other.json");
  expect(stdout).toContain(message);
  expect(status).toBe(1);
});

test.each([
  ["empty.json", "", "is not an Invigil report: it is empty"],
  ["list.json", "[]", "is not an Invigil report"],
  ["junit.xml", "<testsuites/>", 'junit.xml:1:1  is not an Invigil report: expected a JSON value, found "<"'],
  ["a-suite.json", suiteOf(cases), 'has the format "invigil/suite@1"'],
  ["newer.json", { format: "invigil/report@2" }, "a newer Invigil"],
  ["deep.json", "[".repeat(100_000), "nested past the limit"],
  ["large.json", " ".repeat(2 ** 20 + 1), "larger than the limit of 1 MiB"],
  ["absent.json", undefined, "there is no such file"],
  ["shared", undefined, "holds no .json file"],
])("exits 2 for %s, which is not a report", async (file, content, message) => {
  if (content !== undefined) space.write(file, content);
  const { status, stderr } = await verify(file, "--max-report", "1");
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});

test("every command reads a report whose values nest as deep as a run allows", async () => {
  const deep = (leaf) => `${"[".repeat(1990)}${leaf}${"]".repeat(1990)}`;
  space.write(
    "deep-suite.json",
    JSON.stringify(suiteOf([echo("d", "X")]))
      .replace('"X"', deep(1))
      .replace('"X"', deep(2)),
  );
  await space.run("deep/1.json", { suite: "deep-suite.json", flags: ["--max-depth", "2000", "--shard", "1/1"] });
  expect(space.read("deep/1.json")).toContain(`"answer":{"value":${deep(1)}}`);
  for (const args of [
    ["verify"],
    ["site", "--out", "s"],
    ["merge", "--out", "m.json"],
    ["diff", "deep", "--format", "json"],
  ]) {
    const { status, stderr } = await space.invigil([args[0], "deep", ...args.slice(1)]);
    expect([args[0], status, stderr]).toEqual([args[0], 0, ""]);
  }
});
