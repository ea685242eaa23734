import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { script } from "../../support/subjects.ts";
import { adapterFor, casesOf, librarySpace, mutantsIn } from "./library.ts";

const SCORE = ["--json", "--cases", "0", "--jobs", "1"];
const BRANCH = "exports.fits = (n) => {\n  if (n)\n    return n < 7341;\n};\n";
const ZERO = casesOf([0, null]);
const answering = (before = "") =>
  script("return say({ value: library.fits(r.input) ?? null });", {
    before: `${before}\nconst library = require("./library.cjs");`,
  });
const statusesAt = (outcome, line) =>
  mutantsIn(outcome).flatMap(({ location, status }) => (location.start.line === line ? status : []));

test("a mutant on a line that no case runs is not covered, and is not started", async () => {
  const log = workspace({ texts: "" });
  const subject = answering(`fs.appendFileSync(${JSON.stringify(log.path("texts"))}, fs.readFileSync("library.cjs"));`);
  const outcome = await librarySpace(BRANCH, ZERO, { "subject.cjs": subject }).mutate(SCORE);
  expect(statusesAt(outcome, 3)).toEqual(Array(4).fill("NoCoverage"));
  expect(log.read("texts")).toContain("if (true)");
  expect(log.read("texts")).not.toContain("<=");
});

test("that is measured on a Node.js without getBuiltinModule too", async () => {
  const subject = answering("delete process.getBuiltinModule;");
  const outcome = await librarySpace(BRANCH, ZERO, { "subject.cjs": subject }).mutate(SCORE);
  expect(statusesAt(outcome, 3)).toEqual(Array(4).fill("NoCoverage"));
});

test("it counts as not killed, and is still searched", async () => {
  const space = librarySpace(BRANCH, ZERO, { "subject.cjs": answering() });
  const { status, stdout } = await space.mutate(["--source", "library.cjs", "--cases", "400", "--jobs", "1"]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/library\.cjs:3:14 {2}boundary, not covered\n(?:.*\n){3} +input +7341\n/);
  expect(stdout).toMatch(/library\.cjs +37% +3 +5 /);
  expect(stdout).toContain("No case runs the code of 4 mutants, 4 of them among the holes: library.cjs:3");
});

test.each([
  ["lost", "fs.appendFileSync = () => {};"],
  [
    "lost in part",
    "const add = fs.appendFileSync; fs.appendFileSync = (to, text) => text === '0\\n' && add(to, text);",
  ],
  ["refused", "fs.appendFileSync = () => process.exit(3);"],
])("if the notes of what ran are %s, every mutant is tried", async (_, before) => {
  const files = { "subject.cjs": adapterFor(undefined, before) };
  const outcome = await librarySpace(BRANCH, casesOf([7340, true], [7341, false]), files).mutate(SCORE);
  expect(statusesAt(outcome, 3)).toEqual(Array(4).fill("Killed"));
  expect(outcome.stderr).toContain("cannot tell which lines of library.cjs the cases run");
});

test("one that the search finds not to start is invalid", async () => {
  const subject = answering('if (fs.readFileSync("library.cjs", "utf8").includes("<=")) process.exit(3);');
  const outcome = await librarySpace(BRANCH, ZERO, { "subject.cjs": subject }).mutate(["--json", "--cases", "4"]);
  expect(statusesAt(outcome, 3)).toEqual(["NoCoverage", "RuntimeError", "NoCoverage", "NoCoverage"]);
  expect(outcome.stderr).not.toContain("warning");
});
