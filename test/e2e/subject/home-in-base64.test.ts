import { expect, test } from "vitest";
import { trial } from "../../support/subjects.ts";

test("a command's home loses its random part in Base64, wherever it starts", async () => {
  const source = 'console.log(["", "a", "ab"].map((before) => btoa(before + process.env.HOME)).join(" "))';
  const cases = [{ id: "a", input: { args: [] }, expect: { includes: { stdout: "" } } }];
  const { report } = await trial(cases, source, ["--transport", "command"]);
  const decoded = report.results[0].answer.value.stdout.trim().split(" ").map(atob);
  expect(decoded).toEqual(Array(3).fill(expect.stringContaining("invigil-XXXXXX")));
});
