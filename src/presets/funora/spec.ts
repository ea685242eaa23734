import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type CaseDefinition, InvigilError, printJson, type SuiteContext } from "../../suite/module-api.ts";
import { SpecPart } from "./part.ts";
import { readRegistry } from "./registry.ts";
import { canonicalVectors } from "./vectors/canonical-form.ts";
import { capabilityVectors } from "./vectors/capabilities.ts";
import { rateOracle } from "./vectors/rate-budget.ts";
import { retriesOracle } from "./vectors/retries.ts";
import { outboundOracle, resumeOracle, scenarioVectors } from "./vectors/scenarios.ts";
import type { VectorReader } from "./vectors/vectors.ts";

const PROTOCOL = 1;
const FOLDER = "spec/conformance";

interface VectorFile {
  readonly reader: VectorReader;
  /** What its ids start with, where that is not its name. */
  readonly prefixes?: readonly string[];
}

/** By name, in the order of the cases. */
const FILES: Readonly<Record<string, VectorFile>> = {
  "canonical-form.vectors.json": { reader: canonicalVectors, prefixes: ["serialize/", "fingerprint/"] },
  "resume.vectors.json": { reader: scenarioVectors("resume", resumeOracle) },
  "rate-budget.vectors.json": { reader: scenarioVectors("rate-budget", rateOracle) },
  "capabilities.vectors.json": { reader: capabilityVectors },
  "outbound-governor.vectors.json": { reader: scenarioVectors("outbound-governor", outboundOracle) },
  "retries.vectors.json": { reader: scenarioVectors("retries", retriesOracle) },
};

export interface Spec {
  readonly cases: readonly CaseDefinition[];
  /** The vector files as a participant gets them, by path. */
  readonly files: Readonly<Record<string, string>>;
}

/** Reads and checks a working copy of the specification. */
export async function readSpec(root: string, context: SuiteContext, withControls: boolean): Promise<Spec> {
  const folder = join(root, FOLDER);
  const found = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder).sort() : [];
  if (!found.some((name) => Object.hasOwn(FILES, name))) {
    const hint = `--root names the folder that holds ${FOLDER}.`;
    throw new InvigilError("holds none of Funora's vector files", { place: { file: folder }, hint });
  }
  for (const name of found.filter((name) => /\.vectors\.json$/i.test(name) && !Object.hasOwn(FILES, name))) {
    context.leftOut(`${FOLDER}/${name} is not a vector file that this preset knows, so none of its cases are run.`);
  }
  const read = async (path: string): Promise<SpecPart> => new SpecPart(await context.read(path));
  const readOr = async (name: string, consequence?: string): Promise<SpecPart | undefined> => {
    if (found.includes(name)) return read(`${FOLDER}/${name}`);
    if (consequence) context.warn(`${FOLDER}/${name} is missing, so ${consequence}.`);
    return undefined;
  };

  checkProtocolVersion((await readOr("runner-protocol.yaml"))?.at("protocol"));
  const registry = readRegistry(await readOr("not-implemented.yaml", "no skip is allowed"));
  const cases: CaseDefinition[][] = [];
  const files: Record<string, string> = {};
  for (const [name, { reader, prefixes }] of Object.entries(FILES)) {
    const file = await readOr(name);
    if (file === undefined) {
      const stem = name.replace(".vectors.json", "");
      context.missing({
        name: `${FOLDER}/${name}`,
        prefixes: prefixes ?? [`${stem}/`],
        tags: [stem.replace("-", "_")],
      });
      continue;
    }
    checkProtocolVersion(file.at("runner_protocol"));
    const vectors = await reader(file, { registry, read, withControls });
    cases.push(vectors.cases);
    if (vectors.disclosed) files[`${FOLDER}/${name}`] = printJson({ runner_protocol: PROTOCOL, ...vectors.disclosed });
  }
  return { cases: cases.flat(), files };
}

function checkProtocolVersion(version: SpecPart | undefined): void {
  if (version && version.number() !== PROTOCOL)
    version.reject(`is ${version.value}, and this preset speaks version ${PROTOCOL}`);
}
