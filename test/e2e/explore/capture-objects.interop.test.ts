import { expect, test } from "vitest";
import { CLI, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";

const serving = (file) => ["--", "node", CLI, "serve", file];
const PYTHON = 'import lib\nfrom invigil import *\nserve(name="py", kinds=kinds_of(lib), refuses=ValueError)';
const python = (folder, build) => ({
  [`${folder}/adapter.py`]: PYTHON,
  [`${folder}/lib.py`]: `def sink(box): raise ValueError
def is_set(box): return True
${build ? `class Box:\n    def __init__(self, size): ${build}` : ""}`,
});
const javaScript = (build) => `import { kindsOf, serve } from "invigil/adapter";
const lib = { sink(box) { throw new SyntaxError(); }, is_set: (box) => true };
${build ? `lib.Box = class { constructor(size) { ${build} } };` : ""}
serve({ name: "js", kinds: kindsOf(lib), refuses: SyntaxError });`;

describeWith(["python"], "an object in a captured input", () => {
  test("fails its case unless the port builds it", async () => {
    const space = workspace({
      ...python(".", "self.size = int(size)"),
      "checks.py": `import contextlib, lib
lib.is_set(lib.Box("1"))
lib.is_set({"$set": {"a": 1}})
with contextlib.suppress(ValueError): lib.sink(lib.Box("1"))`,
      ...python("refuses", "raise ValueError"),
      ...python("breaks", "raise KeyError"),
      ...python("lacks"),
      "right.mjs": javaScript("this.size = Number(size)"),
      "refuses.mjs": javaScript("throw new SyntaxError()"),
      "breaks.mjs": javaScript("throw new TypeError()"),
      "lacks.mjs": javaScript(),
    });
    await space.invigil(["capture", "lib", "--", "checks"]);
    await space.invigil(["record", "s.json", "--inputs", "calls", "--any-error", ...serving("adapter.py")]);
    const run = async (file) => (await space.invigil(["run", "s.json", ...serving(file)])).stdout;
    expect(await run("right.mjs")).toContain("4 pass");
    for (const [port, sign] of [
      ["refuses", '{"invigil.unbuilt":"Box"}'],
      ["breaks", "FAIL sink/"],
      ["lacks", 'there is no kind "Box"'],
    ]) {
      for (const stdout of await Promise.all([`${port}.mjs`, `${port}/adapter.py`].map(run))) {
        // Only the call with plain data passes.
        expect(stdout).toContain("1 pass, 3 fail");
        expect(stdout).toContain(sign);
        expect(stdout.includes("invigil.unbuilt")).toBe(port === "refuses");
      }
    }
  });
});
