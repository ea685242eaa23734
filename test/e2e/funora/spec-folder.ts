import { printJson } from "../../../src/json/print.ts";
import { workspace } from "../../support/invigil.ts";

const FILES = {
  resume: "resume",
  rate_budget: "rate-budget",
  retries: "retries",
  outbound_governor: "outbound-governor",
};

/** Lays `[kind, input]` pairs out as vector files without oracles, and gives the cases that refer to them. */
export function specFolder(inputs) {
  const documents = {};
  const cases = inputs.map(([kind, input]) => {
    if (kind.startsWith("capability")) return { kind, ...input };
    const file = FILES[kind] ?? "canonical-form";
    documents[file] ??= FILES[kind]
      ? { scenarios: [] }
      : { serialize: { accept: [], reject: [] }, fingerprint: { accept: [], reject: [] } };
    if (FILES[kind]) return { kind, vector: `scenarios[${documents[file].scenarios.push(input) - 1}]` };
    const [section, refuses] = kind.split("_");
    const list = refuses ? "reject" : "accept";
    return { kind, vector: `${section}.${list}[${documents[file][section][list].push({ input }) - 1}]` };
  });
  const { folder, write } = workspace();
  for (const [file, document] of Object.entries(documents)) {
    write(`spec/conformance/${file}.vectors.json`, printJson({ runner_protocol: 1, ...document }));
  }
  return { folder, cases };
}
