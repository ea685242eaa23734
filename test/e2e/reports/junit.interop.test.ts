import { beforeAll, expect, test } from "vitest";
import { exec } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { runForViews, viewsProject } from "./viewed.ts";

/** Of what Jenkins's xUnit plugin accepts, the part that Invigil uses: each element's parent and attributes. */
const ALLOWED = {
  testsuites: [undefined, "tests failures errors time"],
  testsuite: ["testsuites", "name tests failures errors skipped time"],
  properties: ["testsuite", ""],
  property: ["properties", "name value"],
  testcase: ["testsuite", "name classname time"],
  failure: ["testcase", "type message"],
  error: ["testcase", "type message"],
  skipped: ["testcase", "type message"],
  "system-err": ["testsuite", ""],
};

describeWith(["xmllint"], "JUnit", () => {
  const space = viewsProject();
  beforeAll(() => runForViews(space));
  const count = async (file, path) => {
    const { stdout, stderr } = await exec("xmllint", ["--nonet", "--xpath", `count(${path})`, space.path(file)]);
    expect(stderr).toBe("");
    return Number(stdout);
  };

  test.each(["run.xml", "hostile.xml", "broken.xml"])("%s has only what Jenkins accepts", async (file) => {
    const allowed = Object.entries(ALLOWED).map(([name, [parent, attributes]]) => {
      const place = parent ? `parent::${parent}` : "not(parent::*)";
      return `self::${name}[${place}][not(@*[not(contains(" ${attributes} ", concat(" ", name(), " ")))])]`;
    });
    expect(await count(file, `//*[not(${allowed.join(" or ")})]`)).toBe(0);
    expect(await count(file, "//testsuite[not(@name and @tests and @failures and @errors)]")).toBe(0);
    expect(await count(file, "//testsuite[properties]/testcase[not(@time >= 0)]")).toBe(0);
    expect(await count(file, "//testsuite[@time > 0]")).toBe(1);
  });
});
