import { loadSuite } from "../../../dist/index.js";
import { preset } from "../../../dist/presets.js";

/** A case for each vector of a specification's folder, as a runner sends it. */
export async function everyCase(root) {
  const { cases } = await loadSuite(await preset("funora"), { root });
  // A refusal's vector is its last turn. The opening is a control, which only the preset's copy of the files has.
  return cases.map(({ id, kind, input, turns }) => ({ id, kind, ...(turns?.at(-1).input ?? input) }));
}
