import { defineSuite, type SuiteContext } from "../../index.ts";
import { dialectFor } from "./dialect.ts";
import { judge } from "./judge.ts";
import { allowedSkips } from "./registry.ts";
import { readSpec, type Spec } from "./spec.ts";

// Cached, so that the participant's files and the cases that refer to them come from one read of the spec.
const specs = new WeakMap<SuiteContext, Spec>();

export default defineSuite({
  name: "funora",
  description: "Funora's conformance vectors, in version 1 of its runner protocol.",
  byReference: "Funora's protocol sends a reference to a vector, which the participant reads from a file itself.",
  async cases(root, context) {
    const spec = await readSpec(root, context);
    specs.set(context, spec);
    return spec.cases;
  },
  dialect: async (root, context) => dialectFor((specs.get(context) ?? (await readSpec(root, context))).files),
  judge,
  allowedSkips,
});
