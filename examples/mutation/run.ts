// npm run example mutation [smol-toml|tomllib|jcs] [-- FLAG…]
// Runs `invigil mutate` on a real library in out/mutation, and confirms some of the holes that it reports.
import { spawnSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { MutationTestResult } from "mutation-testing-report-schema";
import { callDirectly, holesIn, spreadOver, withMutant } from "./confirm.ts";
import { inProject, LIBRARIES, setUp } from "./libraries.ts";

const RERUN = 40;
const CALLED = 10;

const [name = "", ...flags] = process.argv.slice(2);
const corpora = resolve(process.env.INVIGIL_CORPORA ?? inProject("../shared/corpora"));
const library = Object.hasOwn(LIBRARIES, name) ? LIBRARIES[name] : undefined;
if (library === undefined || !existsSync(join(corpora, library.corpus))) {
  console.error(
    library
      ? `It needs a checkout named ${library.corpus} in the folder INVIGIL_CORPORA.`
      : `Usage: npm run example mutation ${Object.keys(LIBRARIES).join("|")} [-- FLAG…]`,
  );
  process.exit(2);
}

const folder = inProject(`out/mutation/${name}`);
const direct = setUp(name, folder, corpora);
const [cases, page, report] = [`${folder}.suite.yaml`, `${folder}.html`, `${folder}.json`];
rmSync(cases, { force: true });
// It would slow each start of Node.js.
delete process.env.NODE_EXTRA_CA_CERTS;
// Two mutants may have one size and one second, which is all that Python's cache looks at.
process.env.PYTHONDONTWRITEBYTECODE = "1";
const invigil = (stderr: "inherit" | "ignore", ...args: string[]) =>
  spawnSync(process.execPath, [inProject("dist/invigil.cjs"), ...args], {
    cwd: folder,
    stdio: ["ignore", "pipe", stderr],
    encoding: "utf8",
    maxBuffer: Infinity,
  });

const start = performance.now();
const outputs = ["--out", cases, "--html", page, "--json"];
const { status, stdout } = invigil("inherit", "mutate", ...library.flags, "--seed", "1", ...outputs, ...flags);
if (status !== 0 && status !== 1) process.exit(2);
writeFileSync(report, stdout);
const seconds = Math.round((performance.now() - start) / 1000);
const result: MutationTestResult = JSON.parse(stdout);
const holes = holesIn(result);
const statuses = Object.values(result.files).flatMap(({ mutants }) => mutants.map((mutant) => mutant.status));
const counts = [...new Set(statuses)].sort().map((one) => `${statuses.filter((each) => each === one).length} ${one}`);
console.log(
  `\n${statuses.length} mutants in ${seconds} s: ${counts.join(", ")}. ${holes.length} survivors are holes.\n`,
);
if (holes.length === 0) process.exit(1);

const called = spreadOver(
  holes.filter(({ input }) => input !== undefined),
  CALLED,
);
const differing = called.filter((hole) => {
  const before = callDirectly(folder, direct, hole);
  const after = withMutant(folder, hole, () => callDirectly(folder, direct, hole));
  console.log(
    `${hole.file}:${hole.line}  ${JSON.stringify(hole.input)}\n    original  ${before}\n    mutant    ${after}`,
  );
  return before !== after;
});
console.log(`\nCalled directly, ${differing.length} of ${called.length} mutants differ from the original.`);

const runCases = (): number | null => invigil("ignore", "run", cases, "--subject", name, "--timeout", "2").status;
const originalPasses = runCases() === 0;
const rerun = spreadOver(holes, RERUN);
const killed = rerun.filter((hole) => withMutant(folder, hole, runCases) === 1);
console.log(
  `Under invigil run, the original ${originalPasses ? "passes" : "fails"} the new cases, and ${killed.length} of ${rerun.length} mutants fail them.`,
);
process.exitCode = originalPasses && killed.length === rerun.length && differing.length === called.length ? 0 : 1;
