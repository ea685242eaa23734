// `npm run bench [NAME…]` measures each line of docs/reference/performance.md:
// whole processes, side by side, with the report written.
import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";
import { basecamp } from "./basecamp.ts";
import { bowtie } from "./bowtie.ts";
import { growth } from "./growth.ts";
import { type Figure, inProject } from "./measure.ts";
import { million } from "./million.ts";
import { mutate } from "./mutate.ts";
import { jobs, startup, throughput } from "./pipe.ts";
import { posthog } from "./posthog.ts";
import { prose } from "./prose.ts";
import { tomlExec, tomlLines } from "./toml.ts";

const corpora = resolve(process.env.INVIGIL_CORPORA ?? inProject("../shared/corpora"));

function onCorpora(measure: (corpora: string) => Figure[]): () => Figure[] {
  return () => {
    if (!existsSync(corpora)) throw new Error("it needs the public suites (set INVIGIL_CORPORA)");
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
};

console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, ${process.platform}, Node.js ${process.versions.node}`,
);
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
for (const name of names) {
  try {
    const measure = BENCHMARKS[name];
    if (measure === undefined) throw new Error(`the benchmarks are ${Object.keys(BENCHMARKS).join(", ")}`);
    for (const { work, measured, target, holds } of measure()) {
      console.log(`${holds ? "holds " : "MISSED"}  ${work}: ${measured}; ${target}`);
      if (!holds) process.exitCode ||= 1;
    }
  } catch (error) {
    console.log(`NOT RUN ${name}: ${(error as Error).message}`);
    process.exitCode = 2;
  }
}
