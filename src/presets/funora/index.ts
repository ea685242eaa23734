import { defineSuite, type SuiteContext } from "../../index.ts";
import { dialectFor } from "./dialect.ts";
import { judge } from "./judge.ts";
import { allowedSkips } from "./registry.ts";
import { readSpec, type Spec } from "./spec.ts";

// The participant's files must come from the same reading as the cases that refer to them.
const readings = new WeakMap<SuiteContext, Spec>();

export default defineSuite({
  name: "funora",
  description: "Funora's conformance vectors, in version 1 of its runner protocol.",
  byReference: "Funora's protocol sends a reference to a vector, which the participant reads from a file itself.",
  async cases(root, context) {
    const spec = await readSpec(root, context);
    readings.set(context, spec);
    return spec.cases;
  },
  dialect: async (root, context) => dialectFor((readings.get(context) ?? (await readSpec(root, context))).files),
  judge,
  allowedSkips,
});
