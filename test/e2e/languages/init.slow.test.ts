import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { exec, workspace } from "../../support/invigil.ts";

const CONFIG = "format: invigil/config@1\nsuites: [mine.yaml]\nsubjects:\n  mine:\n    command: ./mine\n";

test("keeps every file that is there, and writes the rest", async () => {
  const project = workspace({ "conformance/adapter.rs": "mine", "invigil.yaml": CONFIG });
  const { status, stdout } = await project.invigil(["init", "--lang", "rust"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^kept +conformance\/adapter\.rs.*\nwrote +conformance\/protocol\.rs/);
  expect([project.read("conformance/adapter.rs"), project.read("invigil.yaml")]).toEqual(["mine", CONFIG]);
});

test("writes no second copy of the protocol beside an adapter that speaks it", async () => {
  const project = workspace({ "conformance/adapter.go": 'os.Getenv("INVIGIL_PROTOCOL")' });
  expect((await project.invigil(["init", "--lang", "go"])).status).toBe(0);
  expect(readdirSync(project.path("conformance"))).toEqual(["adapter.go", "starter.suite.yaml"]);
  expect(project.read("invigil.yaml")).toContain("command: go run conformance/adapter.go\n");
});

test("does not write through a link whose target is missing", async () => {
  const project = workspace({ "conformance/other": "" });
  symlinkSync("elsewhere.py", project.path("conformance/adapter.py"));
  expect((await project.invigil(["init", "--lang", "python"])).stdout).toMatch(/^kept +conformance\/adapter\.py/);
  expect(existsSync(project.path("conformance/elsewhere.py"))).toBe(false);
});

test("beside a config of another name, gives the lines to add and a command that then works", async () => {
  const project = workspace({ "invigil.yml": CONFIG });
  const { stdout } = await project.invigil(["init", "--lang", "TypeScript"]);
  expect(existsSync(project.path("invigil.yaml"))).toBe(false);
  project.write("invigil.yml", CONFIG + /^ {2}typescript:\n(?: {4}.*\n)+/m.exec(stdout)[0]);
  const next = await exec("sh", ["-c", stdout.trim().split("\n").at(-1)], { cwd: project.folder });
  expect(next).toMatchObject({ status: 0, stdout: expect.stringContaining("5 pass") });
});

test.each([[[]], [["--lang", "cobol"]]])("names the languages, and writes nothing, given %j", async (args) => {
  const project = workspace();
  const { status, stderr } = await project.invigil(["init", ...args]);
  expect(stderr).toContain("typescript|javascript|python|go|rust|java");
  expect([status, readdirSync(project.folder)]).toEqual([2, []]);
});

test("says so when a file stands where its folder should go", async () => {
  const { status, stderr } = await workspace({ conformance: "" }).invigil(["init", "--lang", "go"]);
  expect(stderr).toContain("conformance/adapter.go  cannot be written: a part of the path is not a folder");
  expect(status).toBe(2);
});

test.each([
  ["typescript", "module"],
  ["typescript", "commonjs"],
  ["javascript", "module"],
  ["javascript", "commonjs"],
])("the %s starter runs in a package of type %s", async (language, type) => {
  const project = workspace({ "package.json": { type } });
  await project.invigil(["init", "--lang", language]);
  expect((await project.invigil(["run"])).status).toBe(0);
});

test.each([
  [["absent.ts"], "absent.ts  cannot be read"],
  [["absent.py"], "absent.py  cannot be read"],
  [["broken.ts", "--python", "python3"], "--python is for a file that ends in .py"],
  [["broken.ts"], "broken.ts:1:6  cannot be loaded"],
  [["broken.ts", "requests.txt"], "must end in .jsonl"],
])("serve refuses %j", async (args, words) => {
  const { status, stderr } = await workspace({ "broken.ts": "const = ;" }).invigil(["serve", ...args]);
  expect(stderr).toContain(words);
  expect(status).toBe(2);
});
