import { expect, test } from "vitest";
import { workspace } from "../../support/invigil.ts";
import { script, suiteOf } from "../../support/subjects.ts";
import { adapterFor, casesOf, LIMIT, mutantsIn, snapshot } from "./library.ts";

const NEAR = casesOf([7340, true], [7341, false]);

async function statusesIn(files, source = "library.cjs") {
  const space = workspace({ "apps/app/subject.cjs": adapterFor(), "apps/app/suite.json": suiteOf(NEAR), ...files });
  const before = snapshot(space.folder);
  const flags = ["--source", source, "--json", "--cases", "0", "--jobs", "1"];
  const cwd = space.path("apps/app");
  const outcome = await space.invigil(["mutate", "suite.json", ...flags, "--", "node", "subject.cjs"], { cwd });
  expect(snapshot(space.folder)).toEqual(before);
  return outcome.status === 0 ? mutantsIn(outcome).map(({ status }) => status) : outcome.stderr;
}

test("a subject may load, and write into, a folder beside its own", async () => {
  const statuses = await statusesIn({
    "apps/shared/index.js": 'require("node:fs").writeFileSync(__dirname + "/cache", "");',
    "apps/app/library.cjs": `const _ = require("../shared");\n${LIMIT}`,
  });
  expect(statuses).toEqual(Array(4).fill("Killed"));
});

test("no case is left out for a file of the repository that only it needs", async () => {
  const statuses = await statusesIn({
    ".git/HEAD": "",
    "packages/data/index.js": "",
    "apps/app/library.cjs": LIMIT,
    "apps/app/subject.cjs": script(`if (r.input > 7340) require("../../packages/data");
      return say({ value: require("./library.cjs").fits(r.input) });`),
  });
  expect(statuses).toEqual(Array(4).fill("Killed"));
});

test("the source may lie in another package", async () => {
  const files = { "packages/lib/index.js": LIMIT, "apps/app/subject.cjs": adapterFor("../../packages/lib") };
  expect(await statusesIn(files, "../../packages/lib")).toEqual(Array(4).fill("Killed"));
});

test("a file that is nowhere is named", async () => {
  const files = { ".git/HEAD": "", "apps/app/library.cjs": `const _ = require("../absent");\n${LIMIT}` };
  expect(await statusesIn(files)).toContain("Cannot find module '../absent'");
});

// The subject starts only if the copy has nothing of the folder `code`, a word that Node.js prints with a missing module.
const PRIVATE = { "apps/code/diary.txt": "" };
const SEES_NONE = 'if (require("node:fs").existsSync(__dirname + "/../code")) process.exit(3);';

test("outside a repository, only what the subject asks for is copied from beside it", async () => {
  const statuses = await statusesIn({
    ...PRIVATE,
    "apps/shared/index.js": 'require("../base.js");',
    "apps/base.js": SEES_NONE.replace("/..", ""),
    "apps/app/library.cjs": `const _ = require("../shared");\n${LIMIT}`,
  });
  expect(statuses).toEqual(Array(4).fill("Killed"));
});

test("a source beside the subject brings none of their neighbours", async () => {
  const files = { ...PRIVATE, "apps/lib/index.js": LIMIT, "apps/app/subject.cjs": SEES_NONE + adapterFor("../lib") };
  expect(await statusesIn(files, "../lib")).toEqual(Array(4).fill("Killed"));
});
