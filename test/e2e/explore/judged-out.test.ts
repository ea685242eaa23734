import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { subjectSource } from "./subjects.ts";

test("--out says, in the file too, that it lacks the suite's judge", async () => {
  const space = workspace({
    "s.mjs": `export default { name: "s", kind: "k", cases: () => [{ id: "a", input: 1, expect: { value: 1 } }],
      judge: (_, __, byOracle) => byOracle() };`,
    "a.mjs": subjectSource("() => 1"),
    "b.mjs": subjectSource("() => 2"),
  });
  const subjects = ["a", "a", "b"].flatMap((name) => ["--subject", `node ${name}.mjs`]);
  const { stderr } = await space.invigil(["compare", "s.mjs", ...subjects, "--cases", "0", "--out", "found.json"]);
  expect(stderr).toContain("it lacks the judge of s");
  expect(space.json("found.json").description).toContain("it lacks the judge of s");
});
