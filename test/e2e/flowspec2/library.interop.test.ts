import { expect, test } from "vitest";
import * as library from "../../../dist/flowspec2.js";
import { describeWith } from "../../support/needs.ts";
import { ADAPTER, python, upstream } from "./reference.ts";

describeWith(["python<3.14"], "invigil/flowspec2 against the Python module", () => {
  test("has its constants, and its forms of a corpus and a report", async () => {
    const [manifest] = await upstream(["locate"], ["authoring/corpus/flowspec2.ctk.json"]);
    const [theirs] = await upstream(["forms"], [manifest]);
    const constants = Object.fromEntries(Object.entries(library).filter(([name]) => name.startsWith("CTK_")));
    const corpus = await library.loadCtkCorpus(manifest);
    const options = { command: [python(), ADAPTER], profile: "flowspec2/reference@2", timeout: 0, startTimeout: 0 };
    const report = await library.runCtkCorpus(corpus, options);
    expect(JSON.parse(JSON.stringify([constants, corpus, report]))).toEqual(theirs);
  });
});
