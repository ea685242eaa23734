import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { workspace } from "../../support/invigil.ts";
import { script, suiteOf } from "../../support/subjects.ts";

/** Three of its four mutants move the boundary by one, which the cases of `FAR` do not notice. */
export const LIMIT = "const fits = (n) => n < 7341;\nmodule.exports = { fits };\n";

export const casesOf = (...pairs) => pairs.map(([input, value], at) => ({ id: `c${at}`, input, expect: { value } }));

export const FAR = casesOf([1, true], [90000, false]);

export const adapterFor = (path = "./library.cjs", before = "") =>
  script("return say({ value: library.fits(r.input) });", {
    before: `${before}\nconst library = require(${JSON.stringify(path)});`,
  });

/** A workspace with a library, its adapter and a suite. `mutate` runs the command on them. */
export function librarySpace(library = LIMIT, cases = FAR, files = {}) {
  const space = workspace({
    "library.cjs": library,
    "subject.cjs": adapterFor(),
    "suite.json": suiteOf(cases),
    ...files,
  });
  const mutate = (flags = [], options = {}) =>
    space.invigil(
      ["mutate", "suite.json", "--source", "library.cjs", "--seed", "1", ...flags, "--", "node", "subject.cjs"],
      options,
    );
  return { ...space, mutate };
}

export const mutantsIn = ({ stdout }) => Object.values(JSON.parse(stdout).files).flatMap(({ mutants }) => mutants);

/** Each file's and folder's time of last change, and a file's bytes. */
export const snapshot = (folder) =>
  ["", ...readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()].map((name) => {
    const stat = statSync(join(folder, name));
    return [name, stat.ctimeMs, stat.isFile() && readFileSync(join(folder, name), "base64")];
  });
