import fc from "fast-check";
import { expect, test } from "vitest";
import { partInName, stemsOf } from "../../../src/report/file-names.ts";

const stemOf = (suite, subject, more = {}) => stemsOf([{ suite, subject, ...more }])[0];

test.each([
  ["commonmark", "commonmark.js"],
  ["toml@1.0.0", "smol-toml"],
  ["toml@1.0.0", "7zip"],
  ["json-schema@draft2020-12", "Ajv_8.1"],
  ["例", "библиотека"],
])("%s and %s are named as they are written", (suite, subject) => {
  expect(stemOf(suite, subject)).toBe(`${suite}.${subject}`);
});

test("no two pairs or parts have one name, even when each is named alone", () => {
  const piece = fc.constantFrom(
    "a",
    "1",
    ".",
    "-",
    " ",
    "+",
    "#",
    "/",
    "~",
    ".1-of-2",
    ".only-0123abcd",
    "語".repeat(90),
  );
  const name = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join(""));
  const part = fc.constantFrom({}, { shard: "1/2" }, { only: "0123abcd" }, { only: "0123abcd", shard: "1/2" });
  const owners = new Map();
  for (const [suite, subject, more] of fc.sample(fc.tuple(name, name, part), { seed: 5, numRuns: 3000 })) {
    const [stem, owner] = [stemOf(suite, subject, more), JSON.stringify([suite, subject, more])];
    expect(owners.get(stem) ?? owner, stem).toBe(owner);
    owners.set(stem, owner);
    if (owners.size % 20 > 0) continue;
    expect(stem).toMatch(/^[^./][^/ +#]*$/);
    expect(Buffer.byteLength(`${stem}.json`)).toBeLessThanOrEqual(255);
    expect(partInName(`out/${stem}.json`, { suite, subject })).toEqual(more);
  }
});

test("names that differ only in letter case get files that differ in more, whatever their order", () => {
  const pairs = ["Go", "go", "GO"].map((subject) => ({ suite: "s", subject }));
  const stems = stemsOf(pairs);
  expect(new Set(stems.map((stem) => stem.toLowerCase())).size).toBe(3);
  expect(stemsOf(pairs.toReversed())).toEqual(stems.toReversed());
});

test.each(["baseline.json", "s.lib-2.json", "s.lib.old.json", "s.library.json"])(
  "%s is the user's own name",
  (file) => {
    expect(partInName(file, { suite: "s", subject: "lib" })).toBeUndefined();
  },
);

test.each(["s.C-.json", "s.C--2.json"])("%s is a name that release 0.2.0 gave", (file) => {
  expect(partInName(file, { suite: "s", subject: "C++" })).toEqual({});
});
