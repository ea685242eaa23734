import { InvigilError, type SuiteContext, type SuiteDefinition } from "../../suite/module-api.ts";
import { dialectFor } from "./dialect.ts";
import { judge } from "./judge.ts";
import { allowedSkips } from "./registry.ts";
import { readSpec, type Spec } from "./spec.ts";

// Cached, so that the participant's files and the cases that refer to them come from one read of the spec.
const specs = new WeakMap<SuiteContext, Spec>();

/** `funora@upstream` allows what upstream's runner does: a participant may read its own spec, and all of its input first. */
export default function funora(variant: string | undefined): SuiteDefinition {
  if (variant !== undefined && variant !== "upstream")
    throw new InvigilError(`the preset funora has no variant "${variant}"`, { hint: "Its one variant is upstream." });
  const asUpstream = variant !== undefined;
  return {
    name: asUpstream ? "funora@upstream" : "funora",
    description: "Funora's conformance vectors, in version 1 of its runner protocol.",
    byReference: "Funora's protocol sends a reference to a vector, which the participant reads from a file itself.",
    async cases(root, context) {
      const spec = await readSpec(root, context, !asUpstream);
      specs.set(context, spec);
      return spec.cases;
    },
    async dialect(root, context) {
      const { files } = specs.get(context) ?? (await readSpec(root, context, !asUpstream));
      return { ...dialectFor(files), batch: asUpstream };
    },
    judge,
    allowedSkips,
  };
}
