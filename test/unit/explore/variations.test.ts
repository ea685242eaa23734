import { expect, test } from "vitest";
import { Shrinker } from "../../../src/explore/shrink/shrinker.ts";
import { variationStream } from "../../../src/explore/vary/stream.ts";

function varied(cases, count, seed = "1") {
  const all = cases.map((each, at) => ({ id: `${at}`, kind: "k", ...each }));
  const stream = variationStream({ cases: all } as never, all, seed, () => true);
  return Array.from({ length: count }, () => stream.next().value?.input);
}

test("a seed gives distinct inputs, and a shorter run the start of a longer one", () => {
  const cases = [{ input: "a = 1" }, { input: "[b]" }];
  expect(new Set(varied(cases, 300)).size).toBe(300);
  expect(varied(cases, 300).slice(0, 50)).toEqual(varied(cases, 50));
  expect(varied(cases, 50, "2")).not.toEqual(varied(cases, 50));
});

test("variations keep the members that every case has, and may lose the others", () => {
  const inputs = varied([{ input: { text: "a", width: 2, mark: "." } }, { input: { text: "b", width: 3 } }], 1000);
  expect(inputs.filter((input) => !("text" in input && "width" in input))).toEqual([]);
  expect(inputs.some((input) => !("mark" in input))).toBe(true);
});

test("one line of a long text gets a neighbouring character, and each kind of white space", () => {
  const inputs = varied([{ input: "[t]\nx = 9\ny = 'z'\n# end\n" }], 6000);
  expect(inputs).toEqual(expect.arrayContaining(["x = :\n", "x = 8\n"]));
  const spaced = inputs.filter((input) => input.replace(/\s/g, "") === "x=9").join("");
  for (const space of "\t\r\v\f\u00a0\u2028") expect(spaced).toContain(space);
});

test("most variations come from inputs that are accepted", () => {
  const inputs = varied([{ input: "yes yes yes yes" }, { input: "no no no no", expect: { error: true } }], 400);
  expect(inputs.filter((input) => input.includes("yes yes")).length).toBeGreaterThan(
    3 * inputs.filter((input) => input.includes("no no")).length,
  );
});

test.each([
  ["application__controller", /[a-z]__[a-z]/, "a__a"],
  ["parseHTMLText", /[a-z][A-Z]{2}/, "aAA"],
  ["port 8391", /(?:1[5-9]|[2-9]\d)\d/, "150"],
])("%s shrinks as far as %s allows", (input, pattern, minimal) => {
  const shrinker = new Shrinker({ id: "a", kind: "k", input }, () => true);
  while (shrinker.nextBatch().length > 0) shrinker.keepFirst((candidate) => pattern.test(String(candidate.input)));
  expect(shrinker.best.input).toBe(minimal);
});

test("a few long cases add little to the length of what is asked", () => {
  const short = ["one two", "three", "a, b"].map((text) => ({ input: { text } }));
  const long = ["x y ", "z\n"].map((part) => ({ input: { text: part.repeat(50_000 / part.length) } }));
  const inputs = varied([...short, ...long], 500);
  expect(inputs.filter((input) => JSON.stringify(input).length > 10_000).length).toBeLessThan(3);
});

test("a suite of long cases is varied as any other", () => {
  const inputs = varied([{ input: { text: "x y ".repeat(5000) } }], 50);
  expect(inputs.filter((input) => JSON.stringify(input).length > 10_000).length).toBeGreaterThan(25);
});

test("a long input that does not shrink is given up sooner", () => {
  const input = Array.from({ length: 10_000 }, (_, at) => at).join(" ");
  const shrinker = new Shrinker({ id: "a", kind: "k", input }, () => true);
  let asked = 0;
  for (let batch = shrinker.nextBatch(); batch.length > 0; batch = shrinker.nextBatch()) {
    asked += batch.length;
    shrinker.keepFirst(() => false);
  }
  expect([asked < 200, shrinker.isMinimal]).toEqual([true, false]);
});

test("so is one whose smaller forms may not be asked", () => {
  let made = 0;
  const input = Array.from({ length: 2000 }, (_, at) => `line ${at}`.padEnd(100));
  const shrinker = new Shrinker({ id: "a", kind: "k", input }, () => ++made < 0);
  expect([shrinker.nextBatch(), shrinker.isMinimal, made < 200]).toEqual([[], false, true]);
});
