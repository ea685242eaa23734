import { join } from "node:path";
import { pythonEnv } from "../../../scripts/python-env.ts";
import { exec, PROJECT } from "../../support/invigil.ts";

/** A specification's folder that holds our own vectors. */
export const OUR_SPEC = join(PROJECT, "examples/funora");

export const OURS = [process.execPath, join(PROJECT, "dist/invigil-funora.js")];
export const reference = () => [pythonEnv(join(OUR_SPEC, "requirements.txt")), "-m", "funora.conformance"];

/** Speaks to a participant directly, with no runner between. A case's id is its position. */
export async function ask([command, ...args], spec, cases, env = {}) {
  const input = cases.map((one, at) => `${JSON.stringify({ id: String(at), ...one })}\n`).join("");
  const { status, stdout, stderr } = await exec(command, args, { input, env: { FUNORA_SPEC_DIR: spec, ...env } });
  if (status !== 0) throw new Error(`${command} exited with ${status}: ${stderr.slice(-2000)}`);
  return stdout
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
