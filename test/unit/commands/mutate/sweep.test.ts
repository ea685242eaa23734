import { expect, test } from "vitest";
import { sweep } from "../../../../src/commands/mutate/sweep.ts";

const inputs = (input, literal) => Array.from(sweep([{ id: "a", kind: "k", input }], literal), (each) => each.input);

test("a constant and its neighbours take the place of each run of digits that has room", () => {
  expect(inputs("u00e9 7 123456", 55295n)).toEqual([
    ...["055295", "055296", "055294"].map((digits) => `u00e9 7 ${digits}`),
    ...["d7ff", "d800", "d7fe"].map((digits) => `u${digits} 7 123456`),
    ...["00d7ff", "00d800", "00d7fe"].map((digits) => `u00e9 7 ${digits}`),
  ]);
});

test("a text is cut after each mark and the character that follows it, wherever it is in the input", () => {
  expect(inputs({ n: 1, text: "a= 😀b c" }, "x")).toEqual(
    ["a=", "a= ", "a= 😀", "a= 😀b"].map((text) => ({ n: 1, text })),
  );
});

test("a long text gives at most a hundred cuts", () => {
  expect(inputs(",".repeat(1000), undefined)).toHaveLength(100);
});
