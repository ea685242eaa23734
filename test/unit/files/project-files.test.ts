import { chmodSync, existsSync, linkSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { ProjectFiles } from "../../../src/files/project-files.ts";
import { writeAtomically } from "../../../src/files/write-atomically.ts";
import { workspace } from "../../support/invigil.ts";

const REPORT = '{\n"format":"invigil/report@1"}';

test.skipIf(process.platform === "win32")("a replaced file keeps its mode, whatever the umask", () => {
  const space = workspace({ a: "old" });
  for (const mode of [0o600, 0o777]) {
    chmodSync(space.path("a"), mode);
    writeAtomically(space.path("a"), "new");
    expect(statSync(space.path("a")).mode & 0o777).toBe(mode);
  }
});

test("a write goes through a link, even one to a file that is not there yet", () => {
  const space = workspace();
  symlinkSync("far/target", space.path("link"));
  for (const text of ["first", "second"]) {
    writeAtomically(space.path("link"), text);
    expect([space.read("far/target"), lstatSync(space.path("link")).isSymbolicLink()]).toEqual([text, true]);
  }
});

test("an edit reaches a file's hard links, and a new output leaves a hard-linked copy of the old one alone", () => {
  const space = workspace({ a: "old" });
  linkSync(space.path("a"), space.path("b"));
  writeAtomically(space.path("a"), "edited", { keepHardLinks: true });
  writeAtomically(space.path("a"), "replaced");
  expect([space.read("a"), space.read("b"), readdirSync(space.folder)]).toEqual(["replaced", "edited", ["a", "b"]]);
});

test("a report replaces a report or an empty file, but not one that was read under another name", () => {
  const space = workspace({ "r.json": REPORT, empty: "" });
  linkSync(space.path("r.json"), space.path("hard.json"));
  const files = new ProjectFiles();
  const check = (name) => () => files.refuseOverwriting({ report: [space.path(name)] });
  expect(check("hard.json")).not.toThrow();
  expect(check("empty")).not.toThrow();
  files.onRead(space.path("r.json"));
  expect(check("hard.json")).toThrow("is an input of this command");
});

test("a report is still known as one when a formatter has sorted its members", () => {
  const sorted = { counts: { fail: 0, pass: 1 }, digest: "0a", format: "invigil/report@1", problems: [] };
  const space = workspace({ "r.json": JSON.stringify(sorted, null, 2), "data.json": { example: sorted } });
  const check = (name) => () => new ProjectFiles().refuseOverwriting({ report: [space.path(name)] });
  expect(check("r.json")).not.toThrow();
  expect(check("data.json")).toThrow("is not a report");
});

test("two outputs may not land in one new file", () => {
  const space = workspace();
  symlinkSync(".", space.path("here"));
  symlinkSync("new", space.path("link"));
  for (const other of ["here/new", "link"]) {
    const outputs = { junit: [space.path("new")], page: [space.path(other)] };
    expect(() => new ProjectFiles().refuseOverwriting(outputs)).toThrow("is named for two outputs");
  }
});

test("removing a linked report removes what it says", () => {
  const space = workspace({ "r.json": REPORT });
  symlinkSync("r.json", space.path("link"));
  new ProjectFiles().remove(space.path("link"), "report");
  expect(existsSync(space.path("r.json"))).toBe(false);
});

test("copying a folder keeps a backup of each file that it changes", () => {
  const space = workspace({ "from/a": "new", "from/b": "same", "to/a": "edited", "to/b": "same" });
  new ProjectFiles().copyFolder(space.path("from"), space.path("to"));
  expect(readdirSync(space.path("to"))).toEqual(["a", "a.bak", "b"]);
  expect([space.read("to/a"), space.read("to/a.bak")]).toEqual(["new", "edited"]);
});
