import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { VALIDATORS } from "../../../examples/json-schema/validators.ts";
import { workspace } from "../../support/invigil.ts";
import { CORPORA, describeWith } from "../../support/needs.ts";
import { example } from "./json-schema-example.ts";

const DIALECT = "https://json-schema.org/draft/2020-12/schema";

describeWith(["corpora", "python", "go", "rust", "java"], "five validators in one run", () => {
  test("each has its known counts on 2020-12", async () => {
    const out = workspace();
    const { status, output } = await example(["--out", out.folder], { INVIGIL_CORPORA: CORPORA });
    expect(status, output).toBe(0);
    const outcomes = Object.values(VALIDATORS).map(({ name }) => {
      const { subject, counts, problems } = out.json(`json-schema@2020-12.${name}.json`);
      return [name, subject.version, counts.pass, counts.fail, problems];
    });
    expect(outcomes).toEqual([
      ["ajv", "8.20.0", 1237, 62, []],
      ["python-jsonschema", "4.26.0", 1293, 6, []],
      ["go-jsonschema", "6.0.3", 1299, 0, []],
      ["rust-jsonschema", "0.65.0", 1299, 0, []],
      ["java-networknt", "3.0.9", 1299, 0, []],
    ]);
  });
});

for (const [language, validator] of Object.entries(VALIDATORS)) {
  describeWith(language === "typescript" ? [] : [language], validator.name, () => {
    test("reads remote schemas from files, and fetches none", async () => {
      const fetched = [];
      const server = createServer((request, response) => {
        fetched.push(request.url);
        response.end("{}");
      });
      await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
      onTestFinished(() => server.close());
      const referring = (id, $ref, instance, expected) => ({
        id,
        input: { dialect: DIALECT, schema: { $ref }, instance },
        expect: expected,
      });
      const project = workspace({
        "remotes/own/short.json": { maxLength: 2 },
        "suite.json": {
          format: "invigil/suite@1",
          name: "remotes",
          kind: "validate",
          resources: "remotes",
          cases: [
            referring("valid", "http://localhost:1234/own/short.json", "ab", { value: true }),
            referring("invalid", "http://localhost:1234/own/short.json", "abc", { value: false }),
            referring("served", `http://127.0.0.1:${server.address().port}/any.json`, "ab", { error: true }),
          ],
        },
      });
      const { status, output } = await project.invigil(["run", "suite.json", "--", ...validator.build()]);
      expect(status, output).toBe(0);
      expect(fetched).toEqual([]);
    });
  });
}
