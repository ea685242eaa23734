import { join } from "node:path";
import { exec, PROJECT } from "../../support/invigil.ts";

/** Runs the example that holds five validators to the JSON Schema suite. */
export const example = (args, env = {}) =>
  exec(process.execPath, ["--import", "tsx", join(PROJECT, "examples/json-schema/run.ts"), ...args], { env });
