// `npm run bench [NAME…]` measures each line of docs/reference/performance.md:
// whole processes, side by side, with the report written. It fails only for a wrong result.
import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";
import { basecamp } from "./basecamp.ts";
import { bowtie } from "./bowtie.ts";
import { growth } from "./growth.ts";
import { type Figure, inProject } from "./measure.ts";
import { million } from "./million.ts";
import { mutate, mutateWhole } from "./mutate.ts";
import { jobs, startup, throughput } from "./pipe.ts";
import { posthog } from "./posthog.ts";
import { prose } from "./prose.ts";
import { tomlExec, tomlLines } from "./toml.ts";

const corpora = resolve(process.env.INVIGIL_CORPORA ?? inProject("../shared/corpora"));

const NO_CORPORA = new Error("it needs the public suites (set INVIGIL_CORPORA)");

function onCorpora(measure: (corpora: string) => Figure[]): () => Figure[] {
  return () => {
    if (!existsSync(corpora)) throw NO_CORPORA;
    return measure(corpora);
  };
}

const BENCHMARKS: Readonly<Record<string, () => Figure[]>> = {
  throughput,
  million,
  startup,
  jobs,
  growth,
  prose: onCorpora(prose),
  "toml-lines": onCorpora(tomlLines),
  "toml-exec": onCorpora(tomlExec),
  bowtie: onCorpora(bowtie),
  basecamp: onCorpora(basecamp),
  posthog: onCorpora(posthog),
  mutate: onCorpora(mutate),
  "mutate-whole": onCorpora(mutateWhole),
};

console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, ${process.platform}, Node.js ${process.versions.node}`,
);
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". They are ${Object.keys(BENCHMARKS).join(", ")}.`);
  process.exit(2);
}
for (const name of names) {
  try {
    for (const { work, measured } of BENCHMARKS[name]?.() ?? []) console.log(`${name}: ${work}: ${measured}`);
  } catch (error) {
    // The public suites, Go or micromamba may be missing, which says nothing of Invigil.
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    const isMissing = error === NO_CORPORA || (code === "ENOENT" && syscall?.startsWith("spawn"));
    console.log(`${name}: ${isMissing ? "left out" : "WRONG"}: ${message}`);
    if (!isMissing) process.exitCode = 1;
  }
}
