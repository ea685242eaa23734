import { run } from "../../../src/api/index.ts";
import { workspace } from "../../support/invigil.ts";

export const yaml = (cases) => `format: invigil/suite@1\nname: s\nkind: k\ncases:\n${cases}\n`;

export const suiteFile = (cases) => workspace({ "s.yaml": yaml(cases) }).path("s.yaml");

/** Runs cases, written in YAML, against one handler in this process. */
export async function resultsOf(cases, handler, options = {}) {
  const suite = typeof cases === "string" ? suiteFile(cases) : cases;
  const { report } = await run({ suite, subject: { name: "client", kinds: { k: handler }, ...options } });
  return report.results;
}

/** Makes the requests that its input lists, each a path or [path, JSON body], and gives each reply's status or JSON. */
export async function calling(requests, { url }) {
  const got = [];
  for (const [path, json] of requests.map((request) => [request].flat())) {
    const response = await fetch(url + path, json === undefined ? {} : { method: "POST", body: JSON.stringify(json) });
    const text = await response.text();
    got.push(response.ok && text ? JSON.parse(text) : response.status);
  }
  return got;
}
