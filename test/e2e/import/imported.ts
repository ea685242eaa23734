import { loadSuite, printJson } from "../../../dist/index.js";
import { workspace } from "../../support/invigil.ts";

/** The rules start on line 5. */
export const suiteOf = (rules) => `format: invigil/suite@1\nname: s\nkind: k\nimport:\n${rules}\n`;

/** Loads a suite of these rules. `byId` holds each case as plain JSON, without its id and the suite's kind. */
export async function imported(rules, files) {
  const space = workspace({ ...files, "s.yaml": suiteOf(rules) });
  const { cases, warnings } = await loadSuite(space.path("s.yaml"));
  const plain = ({ id, place, kind, ...rest }) => JSON.parse(printJson(kind === "k" ? rest : { kind, ...rest }));
  const byId = Object.fromEntries(cases.map((testCase) => [testCase.id, plain(testCase)]));
  return { cases, byId, ids: cases.map(({ id }) => id), warnings: warnings.map(withoutFolders) };
}

const withoutFolders = (text) => text.replace(/[^\s"]*invigil-test-\w+\//g, "");

/** The error's message, and its hint on a second line. */
export const refusalOf = (rules, files) =>
  imported(rules, files).then(
    ({ ids }) => `no error, but the cases ${ids}`,
    (error) => (error.name === "InvigilError" ? withoutFolders(`${error.message}\n${error.hint ?? ""}`) : error.stack),
  );
