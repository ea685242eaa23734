import { beforeAll, expect, test } from "vitest";
import { differences, WRONG } from "./differences.ts";

const space = differences();
const printed = { terminal: "" };
beforeAll(async () => {
  printed.terminal = (await space.run(["--report", "old.json", "--junit", "junit.xml", "--show", "50"])).stdout;
});
const blockOf = (id) => printed.terminal.split(/^(?=\s*FAIL )/m).find((block) => block.includes(`FAIL ${id} `));

test.each([
  ["long-line", /expected +…".*dolor cat"\n +got +…".*dolor cut"\n +differs +at character 54,002: "u" in place of "a"/],
  ["crlf", /expected +"line 0\\nline 1.*\n +got +"line 0\\r\\n/],
  ["some-crlf", /- line 0\\n\n +\+ line 0\\r\\n/],
  ["number", /expected +…\d+01\n +got +…\d+02\n +differs +at character 401/],
  ["bytes", /9d 9c 01 02 .*\n.*9d 9c 07 02 .*\n +differs +at offset 900: 0x07 in place of 0x01/],
  ["same-bytes", /same as +bytes[\s\S]*at offset 900: 0x09 in place of 0x07/],
  ["bytes-and-text", /expected +"hello world"\n +got +"hello there"/],
  ["text-and-bytes", /expected +63 61 66 c3 a9 +\|caf\.\.\|.*\n +got +63 61 66 e9 /],
  ["choices", /closest +….*cat"\n +got +….*cut"/],
  ["long-name", /at +\/lorem.{150,250}… \(\d+ more\)\n +expected +1\n +got +2/],
  ["empty-got", /got +"" \(empty\)/],
  ["empty-bytes", /input +empty bytes\n +expected +\(empty\)\n +got +ff/],
])("the terminal shows where %s differs", (id, pattern) => {
  expect(blockOf(id)).toMatch(pattern);
});

test("JUnit and Markdown show it too", async () => {
  await space.run(["--markdown", "summary.md", "--case", "bytes", "--case", "long-line"]);
  for (const file of ["junit.xml", "summary.md"]) {
    expect(space.read(file)).toContain("at offset 900: 0x07 in place of 0x01");
    expect(space.read(file)).toContain("at character 54,002");
  }
});

test("diff shows the earlier answer where it differs from the new one", async () => {
  const answers = space.json("answers.json");
  space.write("other.json", {
    ...answers,
    number: answers.number.replace(/2}$/, "3}"),
    bytes: JSON.stringify(WRONG["same-bytes"][1]),
  });
  await space.run(["--report", "new.json"], "other.json");
  const { stdout } = await space.invigil(["diff", "old.json", "new.json"]);
  expect(stdout).toMatch(/got +…\d+03\n.*\n +before +…\d+02\n/);
  expect(stdout).toMatch(/before +….* 9c 07 02 /);
});

test("record shows a replaced oracle where it differs", async () => {
  const { stdout } = await space.run(["--update", "--case", "number", "--case", "bytes"], "answers.json", "record");
  expect(stdout).toMatch(/was +…\d+01\n +now +…\d+02\n/);
  expect(stdout).toMatch(/was +….* 9c 01 02 .*\n +now +….* 9c 07 02 /);
});
