import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";

const OTHER_DIALECTS = /^(?:draft[3467]|draft2019-09|v1)\//;

/**
 * The remote schemas that a 2020-12 validator can use, each with the URI by which the cases know it.
 * @returns {[uri: string, text: string][]}
 */
export function remotes() {
  const folder = process.env.INVIGIL_RESOURCES;
  if (folder === undefined) return [];
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => name.replaceAll(sep, "/"))
    .filter((name) => name.endsWith(".json") && !OTHER_DIALECTS.test(name))
    .sort()
    .map((name) => [`http://localhost:1234/${name}`, readFileSync(join(folder, name), "utf8")]);
}
